import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { runScript } from "../loader";

/** The links to a footnote, and back from it. */
export const TO_FOOTNOTE = 'a[href^="#fn"]';

/** The address is the page's state, so such a link must not change it. */
function followFootnote(event: MouseEvent): void {
  const link = (event.target as Element).closest(TO_FOOTNOTE);
  if (!link) return;
  event.preventDefault();
  const target = document.getElementById(link.getAttribute("href")?.slice(1) ?? "");
  target?.scrollIntoView({ block: "center" });
  target?.querySelector<HTMLElement>(TO_FOOTNOTE)?.focus({ preventScroll: true });
}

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
  return (
    <div
      ref={box}
      class={inline ? "prose inline" : "prose"}
      onClickCapture={followFootnote}
      dangerouslySetInnerHTML={{ __html: html }}
    />
  );
}
