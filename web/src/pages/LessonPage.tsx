import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Lesson, Figure as LessonFigure, Prediction } from "protocol";
import { lessonStore, notebook } from "../browser";
import { catalog, runScript } from "../loader";
import type { Lab, LabWork } from "../state/lab";
import { Note, type Place } from "../state/notebook";
import { type FigureState, pack, type Saved, unpack } from "../state/saved";
import { LabChallenge, PlaygroundChallenge } from "./Challenge";
import { Figure, useOwnPage } from "./Figure";
import { Go } from "./Header";
import { LabFigure, useLab } from "./LabFigure";
import { routeOf } from "./route";

/** HTML that the lesson reader made from Markdown. */
function Prose({ html, inline }: { html: string; inline?: boolean }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const formulas = box.current?.querySelectorAll<HTMLElement>(".math") ?? [];
    const typeset = (): void => {
      for (const formula of formulas) {
        (window as unknown as { mixwellTypeset(span: HTMLElement): void }).mixwellTypeset(formula);
        if (formula.scrollWidth > formula.clientWidth && formula.matches(".display")) formula.tabIndex = 0;
      }
    };
    if (formulas.length > 0) runScript("math.js").then(typeset, () => {}); // the TeX stays readable
  }, [html]);
  return <div ref={box} class={inline ? "prose inline" : "prose"} dangerouslySetInnerHTML={{ __html: html }} />;
}

const useNote = <T,>(place: Place, asks: string): Note<T> =>
  useMemo(() => new Note<T>(lessonStore, ...place, asks), []);

function Predict({ prediction, place }: { prediction: Prediction; place: Place }): JSX.Element {
  const { question, options, answer, why } = prediction;
  const guess = notebook.guess(place, prediction);
  const mark = (i: number): string => (guess === undefined ? "" : i === answer ? "✓" : i === guess ? "✗" : "");
  return (
    <div class="predict">
      <b>Predict</b>
      <Prose html={question} />
      {options.map((option, i) => (
        <button
          key={option}
          type="button"
          aria-pressed={guess === i}
          onClick={() => notebook.answer(place, prediction, i)}
        >
          <Prose html={option} inline />
          <b>{mark(i)}</b>
        </button>
      ))}
      <div role="status">
        {guess !== undefined && (
          <>
            <b>{guess === answer ? "Right." : "Not quite."}</b>
            <Prose html={why} />
          </>
        )}
      </div>
    </div>
  );
}

interface LiveProps {
  figure: LessonFigure;
  place: Place;
}

/** A figure's saved history is kept short, since every figure of every lesson shares the browser's storage. */
const ROOM = 100_000;

function LivePlayground({ figure, place }: LiveProps): JSX.Element {
  const { link, challenge } = figure;
  const note = useNote<Saved>(place, link);
  const page = useOwnPage();
  useMemo(() => {
    const saved = note.read();
    if (saved) page.restore(unpack(saved));
  }, []);
  const alone = (state: FigureState): FigureState => ({
    ...state,
    history: { ...state.history, past: [], future: [] },
  });
  useEffect(() => note.follow(page.state, (state) => pack(state, ROOM) ?? pack(alone(state))), []);
  return (
    <Figure page={page} source={() => link}>
      {challenge && (
        <PlaygroundChallenge challenge={challenge} onVerdict={(solved) => notebook.judge(place, figure, solved)} />
      )}
    </Figure>
  );
}

function LiveLab({ figure, place }: LiveProps): JSX.Element {
  const { link, challenge } = figure;
  const note = useNote<LabWork>(place, link);
  const route = routeOf(link);
  const lab = useLab(route, () => note.read()) as Lab; // the lesson was checked when it was built
  useEffect(() => note.follow(lab.work, (work) => work), []);
  return (
    <LabFigure lab={lab} route={route}>
      {challenge && (
        <LabChallenge challenge={challenge} lab={lab} onVerdict={(solved) => notebook.judge(place, figure, solved)} />
      )}
    </LabFigure>
  );
}

const Live = (props: LiveProps): JSX.Element =>
  routeOf(props.figure.link).lab ? <LiveLab {...props} /> : <LivePlayground {...props} />;

export function LessonPage({ lesson, embedded }: { lesson: Lesson; embedded: boolean }): JSX.Element {
  const next = embedded ? undefined : catalog.lessons[catalog.lessons.indexOf(lesson) + 1];
  return (
    <article class="lesson">
      <h2>{lesson.title}</h2>
      {lesson.blocks.map(({ html, prediction, figure }, i) => (
        <div key={`${lesson.name} ${i}`}>
          {html && <Prose html={html} />}
          {prediction && <Predict prediction={prediction} place={[lesson.name, i]} />}
          {figure && <Live figure={figure} place={[lesson.name, i]} />}
        </div>
      ))}
      {next && (
        <p class="prose">
          <Go to={`#lesson=${encodeURIComponent(next.name)}`}>Next: {next.title} →</Go>
        </p>
      )}
    </article>
  );
}
