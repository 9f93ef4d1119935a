import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Lesson } from "protocol";
import { Engine } from "../engine/engine";
import { catalog } from "../loader";
import type { Entry } from "../state/course/entry";
import { judgeAnswers } from "../state/course/judging";
import { isHomework, type Notebook, pointsOf } from "../state/course/notebook";
import { seriesOf, turnsFrom } from "../state/course/tracks";
import type { Playground } from "../state/playground";
import { useOnScreen } from "../ui/hooks";
import { Teaching } from "../ui/Teaching";
import { WorksAhead } from "./ahead";
import { Go } from "./Header";
import { Checklist, HandIn, questionsOf } from "./Homework";
import { LiveFigure } from "./LiveFigure";
import { Prose } from "./Prose";
import { Asked, Predict, pointsWords } from "./Questions";
import { useReading, Viewing } from "./Reading";
import { fragmentOf } from "./route";

interface BlocksProps {
  lesson: Lesson;
  notebook: Notebook;
  pages?: Set<Playground>;
  /** Gives what stands under a block, by its place. */
  under?(entry: Entry, place: number): ComponentChildren;
}

/** While a block shows another tab's work, this tab saves nothing of it. These handlers end that at the first touch. */
function takingOver(entry: Entry): Record<string, () => void> {
  const take = (): void => {
    entry.mirrors = false;
  };
  return { onPointerDownCapture: take, onClickCapture: take, onKeyDownCapture: take, onInputCapture: take };
}

export function Blocks({ lesson, notebook, pages, under }: BlocksProps): JSX.Element {
  const [entries, questions] = [notebook.entries(lesson), questionsOf(lesson, notebook)];
  useEffect(() => judgeAnswers(new Engine(1), entries), [entries]);
  return (
    <>
      {entries.map((entry, i) => {
        const { html, prediction, figure, ask } = entry.block;
        const points = pointsOf(entry.block);
        return (
          <div key={figure ? entry : entry.name} data-block={i} {...takingOver(entry)}>
            {points !== undefined && (
              <h3 class="question" tabIndex={-1}>
                Question {questions.indexOf(entry) + 1} <span>{pointsWords(points)}</span>
              </h3>
            )}
            {html && <Prose html={html} />}
            {prediction && <Predict prediction={prediction} entry={entry} />}
            {ask && <Asked ask={ask} entry={entry} />}
            {figure && <LiveFigure figure={figure} entry={entry} pages={pages} />}
            {under?.(entry, i)}
          </div>
        );
      })}
    </>
  );
}

interface Props {
  lesson: Lesson;
  /** The address, which may hold a hand-in. */
  fragment: string;
  embedded: boolean;
}

export function LessonPage({ lesson, fragment, embedded }: Props): JSX.Element {
  const reading = useReading(lesson, fragment);
  const pages = useMemo(() => new Set<Playground>(), []);
  const [onScreen, setOnScreen] = useState(false);
  const article = useOnScreen<HTMLElement>(setOnScreen);
  const { notebook, edition } = reading;
  const marked = isHomework(lesson);
  return (
    <article ref={article} class="lesson">
      <h2>{lesson.title}</h2>
      {lesson.from && <Teaching>{({ Provenance }) => <Provenance lesson={lesson} />}</Teaching>}
      <Viewing reading={reading} lesson={lesson} />
      {notebook && marked && <Checklist lesson={lesson} notebook={notebook} />}
      <WorksAhead.Provider value={onScreen}>
        {notebook && <Blocks key={`${lesson.name} ${edition}`} lesson={lesson} notebook={notebook} pages={pages} />}
      </WorksAhead.Provider>
      {notebook && marked && <HandIn lesson={lesson} reading={reading} pages={pages} />}
      {!embedded && !marked && !lesson.from && (
        <p class="prose turns">
          {turnsFrom(lesson, seriesOf(catalog.lessons, catalog.rules.tracks)).map(({ to, words }) => (
            <Go key={to.name} to={fragmentOf(to)}>
              {words}
            </Go>
          ))}
        </p>
      )}
    </article>
  );
}
