// The lessons under the headings of the contents. The tracks themselves are declared in core/course/lesson/tracks.go.
import type { LessonTitle, Track } from "protocol";

/** A lesson that this browser has opened from a link. */
export interface LinkedLesson extends LessonTitle {
  from: string;
  /** The name of the file that held the link, if one did. */
  file?: string;
}

export interface Series {
  title: string;
  about?: string;
  lessons: (LessonTitle & { from?: string })[];
}

/** A series for each track, and a last one for an instructor's lessons if there are any. */
export function seriesOf(lessons: LessonTitle[], tracks: Track[]): Series[] {
  const standard = tracks.map(({ title, about, lessons: names }) => ({
    title,
    about,
    lessons: names.flatMap((name) => lessons.find((lesson) => lesson.name === name) ?? []),
  }));
  const added = lessons.filter(({ name }) => !tracks.some((track) => track.lessons.includes(name)));
  return [...standard, { title: "More lessons", lessons: added }].filter((series) => series.lessons.length > 0);
}

export interface Turn {
  to: LessonTitle;
  words: string;
}

/** The links at the foot of a lesson. The last lesson of a series leads on to the next series, by its title. */
export function turnsFrom(lesson: LessonTitle, all: Series[]): Turn[] {
  const isIt = ({ name }: LessonTitle): boolean => name === lesson.name;
  const at = all.findIndex(({ lessons }) => lessons.some(isIt));
  const [lessons, following] = [all[at]?.lessons ?? [], all[at + 1]];
  const place = lessons.findIndex(isIt);
  const [previous, next] = [lessons[place - 1], lessons[place + 1]];
  const turns: Turn[] = previous ? [{ to: previous, words: `← Previous: ${previous.title}` }] : [];
  if (next) turns.push({ to: next, words: `Next: ${next.title} →` });
  else if (following?.lessons[0]) turns.push({ to: following.lessons[0], words: `Next track: ${following.title} →` });
  return turns;
}
