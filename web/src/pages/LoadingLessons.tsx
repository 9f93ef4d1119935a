// Finding a lesson by its name, and what stands in its place until the lessons have been downloaded.
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Lesson } from "protocol";
import { lessons, loadLessons } from "../browser";

/** It is undefined until the lessons have been downloaded, and for a name that none has. */
export const lessonNamed = (name?: string): Lesson | undefined => lessons.value?.find((lesson) => lesson.name === name);

/** Downloads the lessons. Give it the lesson's name as its key, so that choosing another tries again. */
export function LoadingLessons(): JSX.Element {
  const [problem, setProblem] = useState<string>();
  useLayoutEffect(() => void loadLessons().catch((error: Error) => setProblem(error.message)), []);
  return problem ? (
    <p class="banner problem" role="alert">
      {problem}
    </p>
  ) : (
    <p class="loading" role="status">
      Loading the lesson…
    </p>
  );
}
