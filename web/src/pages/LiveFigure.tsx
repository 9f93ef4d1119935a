// A lesson's figure, which keeps what the reader does to it.
import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Figure as LessonFigure, Scenario } from "protocol";
import type { Entry } from "../state/course/entry";
import { Task } from "../state/course/task";
import type { Lab, LabWork } from "../state/lab";
import type { Playground } from "../state/playground";
import { type FigureState, pack, type Saved, unpack } from "../state/storage/saved";
import { asWritten, type Work, withWritten } from "../state/work/work";
import { Teaching } from "../ui/Teaching";
import { ChallengeBox } from "./Challenge";
import { Figure, useOwnPage } from "./Figure";
import { LabFigure, useLab } from "./LabFigure";
import { routeOf } from "./route";

interface Props {
  figure: LessonFigure;
  entry: Entry;
  /** Holds the lesson's figures, so that a hand-in can wait for their last edits. */
  pages?: Set<Playground>;
}

/** A figure's saved history is kept short, since every figure of every lesson shares the browser's storage. */
const ROOM = 100_000;

const packed = (state: FigureState): Saved | undefined =>
  pack(state, ROOM) ?? pack({ ...state, history: { ...state.history, past: [], future: [] } });

function LivePlayground({ figure, entry, pages }: Props): JSX.Element {
  const task = useMemo(() => Task.of(entry.block), []);
  const page = useOwnPage(task);
  useMemo(() => {
    const saved = entry.figureState<Saved>();
    if (saved) page.restore(unpack(saved, page.rules));
  }, []);
  useLayoutEffect(() => entry.follow(page.state, (state) => entry.keepFigure(() => packed(state))), []);
  useLayoutEffect(() => {
    const work = computed(() => page.state.value?.history.present);
    return task && entry.follow(work, (changed) => entry.give(asWritten(changed)));
  }, []);
  useLayoutEffect(() => {
    pages?.add(page);
    return () => void pages?.delete(page);
  }, []);
  // With no saved history that fits the lesson as it now is, the answer alone is taken up.
  const takeUp = (): void => {
    const answer = entry.answer.peek();
    if (!task || answer === undefined) return;
    void page.edits.ask({ control: "page" }, async (work, signal) => {
      const { scenario } = await task.adopt(page.engine, answer, signal);
      return withWritten(work as Work, scenario as Scenario, page.rules);
    });
  };
  return (
    <Figure page={page} source={() => figure.link} onOpened={takeUp}>
      {task?.challenge.kinds?.includes("recorded") && task.allows("explore.recording") && (
        <Teaching>{({ RecordedAnswer }) => <RecordedAnswer />}</Teaching>
      )}
      {task && <ChallengeBox entry={entry} />}
    </Figure>
  );
}

const settingsOf = ({ set }: LabWork): Record<string, number> =>
  Object.fromEntries(set.map((setting) => setting.split("=")).map(([key, value]) => [key, Number(value)]));

function LiveLab({ figure, entry }: Props): JSX.Element {
  const task = useMemo(() => Task.of(entry.block), []);
  const route = routeOf(figure.link);
  const lab = useLab(route, () => entry.figureState()) as Lab; // the lesson was checked when it was built
  useMemo(() => {
    const answer = entry.answer.peek();
    if (task && answer !== undefined) lab.resumed = async () => (await task.adopt(lab.engine, answer)).set;
  }, []);
  useLayoutEffect(() => entry.follow(lab.work, (work) => entry.keepFigure(() => work)), []);
  useLayoutEffect(() => task && entry.follow(lab.work, (work) => entry.give(settingsOf(work))), []);
  return (
    <LabFigure lab={lab} route={route}>
      {task && lab.state.value !== "new" && <ChallengeBox entry={entry} />}
    </LabFigure>
  );
}

export function LiveFigure(props: Props): JSX.Element {
  const Live = routeOf(props.figure.link).lab ? LiveLab : LivePlayground;
  return <Live key={props.entry.edition.value} {...props} />;
}
