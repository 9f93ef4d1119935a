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

/**
 * A block with points is named by its ID. Any other is named by its content, so that it keeps its work when blocks
 * come and go around it. Those names start with @, as no ID does.
 */
function namesOf(blocks: Block[]): string[] {
  const seen = new Map<string, number>();
  return blocks.map((block) => {
    const { id } = block.ask ?? block.figure?.challenge ?? {};
    if (id !== undefined && pointsOf(block) !== undefined) return id;
    const content = JSON.stringify([contentOf(block), Boolean(block.figure?.challenge)]);
    seen.set(content, (seen.get(content) ?? 0) + 1);
    return `@${digest(content + seen.get(content))}`;
  });
}

const takesAnswer = ({ block }: Entry): boolean => Boolean(block.prediction ?? block.ask ?? block.figure?.challenge);

export class Notebook {
  private readonly lessons = new Map<Lesson, Entry[]>();

  /** `release` is the version of Mixwell. */
  constructor(
    readonly store: Store,
    private readonly release: string,
  ) {}

  /** One for each block. */
  entries(lesson: Lesson): Entry[] {
    const entries =
      this.lessons.get(lesson) ??
      namesOf(lesson.blocks).map(
        (name, i) => new Entry(this.store, `work/${lesson.name}`, name, lesson.blocks[i] as Block, this.release),
      );
    this.lessons.set(lesson, entries);
    return entries;
  }

  /** The entries of the predictions, the asks and the challenges. */
  tasks(lesson: Lesson): Entry[] {
    return this.entries(lesson).filter(takesAnswer);
  }

  /** Takes note that another tab has written a key of the store, or with none that it may have written any. */
  hear(key?: string): void {
    for (const entry of [...this.lessons.values()].flat()) entry.hear(key);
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
      entry.give(typeof answer === (entry.block.figure ? "object" : "number") ? (answer ?? undefined) : undefined);
      if (entry.block.figure) entry.keepFigure(() => undefined);
    }
  }
}
