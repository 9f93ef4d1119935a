import type { JSX } from "preact";

/** Only the product's own symbols match, so a user's snake_case name stays as it is. */
const SCRIPT = /((?<=\b[pQt]|π)_(?:min|mix|[hH1])\b|(?<=\b[tV]|γ)\^(?:−?\([^()]*\)|−?ω|[hπ]|\d+(?:\.\d+)?))/;

/** Writes p_min and γ^h with a subscript and a superscript, in HTML or in an svg's text. */
export function Scripted({ text, svg }: { text: string; svg?: boolean }): JSX.Element {
  const parts = text.split(SCRIPT).map((part, i) => {
    if (i % 2 === 0) return part;
    const [Tag, inner] = [part.startsWith("_") ? "sub" : "sup", part.slice(1).replace(/^\((.*)\)$/, "$1")] as const;
    return svg ? (
      <tspan key={i} class={Tag}>
        {inner}
      </tspan>
    ) : (
      <Tag key={i}>{inner}</Tag>
    );
  });
  return <>{parts}</>;
}
