// Gets the engine's verdict on each answer of a lesson that has none, whether or not its figure is on screen.
import { computed, effect, untracked } from "@preact/signals";
import type { Engine } from "../../engine/engine";
import { Cancelled, problemOf } from "../../engine/errors";
import { Latest } from "../latest";
import type { Entry } from "./entry";
import { Task } from "./task";

/** A judging that takes longer than this gives way to that of a newer answer. */
const PATIENCE_MS = 100;
/** The engine's Workers end once they have had nothing to do for this long. */
const IDLE_MS = 30_000;

/** The entry's subject, if its present answer still needs a verdict. */
function dueOf(entry: Entry): string | undefined {
  const subject = entry.subject.value;
  const wanted = entry.answer.value !== undefined || entry.onShow.value;
  return wanted && !entry.verdict && entry.trouble.value?.subject !== subject ? subject : undefined;
}

function follow(engine: Engine, entry: Entry, task: Task): () => void {
  const judging = new Latest(() => {});
  const due = computed(() => dueOf(entry));
  const judge = (subject: string, answer: unknown) => async (signal: AbortSignal) => {
    try {
      entry.record(subject, await task.judge(engine, answer, signal));
    } catch (error) {
      if (!(error instanceof Cancelled)) entry.trouble.value = { subject, message: problemOf(error).message };
    }
  };
  const stop = effect(() => {
    const subject = due.value;
    untracked(() => (subject ? judging.request(judge(subject, entry.answer.value), PATIENCE_MS) : judging.cancel()));
  });
  return () => {
    stop();
    judging.cancel();
  };
}

/** Judges each challenge's answer whenever it changes. It returns a function that stops this. */
export function judgeAnswers(engine: Engine, entries: Entry[]): () => void {
  const challenges = entries.filter(({ block }) => block.figure?.challenge);
  const stops = challenges.map((entry) => follow(engine, entry, Task.of(entry.block) as Task));
  const idle = computed(() => !challenges.some(dueOf));
  const stopResting = effect(() => {
    const timer = idle.value ? setTimeout(() => engine.stop(), IDLE_MS) : undefined;
    return () => clearTimeout(timer);
  });
  return () => {
    for (const stop of [...stops, stopResting]) stop();
    engine.stop();
  };
}
