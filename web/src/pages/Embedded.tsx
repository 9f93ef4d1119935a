// The page of an address with `show` or `controls`: one figure, experiment or lesson, with nothing around it.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Lesson } from "protocol";
import { framed } from "../environment";
import type { Playground } from "../state/playground";
import { Figure } from "./Figure";
import { followSeenPart, hostedFragment, isHosted, reportHeight } from "./host";
import { LabFigure, useLab } from "./LabFigure";
import { LessonPage } from "./LessonPage";
import { lessonAt, MissingLesson, Unknown } from "./LoadingLessons";
import { TO_FOOTNOTE } from "./Prose";
import { type Route, routeOf, withOpening } from "./route";

/** The lesson of this site that a link leads to, if it leads to one. */
function linkedLesson({ href, hash }: HTMLAnchorElement): Lesson | undefined {
  const pageOf = (address: string): string => address.replace(/(index\.html)?([?#].*)?$/, "");
  return pageOf(href) === pageOf(location.href) ? lessonAt(routeOf(hash)) : undefined;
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
    const link = (event.target as Element).closest<HTMLAnchorElement>(`.prose a:not(${TO_FOOTNOTE})`);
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
  const [lab, lesson] = [useLab(route), lessonAt(route)];
  useLayoutEffect(() => (framed ? reportHeight(root.current as HTMLElement) : undefined), []);
  useLayoutEffect(() => (framed ? followSeenPart(root.current as HTMLElement) : undefined), []);
  const source = (): Promise<string> | string =>
    isHosted ? hostedFragment(page, route.fragment) : withOpening(route.fragment);
  const named = route.lesson ?? route.lab;
  return (
    <main ref={root} class="embed">
      <h1 class="spoken">Mixwell</h1>
      {route.lesson !== undefined && !lesson && <MissingLesson route={route} />}
      {lesson && <Lessons key={lesson} first={lesson} fragment={route.fragment} />}
      {lab && <LabFigure key={lab} lab={lab} route={route} fitted />}
      {route.lab !== undefined && !lab && <Unknown what="experiment" name={route.lab} />}
      {named === undefined && <Figure key={route.fragment} page={page} source={source} held={held} fitted />}
    </main>
  );
}
