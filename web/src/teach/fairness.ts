// The checks that `build` makes of a homework. Each question keeps its finding until it is changed.
import { signal } from "@preact/signals";
import type { Block, Mistake } from "protocol";
import { Refusal } from "../engine/errors";
import type { Read } from "./source";
import { SharedWork } from "./work";

export const checking = new SharedWork();

/** Why a question is unfair, or "" if it is fair, by its JSON. */
const findings = signal(new Map<string, string>());

export const findingOn = (block?: Block): string | undefined => findings.value.get(JSON.stringify(block));

export const unfairIn = ({ lesson, lines }: Read): Mistake[] =>
  lesson.blocks.flatMap((block, i) => {
    const finding = findingOn(block);
    return finding ? [{ line: lines[i] ?? 1, message: `the question is not fair: ${finding}` }] : [];
  });

export const uncheckedIn = ({ lesson, checks }: Read): number[] =>
  checks.flatMap((count, i) => (count > 0 && findingOn(lesson.blocks[i]) === undefined ? [i] : []));

/** Checks each question that has no finding yet. It gives false if it was cancelled. */
export async function checkFairness(read: Read): Promise<boolean> {
  const ended = await checking.run("Checking", async (engine, signal) => {
    const pieces = uncheckedIn(read).flatMap((place) => {
      const block = read.lesson.blocks[place] as Block;
      const checks = Array.from({ length: read.checks[place] ?? 0 }, async (_, index) => {
        try {
          await engine.share("check", { block, index }, { signal });
          return "";
        } catch (error) {
          if (error instanceof Refusal) return error.message;
          throw error;
        }
      });
      const note = (all: string[]): void => {
        findings.value = new Map(findings.peek()).set(JSON.stringify(block), all.find(Boolean) ?? "");
      };
      Promise.all(checks).then(note, () => {}); // a failure is that of the whole work
      return checks;
    });
    return checking.all("Checks of fairness", pieces);
  });
  return ended !== undefined;
}
