// The scripts and the paint that no explorer holds any longer. An act that would push one out, as opening an example or
// choosing a starter does, keeps it as a spare, which the editor and the brush offer back.
import type { Board, ExploreSpec, Rules } from "protocol";
import { LEARNING_STARTERS, STARTERS } from "../../editor/starters";
import { cellNamed } from "../../grid/board";
import { equal } from "./equal";
import { explorersOf, textOf } from "./explorers";
import { paintOf } from "./kinds";
import type { Work } from "./work";

export type Paint = NonNullable<ExploreSpec["overrides"]>;

const STARTER_TEXTS: (string | undefined)[] = Object.values({ ...STARTERS, ...LEARNING_STARTERS });

/** Whether a person wrote a script, or at least changed a starter. */
export const isWritten = (source?: string): boolean => Boolean(source?.trim()) && !STARTER_TEXTS.includes(source);

/** Whether a board has every painted state and action. */
export const paintFits = (paint: Paint, board: Board): boolean =>
  Object.entries(paint).every(
    ([state, weights]) =>
      cellNamed(board, state) !== undefined && Object.keys(weights).every((action) => board.actions.includes(action)),
  );

/** Every script and every set of painted cells that the explorers hold, each alone in a spec. */
function heldBy(work: Work, rules: Rules): ExploreSpec[] {
  return explorersOf(work).flatMap((explorer) => {
    const { spec, earlier = [], paint } = explorer;
    const scripts = [{ ...spec, source: textOf(explorer) }, ...earlier]
      .filter(({ source }) => isWritten(source))
      .map(({ source, sliders }) => ({ kind: "script", label: spec.label, source, sliders }));
    const paints = [paintOf(spec, rules), paint].filter((overrides) => Object.keys(overrides ?? {}).length > 0);
    return [...scripts, ...paints.map((overrides) => ({ kind: "uniform", overrides }))];
  });
}

/** The work after an act, with whatever the act pushed out among its spares. */
export function withNothingLost(before: Work, after: Work, rules: Rules): Work {
  const same = (a: ExploreSpec, b: ExploreSpec): boolean => a.source === b.source && equal(a.overrides, b.overrides);
  const held = heldBy(after, rules);
  const spares: ExploreSpec[] = [];
  for (const made of [...before.spares, ...heldBy(before, rules)])
    if (![...held, ...spares].some((other) => same(other, made))) spares.push(made);
  return { ...after, spares };
}
