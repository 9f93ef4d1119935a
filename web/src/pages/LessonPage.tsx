import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Lesson } from "protocol";
import { catalog } from "../loader";
import { placeOf, pointsOf } from "../state/notebook";
import type { Playground } from "../state/playground";
import { Go } from "./Header";
import { Checklist, HandIn, questionsOf, useReading, Viewing } from "./Homework";
import { LiveFigure } from "./LiveFigure";
import { Prose } from "./Prose";
import { Asked, Predict, pointsWords } from "./Questions";

interface Props {
  lesson: Lesson;
  /** The address, which may hold a hand-in. */
  fragment: string;
  embedded: boolean;
}

export function LessonPage({ lesson, fragment, embedded }: Props): JSX.Element {
  const next = embedded ? undefined : catalog.lessons[catalog.lessons.indexOf(lesson) + 1];
  const reading = useReading(lesson, fragment);
  const pages = useMemo(() => new Set<Playground>(), []);
  const { notebook, edition } = reading;
  const questions = questionsOf(lesson);
  return (
    <article class="lesson">
      <h2>{lesson.title}</h2>
      <Viewing reading={reading} lesson={lesson} />
      {notebook && questions.length > 0 && <Checklist lesson={lesson} notebook={notebook} />}
      {notebook &&
        lesson.blocks.map((block, i) => {
          const { html, prediction, figure, ask, tests } = block;
          const [own, points] = [{ notebook, place: placeOf(lesson, i) }, pointsOf(block)];
          return (
            <div key={`${lesson.name} ${edition} ${i}`} data-block={i}>
              {points !== undefined && (
                <h3 class="question" tabIndex={-1}>
                  Question {questions.indexOf(i) + 1} <span>{pointsWords(points)}</span>
                </h3>
              )}
              {html && <Prose html={html} />}
              {prediction && <Predict prediction={prediction} {...own} />}
              {ask && <Asked ask={ask} {...own} />}
              {figure && <LiveFigure figure={figure} tests={tests} pages={pages} {...own} />}
            </div>
          );
        })}
      {notebook && questions.length > 0 && <HandIn lesson={lesson} reading={reading} pages={pages} />}
      {next && questions.length === 0 && (
        <p class="prose">
          <Go to={`#lesson=${encodeURIComponent(next.name)}`}>Next: {next.title} →</Go>
        </p>
      )}
    </article>
  );
}
