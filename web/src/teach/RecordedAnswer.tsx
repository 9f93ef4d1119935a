import type { JSX } from "preact";
import { bytesOf, saveNotebook } from "../dialogs/files";
import { useFilePicker } from "../ui/FilePicker";
import { plural } from "../ui/format";
import { usePage, useShown } from "../ui/hooks";

/** For a challenge that takes a recording of the student's own Python. */
export function RecordedAnswer(): JSX.Element {
  const page = usePage();
  const { runs, budget } = useShown().scenario;
  const [pickFile, picker] = useFilePicker(async (file) => page.opener.answerWith(await bytesOf(page, file)));
  return (
    <div class="row">
      <span>
        You may answer with your own Python. Record {plural(runs, "run")}
        {!page.allows("budget") && ` of exactly ${plural(budget, "step")}`}
        {runs > 1 && (
          <>
            , with <code>env.new_run()</code> between them
          </>
        )}
        , and open what <code>env.save</code> writes.
      </span>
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
