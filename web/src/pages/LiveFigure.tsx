// A lesson's figure, which keeps what the reader does to it.
import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Figure as LessonFigure, Scenario } from "protocol";
import type { Lab, LabWork } from "../state/lab";
import { Note } from "../state/notebook";
import type { Playground } from "../state/playground";
import { type FigureState, pack, type Saved, unpack } from "../state/saved";
import { Task } from "../state/task";
import { withScenario } from "../state/work";
import { LabChallenge, PlaygroundChallenge } from "./Challenge";
import { Figure, useOwnPage } from "./Figure";
import { LabFigure, useLab } from "./LabFigure";
import type { BlockProps } from "./Questions";
import { routeOf } from "./route";

interface Props extends BlockProps {
  figure: LessonFigure;
  /** How many hidden tests it has. */
  tests?: number;
  /** Holds the lesson's figures, so that a hand-in can wait for their last edits. */
  pages: Set<Playground>;
}

/** A figure's saved history is kept short, since every figure of every lesson shares the browser's storage. */
const ROOM = 100_000;

const useNote = <T,>({ notebook, place, figure }: Props): Note<T> =>
  useMemo(() => new Note<T>(notebook.store, ...place, figure.link), []);

const useTask = ({ link, challenge }: LessonFigure): Task | undefined =>
  useMemo(() => challenge && new Task(link, challenge), []);

function LivePlayground(props: Props): JSX.Element {
  const { figure, place, notebook, tests, pages } = props;
  const [note, task] = [useNote<Saved>(props), useTask(figure)];
  const page = useOwnPage(task);
  useMemo(() => {
    const saved = note.read();
    if (saved) page.restore(unpack(saved, page.rules));
  }, []);
  const alone = (state: FigureState): FigureState => ({
    ...state,
    history: { ...state.history, past: [], future: [] },
  });
  useEffect(() => note.follow(page.state, (state) => pack(state, ROOM) ?? pack(alone(state))), []);
  useEffect(() => {
    const scenario = computed(() => page.state.value?.history.present.scenario);
    return task && notebook.answerNote(place, { figure }).follow(scenario, (own) => own);
  }, []);
  useEffect(() => {
    pages.add(page);
    return () => void pages.delete(page);
  }, []);
  // With no saved history that fits the lesson as it now is, the answer alone is taken up.
  const takeUp = (): void => {
    const answer = task && notebook.given(place, { figure });
    if (!task || answer === undefined) return;
    void page.edits.ask({ control: "page" }, async (work, signal) => {
      const { scenario } = await task.adopt(page.engine, answer, signal);
      return withScenario(work as NonNullable<typeof work>, scenario as Scenario, page.rules);
    });
  };
  return (
    <Figure page={page} source={() => figure.link} onOpened={takeUp}>
      {task && (
        <PlaygroundChallenge task={task} tests={tests} onVerdict={(solved) => notebook.judge(place, figure, solved)} />
      )}
    </Figure>
  );
}

const settingsOf = ({ set }: LabWork): Record<string, number> =>
  Object.fromEntries(set.map((setting) => setting.split("=")).map(([key, value]) => [key, Number(value)]));

function LiveLab(props: Props): JSX.Element {
  const { figure, place, notebook, tests } = props;
  const [note, task] = [useNote<LabWork>(props), useTask(figure)];
  const route = routeOf(figure.link);
  const lab = useLab(route, () => note.read()) as Lab; // the lesson was checked when it was built
  useMemo(() => {
    const answer = task && notebook.given(place, { figure });
    if (task && answer !== undefined) lab.resumed = async () => (await task.adopt(lab.engine, answer)).set;
  }, []);
  useEffect(() => note.follow(lab.work, (work) => work), []);
  useEffect(() => task && notebook.answerNote(place, { figure }).follow(lab.work, settingsOf), []);
  return (
    <LabFigure lab={lab} route={route}>
      {task && (
        <LabChallenge
          task={task}
          tests={tests}
          lab={lab}
          onVerdict={(solved) => notebook.judge(place, figure, solved)}
        />
      )}
    </LabFigure>
  );
}

export const LiveFigure = (props: Props): JSX.Element =>
  routeOf(props.figure.link).lab ? <LiveLab {...props} /> : <LivePlayground {...props} />;
