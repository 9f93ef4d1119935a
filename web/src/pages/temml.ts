// Typesets formulas as MathML. It is loaded with the first lesson, and `mixwell build` runs it too, to check them.
import temml from "temml";

Object.assign(globalThis, {
  mixwellTypeset(span: HTMLElement): void {
    temml.render(span.textContent, span, { displayMode: span.classList.contains("display"), throwOnError: false });
  },
  /** Why a formula will not render, or "" if it will. */
  mixwellComplaint(tex: string, displayMode: boolean): string {
    try {
      temml.renderToString(tex, { displayMode, throwOnError: true });
      return "";
    } catch (error) {
      return (error as Error).message;
    }
  },
});
