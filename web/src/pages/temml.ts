// Typesets formulas as MathML. It is loaded with the first lesson, and `mixwell build` runs it too, to check them.
import temml from "temml";

Object.assign(globalThis, {
  mixwellTypeset(span: HTMLElement): void {
    const tex = span.textContent;
    try {
      temml.render(tex, span, { displayMode: span.classList.contains("display"), throwOnError: false });
    } catch {
      // Temml itself fails on some unfinished formulas, such as x^.
      span.textContent = tex;
      span.style.color = "#b22222";
    }
  },
  /** Why a formula will not render, or "" if it will. */
  mixwellComplaint(tex: string, displayMode: boolean): string {
    try {
      temml.renderToString(tex, { displayMode, throwOnError: true });
      return "";
    } catch (error) {
      return (error as Error).name === "ParseError" ? (error as Error).message : "something in it is unfinished";
    }
  },
});
