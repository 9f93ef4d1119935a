// The page of an address with `show` or `controls`: one figure, experiment or lesson, with nothing around it.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Lesson } from "protocol";
import { lessons } from "../browser";
import { framed } from "../environment";
import type { Playground } from "../state/playground";
import { Unknown } from "./Contents";
import { Figure } from "./Figure";
import { followSeenPart, hostedFragment, isHosted, reportHeight } from "./host";
import { LabFigure, useLab } from "./LabFigure";
import { LessonPage } from "./LessonPage";
import { LoadingLessons, lessonNamed } from "./LoadingLessons";
import { type Route, routeOf, withOpening } from "./route";

/** The lesson of this site that a link leads to, if it leads to one. */
function linkedLesson({ href, hash }: HTMLAnchorElement): Lesson | undefined {
  const pageOf = (address: string): string => address.replace(/(index\.html)?([?#].*)?$/, "");
  return pageOf(href) === pageOf(location.href) ? lessonNamed(routeOf(hash).lesson) : undefined;
}

/**
 * A link to another lesson opens it here, with a way back, since an embed adds nothing to the browser's history.
 * Any other link opens a new tab, so that the frame never turns into a whole site.
 */
function Lessons({ first, fragment }: { first: Lesson; fragment: string }): JSX.Element {
  const [trail, setTrail] = useState([first]);
  const box = useRef<HTMLDivElement>(null);
  const [lesson = first, previous] = trail;
  const turnTo = (next: Lesson[]): void => {
    setTrail(next);
    box.current?.focus({ preventScroll: true });
    box.current?.scrollIntoView();
  };
  const follow = (event: MouseEvent): void => {
    const link = (event.target as Element).closest<HTMLAnchorElement>(".prose a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const linked = linkedLesson(link);
    if (!linked) {
      link.target = "_blank";
      return;
    }
    event.preventDefault();
    turnTo([linked, ...trail]);
  };
  return (
    <div ref={box} class="embedded-lesson" tabIndex={-1} onClickCapture={follow}>
      {previous && (
        <button type="button" class="small back" onClick={() => turnTo(trail.slice(1))}>
          ← Back to: {previous.title}
        </button>
      )}
      <LessonPage key={lesson} lesson={lesson} fragment={lesson === first ? fragment : "#"} embedded />
    </div>
  );
}

interface Props {
  page: Playground;
  route: Route;
  /** Keeps the figure awake even off screen. */
  held: boolean;
}

export function Embedded({ page, route, held }: Props): JSX.Element {
  const root = useRef<HTMLElement>(null);
  const [lab, lesson] = [useLab(route), lessonNamed(route.lesson)];
  useLayoutEffect(() => (framed ? reportHeight(root.current as HTMLElement) : undefined), []);
  useLayoutEffect(() => (framed ? followSeenPart(root.current as HTMLElement) : undefined), []);
  const source = (): Promise<string> | string =>
    isHosted ? hostedFragment(page, route.fragment) : withOpening(route.fragment);
  const named = route.lesson ?? route.lab;
  const loading = route.lesson !== undefined && !lessons.value;
  return (
    <main ref={root} class="embed">
      <h1 class="spoken">Mixwell</h1>
      {loading && <LoadingLessons key={route.lesson} />}
      {lesson && <Lessons key={lesson} first={lesson} fragment={route.fragment} />}
      {lab && <LabFigure key={lab} lab={lab} route={route} fitted />}
      {!loading && !lesson && !lab && named !== undefined && <Unknown what="lesson or experiment" name={named} />}
      {named === undefined && <Figure key={route.fragment} page={page} source={source} held={held} fitted />}
    </main>
  );
}
