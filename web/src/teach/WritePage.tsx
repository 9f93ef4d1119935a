// A lesson's Markdown, beside the lesson as students will see it.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Mistake } from "protocol";
import { lessonStore } from "../browser";
import { download } from "../dialogs/files";
import { type Editor, loadEditor } from "../editor/editor";
import { plural } from "../ui/format";
import { useAnswer, useLasting } from "../ui/hooks";
import { Menu } from "../ui/Popover";
import { Problem } from "../ui/Problem";
import { BLOCKS, freeId } from "./blocks";
import { append, drafts, forgetEarlier, markSaved, openDraft, rewrite, source, turnTo, wanted } from "./draft";
import { Choose, type Dropped, useDrop } from "./dropped";
import { useTeachingEngine } from "./engine";
import { checkFairness, checking, uncheckedIn, unfairIn } from "./fairness";
import { Preview } from "./Preview";
import { PublishDialog } from "./PublishDialog";
import { fileOf, type Read, read, type Source } from "./source";
import { Progress } from "./work";

/** The preview waits for this long a pause in the typing. */
const PAUSE_MS = 250;

/** The editor's history, which outlasts a visit to the playground. */
const histories = new Map<string, unknown>();

function Markdown({ mistakes, onError }: { mistakes?: Mistake[]; onError(error: Error): void }): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<Editor>();
  useEffect(() => {
    let made: Editor | undefined;
    loadEditor().then((makeEditor) => {
      if (host.current) made = makeEditor(host.current, "Markdown", histories, rewrite, "prose");
      setEditor(made);
    }, onError);
    return () => made?.destroy();
  }, []);
  useLayoutEffect(() => editor?.show(drafts.peek().present.id, drafts.peek().present.text), [editor, drafts.value]);
  useEffect(() => void (mistakes && editor?.mark(mistakes)), [editor, JSON.stringify(mistakes)]);
  useEffect(() => void (wanted.value.line && editor?.reveal(wanted.value.line)), [editor, wanted.value]);
  return <div ref={host} class="editor" />;
}

function Findings({ of, mistakes, onCheck }: { of: Read; mistakes: Mistake[]; onCheck(): void }): JSX.Element {
  const [questions, unchecked] = [of.checks.filter(Boolean).length, uncheckedIn(of).length];
  const goTo = (line: number) => (): void => {
    wanted.value = { line };
  };
  const fairness =
    unchecked > 0 ? ` ${plural(unchecked, "challenge")} not yet checked for fairness.` : " Every challenge is fair.";
  return (
    <div class="findings">
      <div class="row">
        <p role="status">
          {mistakes.length > 0
            ? `${plural(mistakes.length, "mistake")}.`
            : `No mistakes.${questions > 0 ? fairness : ""}`}
        </p>
        {unchecked > 0 && !checking.progress.value && (
          <button type="button" class="small" onClick={onCheck}>
            Check fairness
          </button>
        )}
      </div>
      <Progress of={checking} />
      <ul>
        {mistakes.map(({ line, message }, i) => (
          <li key={i} class="problem">
            <button type="button" onClick={goTo(line)}>
              Line {line}
            </button>{" "}
            {message}
          </li>
        ))}
      </ul>
    </div>
  );
}

function saveDraft(): void {
  const { present } = drafts.peek();
  download(new Blob([present.text], { type: "text/markdown" }), fileOf(present));
  markSaved();
}

export function WritePage({ tabs }: { tabs: ComponentChildren }): JSX.Element {
  const engine = useTeachingEngine();
  const [trouble, setTrouble] = useState<string>();
  const [publishing, setPublishing] = useState(false);
  const report = (error: Error): void => setTrouble(error.message);
  const paused = useLasting(true, PAUSE_MS, source.value);
  const { value, problem, stale } = useAnswer([source.value], paused && Boolean(source.value), (signal) =>
    read(engine, source.peek() as Source, signal),
  );
  const mistakes = value && [...value.problems, ...unfairIn(value)].toSorted((a, b) => a.line - b.line);
  const open = async (dropped: Dropped[] | Promise<Dropped[]>): Promise<void> => {
    setTrouble(undefined);
    try {
      await openDraft(await dropped);
    } catch (error) {
      setTrouble(`Nothing was opened: ${(error as Error).message}.`);
    }
  };
  useEffect(
    () => () => {
      checking.cancel();
      wanted.value = {};
    },
    [],
  );
  const { present, earlier } = drafts.value;
  return (
    <div class="writing" {...useDrop(open)}>
      <div class="row tools">
        {tabs}
        <button type="button" onClick={() => turnTo()}>
          New
        </button>
        <Choose label="Open…" take={open} />
        <Choose label="Open a folder…" folder take={open} />
        {earlier.length > 0 && (
          <Menu
            label="Unsaved drafts"
            items={earlier.map((draft, i) => [`${i + 1}. ${fileOf(draft)}`, () => turnTo(draft)])}
          >
            <button type="button" onClick={forgetEarlier}>
              Delete these
            </button>
          </Menu>
        )}
        <Menu
          label="Add"
          items={BLOCKS.map(([label, block]) => [label, () => append(block(freeId(drafts.peek().present.text)))])}
        />
        <button type="button" onClick={saveDraft}>
          Save
        </button>
        <button type="button" class="primary" onClick={() => setPublishing(true)}>
          Publish
        </button>
      </div>
      <section class="text" aria-label="Text">
        <p class="hint">
          <b>{fileOf(present)}</b>{" "}
          {lessonStore.lasts
            ? "is kept in this browser as you type."
            : "can't be kept in this browser, so save it before you leave."}{" "}
          For a figure, set it up in the playground, and choose File → Copy as a lesson's figure.
        </p>
        <Markdown mistakes={stale ? undefined : mistakes} onError={report} />
        <Problem>{trouble ?? problem?.message}</Problem>
        {wanted.value.note && (
          <p class="note" role="status">
            {wanted.value.note}
          </p>
        )}
        {value && mistakes && (
          <Findings of={value} mistakes={mistakes} onCheck={() => checkFairness(value).catch(report)} />
        )}
      </section>
      <Preview read={value} stale={stale} engine={engine} onError={report} />
      {publishing && <PublishDialog engine={engine} onSave={saveDraft} onClose={() => setPublishing(false)} />}
    </div>
  );
}
