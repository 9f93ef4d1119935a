import type { JSX } from "preact";

/** Only the product's own symbols match, so a user's snake_case name stays as it is. */
const SCRIPT = /((?<=\b[pQt]|π)_(?:min|mix|[hH1])\b|(?<=\b[tV]|γ)\^(?:−?\([^()]*\)|−?ω|[hπ]|\d+(?:\.\d+)?))/;

/** How far each is moved down in an svg, in ems. Older versions of Firefox ignore `baseline-shift`. */
const DROP = { sub: 0.21, sup: -0.34 };

const tagOf = (script: string): keyof typeof DROP => (script.startsWith("_") ? "sub" : "sup");

/** Writes p_min and γ^h with a subscript and a superscript, in HTML or in an svg's text. */
export function Scripted({ text, svg }: { text: string; svg?: boolean }): JSX.Element {
  const parts = text.split(SCRIPT).map((part, i, all) => {
    if (i % 2 === 0) {
      const before = all[i - 1];
      return svg && before && part ? (
        <tspan key={i} dy={`${-DROP[tagOf(before)]}em`}>
          {part}
        </tspan>
      ) : (
        part
      );
    }
    const [Tag, inner] = [tagOf(part), part.slice(1).replace(/^\((.*)\)$/, "$1")];
    // The outer tspan has the text's own size, so that it drops by just what the next part rises.
    return svg ? (
      <tspan key={i} dy={`${DROP[Tag]}em`}>
        <tspan class={Tag}>{inner}</tspan>
      </tspan>
    ) : (
      <Tag key={i}>{inner}</Tag>
    );
  });
  return <>{parts}</>;
}
