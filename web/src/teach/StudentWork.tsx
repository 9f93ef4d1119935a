// One student's answers in the lesson, each with its mark.
import type { JSX } from "preact";
import { Blocks } from "../pages/LessonPage";
import { pointsWords } from "../pages/Questions";
import { notebookOf } from "../pages/Reading";
import type { Entry } from "../state/course/entry";
import { Dialog } from "../ui/Dialog";
import { useAnswer } from "../ui/hooks";
import { Problem } from "../ui/Problem";
import type { Marked } from "./marking";

interface Props {
  marked: Marked;
  student: number;
  name: string;
  onClose(): void;
}

export function StudentWork({ marked: { lesson, tally }, student, name, onClose }: Props): JSX.Element {
  const { link = "", marks = [] } = tally.class.handIns[student] ?? {};
  const { value: notebook, problem } = useAnswer([link], true, () => notebookOf(lesson.shown, link, true));
  const under = (entry: Entry): JSX.Element | null => {
    const task = tally.class.tasks.findIndex(({ id }) => id === entry.name);
    const [mark, { points = 0, written } = {}] = [marks[task], tally.class.tasks[task]];
    if (!mark || written) return null;
    return (
      <p class={`finding ${mark.points === points && !mark.unmarked ? "met" : "note"}`}>
        {!mark.unmarked && <b>{`${mark.points} of ${pointsWords(points)}, as it was handed in. `}</b>}
        {mark.notes?.join(", and ")}
      </p>
    );
  };
  return (
    <Dialog title={`The work of ${name}`} wide onClose={onClose}>
      <Problem>{problem?.message}</Problem>
      <p class="hint">
        {notebook ? "You can try its figures. That changes no mark, and is not saved." : "Opening the hand-in…"}
      </p>
      <article class="lesson">{notebook && <Blocks lesson={lesson.shown} notebook={notebook} under={under} />}</article>
    </Dialog>
  );
}
