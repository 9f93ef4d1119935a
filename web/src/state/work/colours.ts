// A colour is the identity of a learner, or of an explorer: each keeps its own through every edit, and no two share one.
import type { ExploreSpec, LearnSpec, Rules } from "protocol";
import { equal } from "./equal";

/** A learner's kind, with its choices but not its numbers. */
export const typeOf = (learner: LearnSpec): string =>
  Object.values(learner)
    .filter((value) => typeof value === "string")
    .sort()
    .join();

/** Whether an old spec may be what a new one was before an edit. `stays` is whether they stand in the same place. */
type Likeness<Spec> = (spec: Spec, old: Spec, stays: boolean) => boolean;

/**
 * Gives each spec the colour of the old one that it is most like, or else the first free one of each list of its wishes
 * in turn. All specs are tried by one likeness or list before any is by the next.
 */
function assigned<Spec>(
  specs: Spec[],
  [old, oldColours]: [Spec[], number[]],
  likenesses: Likeness<Spec>[],
  wishes: ((spec: Spec, place: number) => number[])[],
): number[] {
  const ofOld = likenesses.map(
    (alike) => (spec: Spec, place: number) => oldColours.filter((_, at) => alike(spec, old[at] as Spec, at === place)),
  );
  const colours = specs.map((): number | undefined => undefined);
  for (const wish of [...ofOld, ...wishes]) {
    for (const [place, spec] of specs.entries())
      colours[place] ??= wish(spec, place).find((colour) => !colours.includes(colour));
  }
  return colours.map((colour) => colour ?? 0);
}

/** A new learner takes the colour of its type, or else a spare one. */
export function coloursFor(
  rules: Rules,
  learners: LearnSpec[],
  old: LearnSpec[] = [],
  oldColours: number[] = [],
): number[] {
  const palette = Array.from({ length: rules.maxLearners }, (_, colour) => colour);
  const ofType = (learner: LearnSpec): number[] =>
    palette.filter((colour) => typeOf(rules.presets[colour]?.spec ?? { kind: "" }) === typeOf(learner));
  const likenesses: Likeness<LearnSpec>[] = [
    Object.is,
    equal,
    (learner, other) => typeOf(learner) === typeOf(other),
    (learner, other, stays) => stays && learner.kind === other.kind,
  ];
  return assigned(learners, [old, oldColours], likenesses, [ofType, () => palette.toReversed()]);
}

/** The first explorer of a new scenario is orange, and a new rival's colour follows from its kind where it can. */
export function explorerColours(
  rules: Rules,
  specs: ExploreSpec[],
  old: ExploreSpec[] = [],
  oldColours: number[] = [],
): number[] {
  const [orange = 0, ...others] = rules.explorerColours;
  const ofKind = ({ kind }: ExploreSpec, place: number): number[] => {
    const first = rules.explorers.findIndex(({ name }) => name === (kind === "weights" ? "uniform" : kind));
    const turned = others.map((_, i) => others[(first + i) % others.length] as number);
    return place === 0 ? [orange, ...turned] : [...turned, orange];
  };
  const likenesses: Likeness<ExploreSpec>[] = [
    (spec, other, stays) => stays && equal(spec, other),
    equal,
    (spec, other) => spec.label !== undefined && spec.label === other.label,
    (spec, other, stays) => stays && spec.kind === other.kind,
    (spec, other) => spec.kind === other.kind,
    (_spec, _other, stays) => stays,
  ];
  return assigned(specs, [old, oldColours], likenesses, [ofKind]);
}
