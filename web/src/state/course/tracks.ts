// The lessons under the headings of the contents. The tracks themselves are declared in core/course/lesson/tracks.go.
import type { Lesson, Track } from "protocol";

export interface Series {
  title: string;
  about?: string;
  lessons: Lesson[];
}

/** A series for each track, and a last one for an instructor's lessons if there are any. */
export function seriesOf(lessons: Lesson[], tracks: Track[]): Series[] {
  const standard = tracks.map(({ title, about, lessons: names }) => ({
    title,
    about,
    lessons: names.flatMap((name) => lessons.find((lesson) => lesson.name === name) ?? []),
  }));
  const added = lessons.filter(({ name }) => !tracks.some((track) => track.lessons.includes(name)));
  return [...standard, { title: "More lessons", lessons: added }].filter((series) => series.lessons.length > 0);
}

export interface Turn {
  to: Lesson;
  words: string;
}

/** The links at the foot of a lesson. The last lesson of a series leads on to the next series, by its title. */
export function turnsFrom(lesson: Lesson, all: Series[]): Turn[] {
  const at = all.findIndex(({ lessons }) => lessons.includes(lesson));
  const [lessons, following] = [all[at]?.lessons ?? [], all[at + 1]];
  const place = lessons.indexOf(lesson);
  const [previous, next] = [lessons[place - 1], lessons[place + 1]];
  const turns: Turn[] = previous ? [{ to: previous, words: `← Previous: ${previous.title}` }] : [];
  if (next) turns.push({ to: next, words: `Next: ${next.title} →` });
  else if (following?.lessons[0]) turns.push({ to: following.lessons[0], words: `Next track: ${following.title} →` });
  return turns;
}
