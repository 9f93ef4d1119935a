// Moves into the notebook the work that the first release stored. That kept a block's figure or guess under
// lesson/NAME/PLACE, where PLACE is its index or id:ID, and its answer and pass under /answer and /solved.
import type { Lesson, Rules } from "protocol";
import { type Saved, unpack } from "../storage/saved";
import type { Store } from "../storage/store";
import { asWritten, hasUnfinishedScript } from "../work/work";
import type { Entry } from "./entry";
import { contentOf, type Notebook, nameByContent } from "./notebook";

interface Note<T> {
  /** The content of the block when the note was written. For a pass, the JSON of a list that starts with it. */
  asks: string;
  work?: T;
}

/** A figure's link has && before its controls if its challenge lists what is free. It is still the same figure. */
const tidy = (content?: string): string | undefined => content?.replaceAll("&&", "&");

/** Whether a note is of this block: the block still has that content, or is a prediction that was reworded from it. */
const fits = (asks: string | undefined, { block, name }: Entry): boolean =>
  asks !== undefined && (tidy(asks) === tidy(contentOf(block)) || name === nameByContent(asks));

/** Blocks may have come or gone since, so the place only decides between blocks with the same content. */
function entryFor(entries: Entry[], place: string, asks?: string): Entry | undefined {
  if (place.startsWith("id:")) return entries.find(({ name }) => `id:${name}` === place);
  const atPlace = entries[Number(place)];
  return atPlace && fits(asks, atPlace) ? atPlace : entries.find((entry) => fits(asks, entry));
}

/** Moves the notes of one block, unless its entry already has newer work. */
function move(store: Store, key: string, entries: Entry[], rules: Rules): void {
  const keys = [key, `${key}/answer`, `${key}/solved`];
  const [kept, answer, solved] = keys.map((part) => store.read<Note<unknown>>(part));
  const solvedLink: string | undefined = solved && JSON.parse(solved.asks)[0];
  const entry = entryFor(entries, key.split("/")[2] ?? "", kept?.asks ?? answer?.asks ?? solvedLink);
  if (!entry || entry.answer.peek() !== undefined || entry.figureState() !== undefined) return;
  for (const part of keys) store.write(part, () => undefined);
  if (entry.block.prediction) {
    entry.give(kept?.work);
    return;
  }
  entry.give(answer?.work);
  if (solved?.work === true && fits(solvedLink, entry)) entry.record(entry.subject.peek(), { passed: true }, "");
  if (!kept?.work || !fits(kept.asks, entry)) return;
  entry.keepFigure(() => kept.work);
  const saved = kept.work as Saved;
  const work = entry.block.figure?.challenge && saved.present ? unpack(saved, rules).history.present : undefined;
  if (work && hasUnfinishedScript(work)) entry.give(asWritten(work)); // the first release kept the last script that ran
}

export function moveFormerNotes(notebook: Notebook, lessons: Lesson[], rules: Rules): void {
  const stored = notebook.store.keys();
  for (const lesson of lessons) {
    const ofLesson = stored.filter((key) => key.startsWith(`lesson/${lesson.name}/`));
    for (const key of new Set(ofLesson.map((part) => part.split("/", 3).join("/"))))
      move(notebook.store, key, notebook.entries(lesson), rules);
  }
}
