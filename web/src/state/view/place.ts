// A view names learners and explorers by their places in the scenario. An act may move them, and the view follows.
import type { View } from "protocol";
import type { Work } from "../work/work";

const SWEPT = /^(?:explore|(rivals|learners)\.(\d+))\./i;

/** The sweep of the same learner or rival, wherever that now is. There is none if it is gone. */
function sweepAfter(
  vary: string,
  learner: (place: number) => number,
  explorer: (place: number) => number,
): string | undefined {
  const [, list, index] = vary.match(SWEPT) ?? [];
  if (!list) return vary;
  const ofRival = list.toLowerCase() === "rivals";
  const place = ofRival ? explorer(Number(index) + 1) : learner(Number(index));
  if (place < 0) return undefined;
  return vary.replace(SWEPT, !ofRival ? `learners.${place}.` : place === 0 ? "explore." : `rivals.${place - 1}.`);
}

/** The view of the same learners and explorers after an act. */
export function viewAfter(view: View, old: Work, work: Work): View {
  const learner = (place: number): number => work.colours.indexOf(old.colours[place] ?? -1);
  const explorer = (place: number): number =>
    work.identities.findIndex(({ colour }) => colour === old.identities[place]?.colour);
  const orFirst = (place: number): number | undefined => (place > 0 ? place : undefined);
  const second = learner(Number(view.beside));
  return {
    ...view,
    learner: view.learner === 0 && learner(0) <= 0 ? 0 : orFirst(learner(view.learner ?? 0)),
    beside: view.beside === "explorer" ? view.beside : second < 0 ? undefined : String(second),
    selected: orFirst(explorer(view.selected ?? 0)),
    vary: view.vary && sweepAfter(view.vary, learner, explorer),
  };
}
