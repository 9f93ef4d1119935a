import type { JSX } from "preact";
import { bytesOf, saveNotebook } from "../dialogs/files";
import { useFilePicker } from "../ui/FilePicker";
import { usePage } from "../ui/hooks";

/** For a challenge that takes a recording of the student's own Python. */
export function RecordedAnswer(): JSX.Element {
  const page = usePage();
  const [pickFile, picker] = useFilePicker(async (file) => page.opener.answerWith(await bytesOf(page, file)));
  return (
    <div class="row">
      <span>You may answer with your own Python.</span>
      <button type="button" onClick={() => saveNotebook(page)}>
        Use in Python
      </button>
      <button type="button" onClick={pickFile}>
        Open a recording…
      </button>
      {picker}
    </div>
  );
}
