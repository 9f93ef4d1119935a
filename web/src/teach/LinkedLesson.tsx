// What the page says of a lesson that is no part of the site.
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Lesson } from "protocol";
import { lessonStore, linkedLessons, notebook } from "../browser";
import { OpenLesson } from "../pages/Contents";
import { Loading } from "../pages/LoadingLessons";
import { type Route, route as shownRoute } from "../pages/route";
import { folderOf } from "../state/course/notebook";
import type { LinkedLesson } from "../state/course/tracks";
import { Problem } from "../ui/Problem";
import { openLinked, unlist } from "./linked";

export function Opening({ route }: { route: Route }): JSX.Element {
  const [problem, setProblem] = useState<string>();
  useLayoutEffect(() => void openLinked(route).catch((error: Error) => setProblem(error.message)), []);
  if (!problem) return <Loading />;
  return (
    <div class="stack unopened">
      <Problem>{`The lesson did not open: ${problem}.`}</Problem>
      {route.embedded && <OpenLesson />}
    </div>
  );
}

/** The answers that this browser holds for a lesson, by the names of their blocks. */
function answersTo(lesson: LinkedLesson): [name: string, answer: unknown][] {
  const folder = `${folderOf(lesson)}/`;
  const keys = lessonStore.keys().filter((key) => key.startsWith(folder) && key.endsWith("/answer"));
  return keys.map((key) => [key.slice(folder.length, -"/answer".length), lessonStore.read(key)]);
}

/** A lesson that is published again is another lesson, so only its reader can bring their answers over. */
function EarlierAnswers({ lesson }: { lesson: Lesson }): JSX.Element | null {
  const begun = notebook.tasks(lesson).some(({ answer }) => answer.value !== undefined);
  const isEarlier = (other: LinkedLesson): boolean =>
    other.name === lesson.name && other.from !== lesson.from && answersTo(other).length > 0;
  const earlier = begun ? undefined : linkedLessons.value.find(isEarlier);
  if (!earlier) return null;
  const copy = (): void => {
    notebook.takeUp(lesson, JSON.stringify({ answers: Object.fromEntries(answersTo(earlier)) }));
    for (const entry of notebook.entries(lesson)) entry.edition.value++;
  };
  return (
    <div class="note row viewing">
      <p>You have answers in another version of this lesson, “{earlier.title}”.</p>
      <button type="button" class="small" onClick={copy}>
        Copy them here
      </button>
    </div>
  );
}

export function Provenance({ lesson }: { lesson: Lesson }): JSX.Element {
  const listed = linkedLessons.value.find(({ from }) => from === lesson.from);
  return (
    <>
      <div class="row provenance">
        <p>
          This lesson came from {listed?.file ? `the file ${listed.file}` : "a link"}, and is no part of this site.{" "}
          {lesson.author
            ? `It names its author as “${lesson.author}”, which nobody has checked.`
            : "It names no author."}
        </p>
        {listed && !shownRoute.value.embedded && (
          <button type="button" class="small" onClick={() => unlist(listed.from)}>
            Remove from the contents
          </button>
        )}
      </div>
      <EarlierAnswers lesson={lesson} />
    </>
  );
}
