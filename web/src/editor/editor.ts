import type { Mistake } from "protocol";
import { runScript } from "../loader";

/** What the page asks of the code editor, which is loaded only when it is needed. */
export interface Editor {
  /** Shows the text of one of an explorer's scripts. Each has a history of its own. */
  show(script: string, text: string): void;
  /** Marks these lines as wrong, and no others. */
  mark(mistakes: Mistake[]): void;
  /** Puts the cursor on a line. */
  reveal(line: number): void;
  destroy(): void;
}

/** The editor keeps its state for each script in `histories`, which outlasts it. */
export type MakeEditor = (
  parent: HTMLElement,
  name: string,
  histories: Map<string, unknown>,
  onType: (text: string) => void,
  language?: "python" | "prose",
) => Editor;

export async function loadEditor(): Promise<MakeEditor> {
  await runScript("editor.js");
  return (window as unknown as { mixwellEditor: MakeEditor }).mixwellEditor;
}
