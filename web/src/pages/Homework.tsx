// What a lesson with points gains: a checklist, handing in, and looking at a hand-in.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Block, Lesson } from "protocol";
import { notebook as ownNotebook } from "../browser";
import { save } from "../dialogs/files";
import { LONGEST_LINK } from "../dialogs/ShareDialog";
import { Engine } from "../engine/engine";
import { problemOf } from "../engine/errors";
import { addressOf } from "../environment";
import { catalog } from "../loader";
import { isAnswerTo, Notebook, placeOf, pointsOf } from "../state/notebook";
import type { Playground } from "../state/playground";
import { Store } from "../state/store";
import { finishTyping } from "../state/typing";
import { hasUnfinishedScript } from "../state/work";
import { Copyable, Dialog } from "../ui/Dialog";
import { plural } from "../ui/format";
import { pointsWords } from "./Questions";
import { rewrite } from "./route";

/** The places of the blocks that have points. */
export const questionsOf = ({ blocks }: Lesson): number[] =>
  blocks.flatMap((block, i) => (pointsOf(block) === undefined ? [] : [i]));

/** Lends an engine that is stopped afterwards. */
async function withEngine<T>(use: (engine: Engine) => Promise<T>): Promise<T> {
  const engine = new Engine(1);
  try {
    return await use(engine);
  } finally {
    engine.stop();
  }
}

/** Whose work a lesson shows. A hand-in gets a notebook of its own, so that looking at one never touches the reader's. */
export interface Reading {
  /** Undefined while a hand-in is being opened. */
  notebook?: Notebook;
  /** Changes with the notebook, so that every block starts afresh. */
  edition: number;
  viewing: boolean;
  problem?: string;
  open(link: string): void;
  leave(keep: boolean): void;
}

