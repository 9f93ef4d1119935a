// The acts that change a scenario's rivals, and the scenario that each rival runs in.
import type { ExploreSpec, Rules, Scenario } from "protocol";
import { explorerKind } from "./kinds";
import { type Work, withScenario } from "./work";

const entrants = new WeakMap<Scenario, Scenario[]>();

/** The same objects each time, since results are known by their scenario. */
export function rivalScenarios(scenario: Scenario): Scenario[] {
  if (!entrants.has(scenario)) {
    const { rivals = [], ...alone } = scenario;
    entrants.set(
      scenario,
      rivals.map((explore) => ({ ...alone, explore })),
    );
  }
  return entrants.get(scenario) as Scenario[];
}

/** A race is one of walks, and a slow rival gets no more steps than it declares. */
export function withRival(work: Work, rival: ExploreSpec, rules: Rules): Work {
  const { scenario } = work;
  const budget = Math.min(scenario.budget, explorerKind(rival, rules).budget ?? scenario.budget);
  return withScenario(
    work,
    { ...scenario, budget, sampling: "walk", rivals: [...(scenario.rivals ?? []), rival] },
    rules,
  );
}

export function withoutRival(work: Work, index: number, rules: Rules): Work {
  const rivals = work.scenario.rivals?.filter((_, i) => i !== index);
  return withScenario(work, { ...work.scenario, rivals: rivals?.length ? rivals : undefined }, rules);
}

/** The main explorer is the one that has the editor and the brush. */
export function swapped(work: Work, index: number, rules: Rules): Work {
  const { explore, rivals = [] } = work.scenario;
  const next = { ...work.scenario, explore: rivals[index] ?? explore, rivals: rivals.with(index, explore) };
  return withScenario(work, next, rules);
}

/** The series' colours that are not the main explorer's orange, or near it. */
const PALETTE = [0, 2, 3, 4, 5];

/** A rival's colour follows from its kind where it can, so that it outlasts edits and the removal of others. */
export function rivalColours(rivals: ExploreSpec[], rules: Rules): number[] {
  const colours: number[] = [];
  for (const { kind } of rivals) {
    const own = rules.explorers.findIndex(({ name }) => name === (kind === "weights" ? "uniform" : kind));
    const wishes = PALETTE.map((_, i) => PALETTE[(own + i) % PALETTE.length] as number);
    colours.push(wishes.find((colour) => !colours.includes(colour)) as number);
  }
  return colours;
}
