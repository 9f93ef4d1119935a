// Checks the draft, and gives the link or the file that opens it for students.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Mistake } from "protocol";
import { download } from "../dialogs/files";
import { LONGEST_LINK, Reach } from "../dialogs/ShareDialog";
import type { Engine } from "../engine/engine";
import { addressOf } from "../environment";
import { isHomework } from "../state/course/notebook";
import { Copyable, Dialog } from "../ui/Dialog";
import { useAnswer } from "../ui/hooks";
import { Problem } from "../ui/Problem";
import { drafts, source } from "./draft";
import { checkFairness, checking, unfairIn } from "./fairness";
import { paramsOf, type Read, read, type Source } from "./source";
import { Progress } from "./work";

interface Outcome {
  draft: Read;
  mistakes: Mistake[];
  link?: string;
}

async function publish(engine: Engine, signal: AbortSignal): Promise<Outcome> {
  const draft = await read(engine, source.peek() as Source, signal);
  if (draft.problems.length > 0) return { draft, mistakes: draft.problems };
  if (!(await checkFairness(draft))) throw new Error("The checks were cancelled, so nothing is published.");
  const mistakes = unfairIn(draft);
  if (mistakes.length > 0) return { draft, mistakes };
  const [params, options] = await paramsOf(draft.source);
  return { draft, mistakes, link: addressOf((await engine.call("publish", params, { ...options, signal })).value) };
}

function Published({ draft: { lesson }, link, onSave }: { draft: Read; link: string; onSave(): void }): JSX.Element {
  const fits = link.length <= LONGEST_LINK;
  const saveFile = (): void => download(new Blob([`${link}\n`], { type: "text/plain" }), `${lesson.name}-lesson.txt`);
  return (
    <>
      <p>
        {fits
          ? "This link holds the whole lesson, and opens it on any copy of Mixwell."
          : "The lesson is too long for a link, so give students its file. They open it on any copy of Mixwell, under File → Open."}{" "}
        It has no answer to a question, no solution and no hidden test. <b>Nothing has been sent:</b> post it where your
        students will find it.
      </p>
      {fits && <Copyable name="Link" text={link} atOnce />}
      <div class="row">
        <button type="button" class={fits ? undefined : "primary"} onClick={saveFile}>
          Save as a file
        </button>
        {fits && (
          <a href={link} target="_blank" rel="noopener">
            Open it as a student ↗
          </a>
        )}
      </div>
      {isHomework(lesson) && !drafts.value.present.saved && (
        <div class="note row">
          <p>You will need the Markdown, which has the answers, to mark the class.</p>
          <button type="button" class="small" onClick={onSave}>
            Save the Markdown
          </button>
        </div>
      )}
      {fits && <Reach />}
    </>
  );
}

export function PublishDialog({
  engine,
  onSave,
  onClose,
}: {
  engine: Engine;
  onSave(): void;
  onClose(): void;
}): JSX.Element {
  const { value, problem, stale } = useAnswer([source.value], Boolean(source.value), (signal) =>
    publish(engine, signal),
  );
  useEffect(() => () => checking.cancel(), []);
  return (
    <Dialog title="Publish" onClose={onClose}>
      <Progress of={checking} />
      {stale && !checking.progress.value && <p role="status">Reading the lesson…</p>}
      <Problem>{problem?.message}</Problem>
      {!stale && value && !value.link && <p>Mend the lesson first.</p>}
      {!stale && value?.mistakes.map(({ line, message }, i) => <Problem key={i}>{`Line ${line}: ${message}`}</Problem>)}
      {!stale && value?.link && <Published draft={value.draft} link={value.link} onSave={onSave} />}
    </Dialog>
  );
}
