// Reading and changing a learner or an explorer by what its kind declares.
import type { ExploreKind, ExploreSpec, Identity, LearnKind, LearnSpec, Param, Rules } from "protocol";

type Spec = ExploreSpec | LearnSpec;

export const explorerKind = ({ kind }: ExploreSpec, rules: Rules): ExploreKind =>
  rules.explorers.find(({ name }) => name === kind) as ExploreKind;

/** A spec, with the engine's word on whether its script learns, if it has one. */
export type Sorted = { spec: ExploreSpec } & Pick<Identity, "scriptLearns">;

export const learns = ({ spec, scriptLearns }: Sorted, rules: Rules): boolean =>
  Boolean(explorerKind(spec, rules).learns ?? scriptLearns);

export const learnerKind = ({ kind }: LearnSpec, rules: Rules): LearnKind =>
  rules.learners.find(({ name }) => name === kind) as LearnKind;

export const applies = ({ when }: Param, spec: Spec): boolean =>
  !when || (when.choices.includes(spec[when.key] as string) && spec[when.unless ?? ""] === undefined);

/** Drops the settings that its choices leave no use for, and gives the others their defaults where they lack a value. */
export function completed<T extends Spec>(spec: T, params: Param[] = []): T {
  const whole: Spec = { ...spec };
  for (const param of params) {
    const hasReplaced = params.some(({ key, when }) => when?.unless === param.key && whole[key] !== undefined);
    const usual = hasReplaced ? undefined : (param.offered ?? param.default);
    const value = applies(param, whole) ? (whole[param.key] ?? usual) : undefined;
    if (value === undefined) delete whole[param.key];
    else whole[param.key] = value;
  }
  return whole as T;
}

/** The page offers Script twice: among the fixed explorers, and under this entry among those that learn. */
export const LEARNING_CODE = "agent";

/** An explorer's entry in the menu of kinds. The best fixed policy is in no menu, and has "". */
export function entryOf({ spec: { kind, label }, scriptLearns }: Sorted, rules: Rules): string {
  if (label === rules.bestLabel) return "";
  return scriptLearns ? LEARNING_CODE : kind;
}

/** The cells that a person painted. The weights of the best fixed policy are not theirs. */
export function paintOf({ label, overrides }: ExploreSpec, rules: Rules): ExploreSpec["overrides"] {
  return label === rules.bestLabel ? undefined : overrides;
}
