import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Lesson } from "protocol";
import { linkedLessons, notebook } from "../browser";
import { catalog, isSingleFile } from "../loader";
import { type Series, seriesOf } from "../state/course/tracks";
import { useFilePicker } from "../ui/FilePicker";
import { useLasting } from "../ui/hooks";
import { Problem } from "../ui/Problem";
import { loadTeaching } from "../ui/Teaching";
import { Go } from "./Header";
import { lessonNamed, openedLessons } from "./LoadingLessons";
import { fragmentOf } from "./route";

interface Props {
  kind: "lesson" | "lab";
  current?: string;
  children: ComponentChildren;
}

/** The count waits this long for the verdict on a changed answer, so that it holds still during a drag. */
const LAG_MS = 500;

/** A tick for a lesson that is done, and a count for one that is begun. */
function Mark({ lesson }: { lesson?: Lesson }): JSX.Element | null {
  const entries = lesson ? notebook.tasks(lesson) : [];
  const checking = entries.some((entry) => entry.onShow.value && !entry.verdict);
  const lasted = useLasting(checking, LAG_MS);
  const counted = useRef<number>(undefined);
  if (!checking || lasted || counted.current === undefined) counted.current = entries.filter(({ done }) => done).length;
  const [done, tasks] = [counted.current, entries.length];
  if (done === 0) return null;
  const words = done === tasks ? "Done" : `Begun: ${done} of ${tasks} tasks done`;
  return (
    <span class={done === tasks ? "mark done" : "mark"} role="img" aria-label={words} title={words}>
      {done === tasks ? "✓" : `${done}/${tasks}`}
    </span>
  );
}

function Lessons({ current }: { current?: string }): JSX.Element {
  const fromLinks: Series[] =
    linkedLessons.value.length > 0 ? [{ title: "From links", lessons: linkedLessons.value }] : [];
  return (
    <>
      {[...fromLinks, ...seriesOf(catalog.lessons, catalog.rules.tracks)].map(({ title, about, lessons }) => (
        <div key={title}>
          <h2>{title}</h2>
          {about && <p class="hint">{about}</p>}
          <ol aria-label={title}>
            {lessons.map((lesson) => (
              <li key={lesson.from ?? lesson.name}>
                <Go to={fragmentOf(lesson)} current={(lesson.from ?? lesson.name) === current}>
                  {lesson.title}
                </Go>
                <Mark lesson={lesson.from ? openedLessons.value.get(lesson.from) : lessonNamed(lesson.name)} />
              </li>
            ))}
          </ol>
        </div>
      ))}
      <div class="stack beyond">
        <OpenLesson />
        <p>
          For instructors: <Go to="#teach=write">Write a lesson</Go> · <Go to="#teach=mark">Mark a class</Go>
        </p>
      </div>
    </>
  );
}

/** Opens a lesson that was published as a file. */
export function OpenLesson(): JSX.Element {
  const [problem, setProblem] = useState<string>();
  const [pickFile, picker] = useFilePicker((file) =>
    loadTeaching()
      .then(({ openLessonFile }) => openLessonFile(file))
      .then(
        () => setProblem(undefined),
        (error: Error) => setProblem(`${file.name} did not open: ${error.message}`),
      ),
  );
  return (
    <div class="row">
      <button type="button" class="small" onClick={pickFile}>
        Open a lesson's file…
      </button>
      {picker}
      <Problem>{problem}</Problem>
    </div>
  );
}

function Experiments({ current }: { current?: string }): JSX.Element {
  return (
    <ol>
      {catalog.experiments.map(({ name, title }) => (
        <li key={name}>
          <Go to={`#lab=${encodeURIComponent(name)}`} entry={{ lab: true }} current={name === current}>
            {title}
          </Go>
        </li>
      ))}
    </ol>
  );
}

/** A lesson or an experiment, beside the list of them all. */
export function WithContents({ kind, current, children }: Props): JSX.Element {
  return (
    <div class="reader">
      <nav class="contents" aria-label={kind === "lesson" ? "Lessons" : "Experiments"}>
        {kind === "lesson" ? <Lessons current={current} /> : <Experiments current={current} />}
        {!isSingleFile && (
          <p class="hint">
            <a href="notes/index.html">A sample chapter</a> · <a href="licences.txt">Licences</a>
          </p>
        )}
      </nav>
      {children}
    </div>
  );
}
