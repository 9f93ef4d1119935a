// Making what is on show the solution of one of the draft's figures.

import type { Need } from "protocol";
import { tabStore } from "../browser";
import type { Engine } from "../engine/engine";
import { drafts, rewrite, wanted } from "./draft";
import { paramsOf, type Read } from "./source";

/** The line of the figure that was last taken from the draft to the playground. */
export const figureInHand = (): number | undefined => tabStore.read("figure-in-hand");

export const takeInHand = (line?: number): void => tabStore.write("figure-in-hand", () => line);

/** A figure with no challenge gets one, with that need. */
export async function fillIn(engine: Engine, read: Read, place: number, answer: string, need?: Need): Promise<void> {
  const [[source, options], line] = [await paramsOf(read.source), read.lines[place] ?? 1];
  const { text, ignored } = (await engine.call("solve", { source, line, answer, need }, options)).value;
  if (drafts.peek().present.text !== source.text) throw new Error("The lesson has changed meanwhile. Try again.");
  rewrite(text);
  const kept = ignored ? ` It keeps the figure's own ${ignored.join(", ")}, which a student can't change.` : "";
  wanted.value = { line, note: `The figure at line ${line} has its solution.${kept}` };
}