export function useReading(lesson: Lesson, fragment: string): Reading {
  const [state, setState] = useState<{ notebook?: Notebook; edition: number; problem?: string }>({ edition: 0 });
  const asked = useRef(0);
  const show = (notebook?: Notebook, problem?: string): void =>
    setState((old) => ({ notebook, problem, edition: old.edition + Number(notebook !== old.notebook) }));
  const open = (link: string): void => {
    const turn = ++asked.current;
    const read = async (engine: Engine): Promise<Notebook> => {
      const { work, lesson: name } = (await engine.call("open", { fragment: link })).value;
      if (!work) throw new Error("it holds no work");
      if (name?.toLowerCase() !== lesson.name) throw new Error(`it is for the lesson “${name}”`);
      const notebook = new Notebook(new Store(() => undefined as unknown as Storage, ""));
      notebook.takeUp(lesson, work);
      return notebook;
    };
    withEngine(read).then(
      (notebook) => turn === asked.current && show(notebook),
      (error) => turn === asked.current && show(ownNotebook, problemOf(error).message),
    );
  };
  useLayoutEffect(() => {
    const handedIn = /[#&]work=/i.test(fragment);
    asked.current++;
    show(handedIn ? undefined : ownNotebook);
    if (handedIn) open(fragment);
  }, [lesson, fragment]);
  // An answer given in another tab is what this one would hand in, so it must show that too, once it is looked at.
  useLayoutEffect(() => {
    let outdated = false;
    const catchUp = (event: Event): void => {
      outdated ||= event instanceof StorageEvent && isAnswerTo(lesson, event.key ?? "");
      if (!outdated || document.hidden) return;
      outdated = false;
      setState((old) => (old.notebook === ownNotebook ? { ...old, edition: old.edition + 1 } : old));
    };
    const listening = new AbortController();
    addEventListener("storage", catchUp, listening);
    document.addEventListener("visibilitychange", catchUp, listening);
    return () => listening.abort();
  }, [lesson]);
  const leave = (keep: boolean): void => {
    finishTyping();
    if (keep && state.notebook) ownNotebook.takeUp(lesson, state.notebook.handIn(lesson));
    rewrite({}, (location.hash || "#").replace(/&work=[^&]*/i, ""));
    show(ownNotebook);
  };
  return { ...state, viewing: state.notebook !== undefined && state.notebook !== ownNotebook, open, leave };
}

export function Viewing({ reading, lesson }: { reading: Reading; lesson: Lesson }): JSX.Element | null {
  const [asking, setAsking] = useState(false);
  const begun = (): boolean =>
    lesson.blocks.some((block, i) => ownNotebook.given(placeOf(lesson, i), block) !== undefined);
  const leave = (keep: boolean): void => {
    setAsking(false);
    reading.leave(keep);
  };
  if (!reading.notebook) return <p role="status">Opening the hand-in…</p>;
  if (reading.problem) {
    return (
      <p class="problem" role="alert">
        The hand-in did not open: {reading.problem}. What you see is your own work.
      </p>
    );
  }
  if (!reading.viewing) return null;
  return (
    <div class="note row viewing">
      <p role="status">
        <b>This is work that was handed in.</b>{" "}
        {asking ? "It would take the place of the answers that this browser holds." : "Changes to it are not saved."}
      </p>
      <button type="button" class="small" onClick={() => (asking || !begun() ? leave(true) : setAsking(true))}>
        {asking ? "Replace my answers" : "Go on from it"}
      </button>
      <button type="button" class="small" onClick={() => leave(false)}>
        Back to my own
      </button>
    </div>
  );
}

function statusOf(lesson: Lesson, i: number, notebook: Notebook): { done: boolean; words: string } {
  const [block, place] = [lesson.blocks[i] as Block, placeOf(lesson, i)];
  if (notebook.given(place, block) === undefined) return { done: false, words: "not begun" };
  if (!block.figure) return { done: true, words: "answered" };
  if (!notebook.isSolved(place, block.figure)) return { done: false, words: "begun" };
  return { done: true, words: block.tests ? "meets the goal; hidden tests to come" : "solved" };
}

export function Checklist({ lesson, notebook }: { lesson: Lesson; notebook: Notebook }): JSX.Element {
  const questions = questionsOf(lesson);
  const points = questions.map((i) => pointsOf(lesson.blocks[i] as Block) ?? 0);
  const total = Number(points.reduce((sum, own) => sum + own).toFixed(6));
  const goTo = ({ currentTarget }: MouseEvent, selector: string): void => {
    const target = (currentTarget as Element).closest(".lesson")?.querySelector<HTMLElement>(selector);
    target?.focus({ preventScroll: true });
    target?.scrollIntoView();
  };
  return (
    <nav class="checklist" aria-label="Checklist">
      <p>
        <b>
          {plural(questions.length, "question")}, {pointsWords(total)}.
        </b>{" "}
        {notebook === ownNotebook &&
          (notebook.store.lasts
            ? "This browser saves your work as you go. Hand it in at the end."
            : "This browser can't save your work here, so keep the link from Hand in before you leave.")}
      </p>
      <ol>
        {questions.map((i, number) => {
          const { done, words } = statusOf(lesson, i, notebook);
          return (
            <li key={i} class={done ? "met" : undefined}>
              <button type="button" onClick={(event) => goTo(event, `[data-block="${i}"] h3`)}>
                {done ? "✓" : "○"} Question {number + 1}
              </button>
              <span>{pointsWords(points[number] ?? 0)}</span>
              <span>{words}</span>
            </li>
          );
        })}
      </ol>
    </nav>
  );
}

interface HandInProps {
  lesson: Lesson;
  reading: Reading;
  pages: Set<Playground>;
}

export function HandIn({ lesson, reading, pages }: HandInProps): JSX.Element {
  const [made, setMade] = useState<{ link?: string; problem?: string; drafts?: number }>();
  const picker = useRef<HTMLInputElement>(null);
  const notebook = reading.notebook as Notebook;
  const make = async (): Promise<void> => {
    setMade({});
    try {
      finishTyping();
      await Promise.all([...pages].filter((page) => page.edits.shown.peek()).map((page) => page.edits.settled()));
      const params = { lesson: lesson.name, work: notebook.handIn(lesson), view: {} };
      const { value } = await withEngine((engine) => engine.call("link", params));
      const drafts = [...pages]
        .map((page) => page.work.peek())
        .filter((work) => work && hasUnfinishedScript(work)).length;
      setMade((open) => open && { link: addressOf(`#${value}`), drafts });
    } catch (error) {
      setMade((open) => open && { problem: problemOf(error).message });
    }
  };
  const open = async (input: HTMLInputElement): Promise<void> => {
    const text = await input.files?.[0]?.slice(0, catalog.rules.maxBytes + 1).text();
    input.value = "";
    if (text === undefined) return;
    reading.open(text.trim() || "#");
    input.closest(".lesson")?.scrollIntoView();
  };
  const unfinished = questionsOf(lesson).flatMap((i, number) =>
    statusOf(lesson, i, notebook).done ? [] : [number + 1],
  );
  const { link = "", problem, drafts } = made ?? {};
  return (
    <div class="row hand-in">
      <button type="button" class="primary" onClick={make}>
        Hand in
      </button>
      <button type="button" onClick={() => picker.current?.click()}>
        Open a hand-in…
      </button>
      <input ref={picker} type="file" hidden onChange={(event) => open(event.currentTarget)} />
      {made && (
        <Dialog title="Hand in" onClose={() => setMade(undefined)}>
          {!link && <p class={problem && "problem"}>{problem ?? "Gathering your answers…"}</p>}
          {link && (
            <>
              <p>
                {link.length > LONGEST_LINK
                  ? "Your work is too long for a link, so save it as a file."
                  : "This link holds all your answers as they are now."}{" "}
                <b>Nothing has been sent:</b> give it to your instructor.
              </p>
              {unfinished.length > 0 && <p class="note">Not yet done: question {unfinished.join(", ")}.</p>}
              {Boolean(drafts) && (
                <p class="note">A script in an editor does not run. The last one that did is handed in.</p>
              )}
              {link.length <= LONGEST_LINK && <Copyable name="Link" text={link} atOnce />}
              <div class="row">
                <button
                  type="button"
                  onClick={() => save(new Blob([`${link}\n`], { type: "text/plain" }), lesson.name, "hand-in.txt")}
                >
                  Save as a file
                </button>
              </div>
            </>
          )}
        </Dialog>
      )}
    </div>
  );
}
