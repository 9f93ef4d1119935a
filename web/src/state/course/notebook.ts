// A student's work in the lessons, which outlives a reload, a closed tab and an edit of the lesson.
import type { Block, Lesson } from "protocol";
import type { Store } from "../storage/store";
import { digest } from "./digest";
import { Entry } from "./entry";

export const pointsOf = ({ ask, figure }: Block): number | undefined => ask?.points ?? figure?.challenge?.points;

export const isHomework = ({ blocks }: Lesson): boolean => blocks.some((block) => pointsOf(block) !== undefined);

/** What a prediction asks, or a figure opens on. */
export const contentOf = ({ prediction, figure }: Block): string | undefined =>
  prediction ? [prediction.question, ...prediction.options].join() : figure?.link;

/** `copy` counts, from 1, the blocks of a lesson that have the same content. */
export const nameByContent = (content: string | undefined, isChallenge = false, copy = 1): string =>
  `@${digest(JSON.stringify([content, isChallenge]) + copy)}`;

/**
 * The names under which the blocks' work is stored. A block with an ID is named by it, and so keeps its work when it is
 * reworded. Any other is named by its content, and keeps its work when blocks come and go around it. The name of a
 * block without points starts with @, as no ID does.
 *
 * The ID of a standard prediction from the first release is the name that its first wording had by content. So an
 * answer to that wording is found with no table of old wordings.
 */
function namesOf(blocks: Block[]): string[] {
  const seen = new Map<string, number>();
  return blocks.map((block) => {
    const { id } = block.ask ?? block.figure?.challenge ?? {};
    if (id !== undefined && pointsOf(block) !== undefined) return id;
    if (block.prediction?.id) return `@${block.prediction.id}`;
    const [content, isChallenge] = [contentOf(block), Boolean(block.figure?.challenge)];
    const first = nameByContent(content, isChallenge);
    seen.set(first, (seen.get(first) ?? 0) + 1);
    return nameByContent(content, isChallenge, seen.get(first));
  });
}

const takesAnswer = ({ block }: Entry): boolean => Boolean(block.prediction ?? block.ask ?? block.figure?.challenge);

/** A lesson from a link can take any name, so its work is kept by its ID. */
export const folderOf = ({ name, from }: { name: string; from?: string }): string =>
  from ? `linked/${from}` : `work/${name}`;

export class Notebook {
  /** By the lesson's folder in the store. */
  private readonly lessons = new Map<string, { lesson: Lesson; entries: Entry[] }>();

  /** `release` is the version of Mixwell. */
  constructor(
    readonly store: Store,
    private readonly release: string,
  ) {}

  /** The lesson's entries, one for each block. While a lesson is being written, a block that has not changed keeps its entry. */
  entries(lesson: Lesson): Entry[] {
    const folder = folderOf(lesson);
    const known = this.lessons.get(folder);
    if (known?.lesson === lesson) return known.entries;
    const entries = namesOf(lesson.blocks).map((name, i) => {
      const [block, earlier] = [lesson.blocks[i] as Block, known?.entries.find((entry) => entry.name === name)];
      const same = earlier && JSON.stringify(earlier.block) === JSON.stringify(block);
      return same ? earlier : new Entry(this.store, folder, name, block, this.release);
    });
    this.lessons.set(folder, { lesson, entries });
    return entries;
  }

  /** The entries of the predictions, the asks and the challenges. */
  tasks(lesson: Lesson): Entry[] {
    return this.entries(lesson).filter(takesAnswer);
  }

  /** Called when another tab has written this key of the store. With no key, it may have written any. */
  hear(key?: string): void {
    for (const entry of [...this.lessons.values()].flatMap(({ entries }) => entries)) entry.hear(key);
  }

  /** The JSON of a hand-in. */
  handIn(lesson: Lesson): string {
    const answers = this.tasks(lesson).map(({ name, answer }) => [name, answer.peek()]);
    return JSON.stringify({ version: 1, answers: Object.fromEntries(answers) });
  }

  /** Puts a hand-in's answers in the place of all the work in its lesson. */
  takeUp(lesson: Lesson, handIn: string): void {
    const answers = new Map(Object.entries(JSON.parse(handIn).answers ?? {}));
    for (const [place, entry] of this.entries(lesson).entries()) {
      if (!takesAnswer(entry)) continue;
      // The first release named a block without points by its place.
      const byPlace = entry.name.startsWith("@") ? answers.get(`@${place}`) : undefined;
      const answer = answers.get(entry.name) ?? byPlace;
      const type = entry.block.figure ? "object" : entry.block.ask?.text ? "string" : "number";
      entry.give(typeof answer === type ? (answer ?? undefined) : undefined);
      if (entry.block.figure) entry.keepFigure(() => undefined);
    }
  }
}
