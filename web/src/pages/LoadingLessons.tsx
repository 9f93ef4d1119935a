// Finding the lesson that an address names, and what stands in its place until then.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Lesson } from "protocol";
import { lessons, loadLessons } from "../browser";
import { Teaching } from "../ui/Teaching";
import type { Route } from "./route";

/** It is undefined until the lessons have been downloaded, and for a name that none has. */
export const lessonNamed = (name?: string): Lesson | undefined => lessons.value?.find((lesson) => lesson.name === name);

/** The lessons that have been opened from links, by their ID and by what the link holds. */
export const openedLessons = signal(new Map<string, Lesson>());

export const keyOfPublished = ({ from, fragment }: Route): string =>
  from || (fragment.match(/[#&]published=([^&]*)/i)?.[1] ?? "");

export const lessonAt = (route: Route): Lesson | undefined =>
  route.from === undefined ? lessonNamed(route.lesson) : openedLessons.value.get(keyOfPublished(route));

export function Unknown({ what, name }: { what: string; name?: string }): JSX.Element {
  return (
    <p class="banner problem" role="alert">
      There is no {what} named “{name}”.
    </p>
  );
}

export const Loading = (): JSX.Element => (
  <p class="loading" role="status">
    Loading the lesson…
  </p>
);

function Downloading(): JSX.Element {
  const [problem, setProblem] = useState<string>();
  useLayoutEffect(() => void loadLessons().catch((error: Error) => setProblem(error.message)), []);
  return problem ? (
    <p class="banner problem" role="alert">
      {problem}
    </p>
  ) : (
    <Loading />
  );
}

/** Fetches the lesson for which `lessonAt` gives nothing, or says why it can't. Each new address tries again. */
export function MissingLesson({ route }: { route: Route }): JSX.Element {
  if (route.from !== undefined)
    return <Teaching>{({ Opening }) => <Opening key={route.fragment} route={route} />}</Teaching>;
  return lessons.value ? <Unknown what="lesson" name={route.lesson} /> : <Downloading key={route.lesson} />;
}
