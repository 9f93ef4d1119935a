// The colour of each learner and explorer, and the look of each pin, which are the same wherever they show.
import type { LearnSpec } from "protocol";
import { NEUTRAL, PIN_DASHES, seriesColour } from "../chart/Lines";
import type { Shown } from "../state/acts/analysing";
import type { Playground } from "../state/playground";
import type { Study } from "../state/results/study";
import { coloursFor, typeOf } from "../state/work/colours";
import { equal } from "../state/work/equal";
import type { Pin } from "../state/work/work";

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

/** Where a pinned script first differs from the present one, which is all that tells two unnamed ones apart. */
function departure(pinned = "", present = ""): string[] {
  const [lines, others] = [pinned.split("\n"), present.split("\n")];
  const line = lines.findIndex((text, i) => text !== others[i]);
  if (!pinned || !present || pinned === present) return [];
  return [line < 0 ? `its script ends at line ${lines.length}` : `its line ${line + 1} is “${lines[line]?.trim()}”`];
}

function differences({ solo, analysis: { facts } }: Shown, present?: Shown): string {
  const differing = facts.filter(
    ({ key, value }) => key === "explore" || present?.analysis.facts.find((fact) => fact.key === key)?.value !== value,
  );
  return [...differing.map(({ text }) => text), ...departure(solo.explore.source, present?.solo.explore.source)].join(
    "; ",
  );
}

export const pinsOf = (page: Playground): ShownPin[] =>
  page.comparisons.pinned.value.map(({ pin, study }) => {
    const [pinned, present] = [study.shown.value, page.edits.shown.value];
    const holds = pinned ? differences(pinned, present) : "…";
    const elsewhere = pinned && pinned.analysis.worldKey !== present?.analysis.worldKey;
    const label = `pin ${pin.name}${elsewhere ? " (other world)" : ""}`;
    const dash = PIN_DASHES[page.rules.pinNames.indexOf(pin.name)];
    return { pin, study, holds, look: { label, about: holds, colour: NEUTRAL, dash, thin: true } };
  });

/** Colour 1 is the orange of the agent on the grid. */
export const explorerColour = (colour: number): string => (colour === 1 ? "var(--agent)" : seriesColour(colour));

export interface ShownExplorer {
  study: Study;
  look: { label: string; colour: string };
  /** Its figures are still those of earlier settings: its curves, and its stationary distribution. */
  stale: { runs: boolean; shares: boolean };
}

/** The explorers of a race, with the selected one first. There are none outside a race. */
export function racersOf(page: Playground): ShownExplorer[] {
  const [selected, entrants] = [page.edits.shown.value, page.edits.entrants.value];
  if (!selected?.scenario.rivals) return [];
  return [selected, ...entrants.filter((entrant) => entrant !== selected)].map(({ name, colour, scenario }) => {
    const study = page.race.studyOf(colour);
    const stale = { runs: !study.runs.of(scenario), shares: study.cards.value?.scenario !== scenario };
    return { study, look: { label: name, colour: explorerColour(colour) }, stale };
  });
}

/** The explorers of a race that are not selected. */
export const rivalsOf = (page: Playground): ShownExplorer[] => racersOf(page).slice(1);

/** The name and colour of the selected explorer, if there is a race in which to tell it from others. */
export const selectedLook = (page: Playground): ShownExplorer["look"] | undefined => racersOf(page)[0]?.look;

export const chosenLearner = (page: Playground): number => page.view.value.learner ?? 0;

/** The place among other learners of the chosen one, or else of one of its type, or −1. */
export function likeChosen(page: Playground, learners: LearnSpec[]): number {
  const chosen = page.edits.shown.value?.scenario.learners[chosenLearner(page)];
  const same = learners.findIndex((learner) => equal(learner, chosen));
  return same >= 0 || !chosen ? same : learners.findIndex((learner) => typeOf(learner) === typeOf(chosen));
}
