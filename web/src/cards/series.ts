// The colour of each learner and explorer, and the look of each pin, which are the same wherever they show.
import type { Analysis, LearnSpec, Rules, Scenario } from "protocol";
import { NEUTRAL, PIN_DASHES, seriesColour } from "../chart/Lines";
import { coloursFor, typeOf } from "../state/colours";
import { equal } from "../state/equal";
import type { Playground } from "../state/playground";
import { rivalColours } from "../state/rivals";
import type { Study } from "../state/study";
import type { Pin } from "../state/work";

/** The colours of a result's learners, which may be older than the present ones. */
export function learnerColours(page: Playground, learners: LearnSpec[]): string[] {
  const work = page.work.value;
  return coloursFor(page.rules, learners, work?.scenario.learners, work?.colours).map(seriesColour);
}

export interface ShownPin {
  pin: Pin;
  study: Study;
  /** Its explorer, and every other setting in which it differs from the present scenario. */
  holds: string;
  look: { label: string; about: string; colour: string; dash?: string; thin: true };
}

function differences({ facts }: Analysis, present?: Analysis): string {
  const differs = ({ key, value }: Analysis["facts"][number]): boolean =>
    key === "explore" || present?.facts.find((own) => own.key === key)?.value !== value;
  return facts
    .filter(differs)
    .map((fact) => fact.text)
    .join("; ");
}

export const pinsOf = (page: Playground): ShownPin[] =>
  page.pinned.value.map(({ pin, study }) => {
    const [own, present] = [study.shown.value?.analysis, page.edits.shown.value?.analysis];
    const holds = own ? differences(own, present) : "…";
    const label = `pin ${pin.name}${own && own.worldKey !== present?.worldKey ? " (other world)" : ""}`;
    const dash = PIN_DASHES[page.rules.pinNames.indexOf(pin.name)];
    return { pin, study, holds, look: { label, about: holds, colour: NEUTRAL, dash, thin: true } };
  });

/** The main explorer's, and then each rival's. */
export const entrantColours = ({ rivals = [] }: Scenario, rules: Rules): string[] => [
  "var(--walker)",
  ...rivalColours(rivals, rules).map(seriesColour),
];

export interface ShownRival {
  study: Study;
  look: { label: string; colour: string };
  /** Its figures are still those of earlier settings: those of its runs, and those of its shares. */
  stale: { runs: boolean; shares: boolean };
}

export function rivalsOf(page: Playground): ShownRival[] {
  const shown = page.edits.shown.value;
  const colours = shown ? entrantColours(shown.scenario, page.rules) : [];
  return page.race.rivals.value.map(({ scenario, study }, i) => ({
    study,
    look: { label: shown?.analysis.entrants[i + 1] ?? "", colour: colours[i + 1] ?? NEUTRAL },
    stale: { runs: !study.runs.of(scenario), shares: study.cards.value?.scenario !== scenario },
  }));
}

/** The main explorer's own look on a chart that has rivals. */
export function ownLook(page: Playground): { label: string; colour: string } | undefined {
  const [label = "", rival] = page.edits.shown.value?.analysis.entrants ?? [];
  return rival === undefined ? undefined : { label, colour: "var(--walker)" };
}

export const chosenLearner = (page: Playground): number => page.view.value.learner ?? 0;

/** The place among other learners of the chosen one, or else of one of its type, or −1. */
export function likeChosen(page: Playground, learners: LearnSpec[]): number {
  const chosen = page.edits.shown.value?.scenario.learners[chosenLearner(page)];
  const same = learners.findIndex((learner) => equal(learner, chosen));
  return same >= 0 || !chosen ? same : learners.findIndex((learner) => typeOf(learner) === typeOf(chosen));
}
