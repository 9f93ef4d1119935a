import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { runScript } from "../loader";

/** HTML that the lesson reader made from Markdown. */
export function Prose({ html, inline }: { html: string; inline?: boolean }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const formulas = box.current?.querySelectorAll<HTMLElement>(".math") ?? [];
    const typeset = (): void => {
      for (const formula of formulas) {
        (window as unknown as { mixwellTypeset(span: HTMLElement): void }).mixwellTypeset(formula);
        if (formula.scrollWidth > formula.clientWidth && formula.matches(".display")) formula.tabIndex = 0;
      }
    };
    if (formulas.length > 0) runScript("math.js").then(typeset, () => {}); // the TeX stays readable
  }, [html]);
  return <div ref={box} class={inline ? "prose inline" : "prose"} dangerouslySetInnerHTML={{ __html: html }} />;
}
