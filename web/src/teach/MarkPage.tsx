// Takes a homework and a class's hand-ins, and marks them.
import type { ComponentChildren, JSX } from "preact";
import { plural } from "../ui/format";
import { Problem } from "../ui/Problem";
import { drafts, source } from "./draft";
import { Choose, type Dropped, useDrop } from "./dropped";
import { Marks } from "./Marks";
import { give, type Inputs, inputs, marked, marking, refusal } from "./marking";
import { canBeNamed, fileOf, isMarkdown, sourceAmong } from "./source";
import { Progress } from "./work";

async function asLesson(dropped: Dropped[]): Promise<Inputs> {
  const lesson = await sourceAmong(dropped);
  if (!lesson) throw new Error("the homework must be its .md file, which has the answers; a published link has none");
  return { lesson };
}

const asClass = (students: Dropped[]): Inputs => ({ students, column: undefined });

/** A lesson and a class may be dropped together, anywhere. Only on the lesson's own box can a folder be the lesson's. */
async function sorted(dropped: Dropped[], target: Element): Promise<Inputs> {
  const isLoose = ({ path }: Dropped): boolean => !path.includes("/");
  const hasLesson = dropped.some((each) => isLoose(each) && isMarkdown(each));
  if (!hasLesson)
    return target.closest(".homework-file") && dropped.some(isMarkdown) ? asLesson(dropped) : asClass(dropped);
  const ofLesson = dropped.filter((each) => (isLoose(each) && isMarkdown(each)) || canBeNamed(each));
  const rest = dropped.filter((each) => !ofLesson.includes(each));
  return { ...(await asLesson(ofLesson)), ...(rest.length > 0 && asClass(rest)) };
}

function Box(props: {
  title: string;
  class: string;
  given?: string;
  hint: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class={`stack dropbox ${props.class}`} aria-label={props.title}>
      <h2>{props.title}</h2>
      <p>{props.given ? <b>✓ {props.given}</b> : props.hint}</p>
      <div class="row">{props.children}</div>
    </section>
  );
}

function Refused(): JSX.Element | null {
  if (!refusal.value) return null;
  const { path, detail, message } = refusal.value;
  const chooseColumn = (event: SubmitEvent): void => {
    event.preventDefault();
    void give({ column: String(new FormData(event.currentTarget as HTMLFormElement).get("column")).trim() });
  };
  if (path !== "--column") return <Problem>{`Nothing was marked: ${message}.`}</Problem>;
  return (
    <form class="row" onSubmit={chooseColumn}>
      <Problem>{`Several columns could be the one to mark, so ${detail}.`}</Problem>
      <input name="column" aria-label="Column of links" required />
      <button type="submit">Mark that column</button>
    </form>
  );
}

export function MarkPage({ tabs }: { tabs: ComponentChildren }): JSX.Element {
  const { lesson, students } = inputs.value;
  const takeLesson = (dropped: Dropped[]): void => void give(asLesson(dropped));
  const takeClass = (dropped: Dropped[]): void => void give(asClass(dropped));
  const waiting = lesson && students && !marked.value && !refusal.value && !marking.progress.value;
  return (
    <div class="marking" {...useDrop((dropped, target) => void give(dropped.then((all) => sorted(all, target))))}>
      <div class="row tools">{tabs}</div>
      <p>Drop the homework and the class's hand-ins here. They are marked in this browser, and nothing leaves it.</p>
      <div class="dropboxes">
        <Box
          title="The homework"
          class="homework-file"
          given={lesson && fileOf(lesson)}
          hint="Its Markdown file, which has the answers."
        >
          <Choose label="Choose the lesson…" take={takeLesson} />
          <Choose label="Its folder…" folder take={takeLesson} />
          {/points/.test(drafts.value.present.text) && (
            <button type="button" onClick={() => give({ lesson: source.peek() })}>
              Use my draft, {fileOf(drafts.value.present)}
            </button>
          )}
        </Box>
        <Box
          title="The class"
          class="class-file"
          given={students && (students.length === 1 ? students[0]?.path : plural(students.length, "file"))}
          hint="A CSV file, a workbook, a zip or a folder, as your course platform exports it."
        >
          <Choose label="Choose the class's file…" take={takeClass} />
          <Choose label="A folder…" folder take={takeClass} />
        </Box>
      </div>
      <Progress of={marking} />
      <Refused />
      {waiting && (
        <div class="row">
          <p role="status">The marking was cancelled.</p>
          <button type="button" onClick={() => give({})}>
            Start again
          </button>
        </div>
      )}
      {marked.value && <Marks key={marked.value} marked={marked.value} />}
    </div>
  );
}
