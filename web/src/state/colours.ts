// A learner's colour is its identity: it keeps it through every edit, and no two learners share one.
import type { LearnSpec, Rules } from "protocol";
import { equal } from "./equal";

/** A learner's kind, with its choices but not its numbers. */
export const typeOf = (learner: LearnSpec): string =>
  Object.values(learner)
    .filter((value) => typeof value === "string")
    .sort()
    .join();

/** Each learner takes the colour of the old one that it is, or else its type's own, or else a spare one. */
export function coloursFor(
  rules: Rules,
  learners: LearnSpec[],
  old: LearnSpec[] = [],
  oldColours: number[] = [],
): number[] {
  const palette = Array.from({ length: rules.maxLearners }, (_, colour) => colour);
  const ofOld = (same: (other: LearnSpec, place: number) => boolean): number[] =>
    oldColours.filter((_, place) => same(old[place] as LearnSpec, place));
  const wishes: ((learner: LearnSpec, place: number) => number[])[] = [
    (learner) => ofOld((other) => other === learner),
    (learner) => ofOld((other) => equal(other, learner)),
    (learner) => ofOld((other) => typeOf(other) === typeOf(learner)),
    (learner, place) => ofOld((other, own) => own === place && other.kind === learner.kind),
    (learner) => palette.filter((colour) => typeOf(rules.presets[colour]?.spec ?? { kind: "" }) === typeOf(learner)),
    () => palette.toReversed(),
  ];
  const colours = learners.map((): number | undefined => undefined);
  for (const wish of wishes) {
    for (const [i, learner] of learners.entries())
      colours[i] ??= wish(learner, i).find((own) => !colours.includes(own));
  }
  return colours.map((colour) => colour ?? 0);
}
