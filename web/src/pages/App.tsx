// Chooses the page for the address.
import type { ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Lesson } from "protocol";
import { tabStore } from "../browser";
import { framed } from "../environment";
import { isHomework } from "../state/course/notebook";
import type { Playground } from "../state/playground";
import type { Address } from "../state/storage/address";
import { PageContext, useOnScreen } from "../ui/hooks";
import { loadTeaching, Teaching } from "../ui/Teaching";
import { WithContents } from "./Contents";
import { Embedded } from "./Embedded";
import type { Embeddable } from "./Header";
import { Header, type Places, Sharing } from "./Header";
import { HandInButton } from "./Homework";
import { describeLab, LabPage, useKeptLab } from "./LabPage";
import { LessonPage } from "./LessonPage";
import { lessonAt, MissingLesson, Unknown } from "./LoadingLessons";
import { PlaygroundActions } from "./PlaygroundActions";
import { PlaygroundPage } from "./PlaygroundPage";
import { route as currentRoute, fragmentOf, type Route } from "./route";

interface Props {
  whole: Playground;
  /** An embed's figure has a history of its own, and is not saved. */
  embedded: Playground;
  address: Address;
  /** Above 0 while the API needs the playground awake. */
  holds: ReadonlySignal<number>;
}

const describeLesson = async ({ name, title, from }: Lesson): Promise<Embeddable> => ({
  title,
  fragment: from ? (await loadTeaching()).linkOf(from) : fragmentOf({ name }),
  panels: [],
  controls: [],
  initial: { show: ["lesson"], controls: [] },
  height: 800,
});

function Whole({ whole: page, address, route, holds }: Props & { route: Route }): JSX.Element {
  const [onScreen, setOnScreen] = useState(!framed);
  const main = useOnScreen<HTMLElement>(setOnScreen);
  const [lab, lesson] = [useKeptLab(route), lessonAt(route)];
  const section =
    route.lesson !== undefined
      ? "lessons"
      : route.lab !== undefined
        ? "experiments"
        : route.teach !== undefined
          ? "teaching"
          : "playground";
  const held = holds.value > 0;
  const scenario = page.work.value?.scenario;
  const visible = section === "playground" && onScreen;
  useLayoutEffect(() => {
    page.awake.value = visible || held;
  }, [visible, held]);
  useLayoutEffect(
    () => () => {
      page.awake.value = false;
    },
    [],
  );
  // Each arrival is taken once, when the playground is first on screen after it.
  const arrived = useRef<Route | undefined>(undefined);
  useLayoutEffect(() => {
    if (!visible || arrived.current === route) return;
    arrived.current = route;
    if (!held) void address.arrive(route.fragment, route.entry);
  }, [visible, route]);
  useLayoutEffect(() => void scrollTo(0, 0), [route.lesson, route.lab, route.teach]);
  const left = tabStore.read<Places>("places");
  const places = { lessonAt: lesson ? fragmentOf(lesson) : left?.lessonAt, lab: lab?.experiment.name ?? left?.lab };
  useLayoutEffect(() => tabStore.write("places", () => places), [places.lessonAt, places.lab]);
  const title = section === "playground" ? scenario?.title : (lesson ?? lab?.experiment)?.title;
  useEffect(() => {
    document.title = title ? `${title} · Mixwell` : "Mixwell";
  }, [title]);
  return (
    <PageContext.Provider value={page}>
      <Header section={section} address={address} places={places}>
        {section === "playground" && <PlaygroundActions />}
        {lesson && (
          <Sharing describe={() => describeLesson(lesson)} onError={page.report}>
            {isHomework(lesson) && <HandInButton />}
          </Sharing>
        )}
        {lab && <Sharing describe={() => describeLab(lab)} onError={page.report} />}
      </Header>
      <main ref={main} class={`${section}-page`}>
        {section === "playground" && <PlaygroundPage />}
        {section === "lessons" && (
          <WithContents kind="lesson" current={lesson?.from ?? (route.from === undefined ? route.lesson : undefined)}>
            {lesson ? (
              <LessonPage key={lesson} lesson={lesson} fragment={route.fragment} embedded={false} />
            ) : (
              <MissingLesson route={route} />
            )}
          </WithContents>
        )}
        {section === "teaching" && <Teaching>{({ TeachingPage }) => <TeachingPage name={route.teach} />}</Teaching>}
        {section === "experiments" && (
          <WithContents kind="lab" current={route.lab}>
            {lab ? (
              <LabPage lab={lab} route={route} playgroundScenario={scenario} />
            ) : (
              <Unknown what="experiment" name={route.lab} />
            )}
          </WithContents>
        )}
      </main>
    </PageContext.Provider>
  );
}

export function App(props: Props): JSX.Element {
  const route = currentRoute.value;
  if (route.embedded) return <Embedded page={props.embedded} route={route} held={props.holds.value > 0} />;
  return <Whole {...props} route={route} />;
}
