import type { JSX } from "preact";
import { saveNotebook } from "../dialogs/files";
import { usePage } from "./hooks";

const NAME = "Use in Python";

/** The button of that name in the File menu, beside a message that advises it. */
export function UseInPython({ advisedBy }: { advisedBy: string }): JSX.Element | null {
  const page = usePage();
  if (!advisedBy.includes(NAME) || page.task) return null;
  return (
    <button type="button" class="small" onClick={() => saveNotebook(page)}>
      {NAME}
    </button>
  );
}
