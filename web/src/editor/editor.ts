/** What the page asks of the code editor, which is loaded only when it is needed. */
export interface Editor {
  /** Shows the text of one of an explorer's scripts. Each has a history of its own. */
  show(script: string, text: string): void;
  /** Marks a line as wrong, or none. */
  mark(line: number | undefined, message: string): void;
  destroy(): void;
}

/** The editor keeps its state for each script in `histories`, which outlasts it. */
export type MakeEditor = (
  parent: HTMLElement,
  name: string,
  histories: Map<string, unknown>,
  onType: (text: string) => void,
) => Editor;
