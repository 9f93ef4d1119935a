// Whose work a lesson shows: the reader's own, or that of a hand-in.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Lesson } from "protocol";
import { notebook as readersNotebook, withEngine } from "../browser";
import { problemOf } from "../engine/errors";
import { catalog } from "../loader";
import { finishTyping } from "../state/acts/typing";
import { Notebook } from "../state/course/notebook";
import { Store } from "../state/storage/store";
import { go, route } from "./route";

const WORK = /([#&])work=[^&]*&?/i;

/** A hand-in gets a notebook of its own, so that looking at one never touches the reader's. */
export interface Reading {
  /** Undefined while a hand-in is being opened. */
  notebook?: Notebook;
  /** Goes up whenever another notebook is shown, so that every block starts afresh. */
  edition: number;
  problem?: string;
  open(link: string): void;
  leave(keep: boolean): void;
}

/** One that saves nothing. */
export const passingNotebook = (): Notebook =>
  new Notebook(new Store(() => undefined as unknown as Storage, ""), catalog.version);

/** With `anyName`, it also opens a hand-in that names another lesson, as the marks do. */
export async function notebookOf(lesson: Lesson, link: string, anyName = false): Promise<Notebook> {
  const { work, lesson: name } = (await withEngine((engine) => engine.call("open", { fragment: link }))).value;
  if (!work) throw new Error("it holds no work");
  if (!anyName && name?.toLowerCase() !== lesson.name) throw new Error(`it is for the lesson “${name}”`);
  const notebook = passingNotebook();
  notebook.takeUp(lesson, work);
  return notebook;
}

export function useReading(lesson: Lesson, fragment: string): Reading {
  const [state, setState] = useState<{ notebook?: Notebook; edition: number; problem?: string }>({ edition: 0 });
  const asked = useRef(0);
  const show = (notebook?: Notebook, problem?: string): void =>
    setState((old) => ({ notebook, problem, edition: old.edition + Number(notebook !== old.notebook) }));
  const open = (link: string): void => {
    const turn = ++asked.current;
    notebookOf(lesson, link).then(
      (notebook) => turn === asked.current && show(notebook),
      (error) => turn === asked.current && show(readersNotebook, problemOf(error).message),
    );
  };
  // Each arrival at an address shows what that holds, even if it is the same address as before.
  useLayoutEffect(() => {
    const handedIn = WORK.test(fragment);
    asked.current++;
    show(handedIn ? undefined : readersNotebook);
    if (handedIn) open(fragment);
  }, [lesson, fragment, route.value]);
  const leave = (keep: boolean): void => {
    finishTyping();
    if (keep && state.notebook) readersNotebook.takeUp(lesson, state.notebook.handIn(lesson));
    go(location.hash.replace(WORK, "$1").replace(/&$/, "") || "#", undefined, true);
  };
  return { ...state, open, leave };
}

export function Viewing({ reading, lesson }: { reading: Reading; lesson: Lesson }): JSX.Element | null {
  const [asking, setAsking] = useState(false);
  const begun = (): boolean => readersNotebook.tasks(lesson).some(({ answer }) => answer.peek() !== undefined);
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
  if (reading.notebook === readersNotebook) return null;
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
