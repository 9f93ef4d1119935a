// What the controls of an explorer do. With no colour given, each acts on the first explorer, which starts orange.
import { explorersOf, withExplorer, withoutExplorer, withSpec, withText } from "../../src/state/work/explorers";
import { freshRival, lastKind, withKind, withRival, withScript } from "../../src/state/work/menu";
import { RULES } from "./fake.mjs";

const ORANGE = RULES.explorerColours[0];

export const act = (page, make) => page.edits.act({ control: "page" }, make);
export const explorerOf = (page, colour = ORANGE) => explorersOf(page.work.value).find((one) => one.colour === colour);

export function choose(page, entry, colour = ORANGE) {
  const { board } = page.edits.shown.value.analysis;
  return act(page, (work) => withKind(work, colour, entry, RULES, board));
}

/** Presses Learning agent, or Fixed policy. */
export const turn = (page, learning, colour = ORANGE) =>
  choose(page, lastKind(explorerOf(page, colour), learning, RULES), colour);

export const write = (page, text, colour = ORANGE) =>
  act(page, (work) => withExplorer(work, colour, (old) => (old.spec.source ? withText(old, text) : old)));

export const change = (page, fields, colour = ORANGE) =>
  act(page, (work) => withExplorer(work, colour, (old) => withSpec(old, { ...old.spec, ...fields }, RULES)));

export const takeScript = (page, script, colour = ORANGE) =>
  act(page, (work) => withScript(work, colour, script, RULES));

/** Gives the new rival's colour. */
export async function add(page, entry) {
  await act(page, (work) => withRival(work, freshRival(entry, RULES, page.edits.shown.value.analysis.board), RULES));
  return page.work.value.identities.at(-1).colour;
}

export const remove = (page, colour) => act(page, (work) => withoutExplorer(work, colour));
