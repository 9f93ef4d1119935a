// A learner's colour is its identity: it keeps it through every edit, and no two learners share one.
import type { LearnSpec } from "protocol";
import { equal } from "./equal";

export const LEARNER_TYPES = ["indirect", "phased", "1/t", "polynomial", "rescaled", "constant"] as const;
export type LearnerType = (typeof LEARNER_TYPES)[number];

export const typeOf = (learner: LearnSpec): LearnerType => (learner.rate ?? learner.kind) as LearnerType;

const SPARE = [7, 6, 5, 4, 3, 2, 1, 0];

/** Each learner takes the colour of the old one that it is, or else its type's own, or else a spare one. */
export function coloursFor(learners: LearnSpec[], old: LearnSpec[] = [], oldColours: number[] = []): number[] {
  const ofOld = (same: (other: LearnSpec) => boolean): number[] =>
    oldColours.filter((_, i) => same(old[i] as LearnSpec));
  const wishes: ((learner: LearnSpec) => number[])[] = [
    (learner) => ofOld((other) => other === learner),
    (learner) => ofOld((other) => equal(other, learner)),
    (learner) => ofOld((other) => typeOf(other) === typeOf(learner)),
    (learner) => [LEARNER_TYPES.indexOf(typeOf(learner))],
    () => SPARE,
  ];
  const colours = learners.map((): number | undefined => undefined);
  for (const wish of wishes) {
    for (const [i, learner] of learners.entries()) colours[i] ??= wish(learner).find((own) => !colours.includes(own));
  }
  return colours.map((colour) => colour ?? 0);
}
