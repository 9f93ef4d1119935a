// What a lesson with points gains: a checklist, and handing in.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Lesson } from "protocol";
import { notebook as ownNotebook, withEngine } from "../browser";
import { save } from "../dialogs/files";
import { LONGEST_LINK } from "../dialogs/ShareDialog";
import { problemOf } from "../engine/errors";
import { addressOf, framed } from "../environment";
import { catalog } from "../loader";
import { finishTyping } from "../state/acts/typing";
import type { Entry } from "../state/course/entry";
import { type Notebook, pointsOf } from "../state/course/notebook";
import type { Playground } from "../state/playground";
import { Copyable, Dialog } from "../ui/Dialog";
import { useFilePicker } from "../ui/FilePicker";
import { plural } from "../ui/format";
import { problemWords } from "./Challenge";
import { pointsWords } from "./Questions";
import type { Reading } from "./Reading";

/** The entries of the blocks that have points. */
export const questionsOf = (lesson: Lesson, notebook: Notebook): Entry[] =>
  notebook.entries(lesson).filter(({ block }) => pointsOf(block) !== undefined);

type Status = { state: "done" | "undone" | "unchecked"; words: string };

function statusOf({ answer, block, verdict }: Entry): Status {
  if (answer.value === undefined) return { state: "undone", words: "not begun" };
  if (!block.figure) return { state: "done", words: "answered" };
  if (!verdict) return { state: "unchecked", words: "not checked yet" };
  if (!verdict.passed)
    return { state: "undone", words: verdict.points ? `begun, for ${pointsWords(verdict.points)} so far` : "begun" };
  return { state: "done", words: block.tests ? "meets the goal; hidden tests to come" : "solved" };
}

/** The title of the dialog with the link to the work, while that is open. */
const linking = signal<"Hand in" | "Keep your work">();

const showLink = (title: typeof linking.value) => (): void => {
  linking.value = title;
};

const closeLink = showLink(undefined);

export const HandInButton = (): JSX.Element => (
  <button type="button" class="primary" onClick={showLink("Hand in")}>
    Hand in
  </button>
);

function WhereItLasts(): JSX.Element {
  const { lasts } = ownNotebook.store;
  if (lasts && !framed) return <>This browser saves your work as you go. Hand it in at the end.</>;
  return (
    <>
      {lasts
        ? "Your work is saved only inside this page. The homework's own address may not see it, and some browsers erase it when they quit."
        : "This browser can't save your work here, so it is lost when you leave."}{" "}
      <button type="button" class="small" onClick={showLink("Keep your work")}>
        Get a link that keeps it
      </button>
    </>
  );
}

export function Checklist({ lesson, notebook }: { lesson: Lesson; notebook: Notebook }): JSX.Element {
  const questions = questionsOf(lesson, notebook);
  const points = questions.map(({ block }) => pointsOf(block) ?? 0);
  const total = Number(points.reduce((sum, next) => sum + next).toFixed(6));
  const goTo = ({ currentTarget }: MouseEvent, index: number): void => {
    const target = (currentTarget as Element).closest(".lesson")?.querySelectorAll<HTMLElement>("h3.question")[index];
    target?.focus({ preventScroll: true });
    target?.scrollIntoView();
  };
  return (
    <nav class="checklist" aria-label="Checklist">
      <p>
        <b>
          {plural(questions.length, "question")}, {pointsWords(total)}.
        </b>{" "}
        {notebook === ownNotebook && <WhereItLasts />}
      </p>
      <ol>
        {questions.map(statusOf).map(({ state, words }, i) => (
          <li key={i} class={state === "done" ? "met" : undefined}>
            <button type="button" onClick={(event) => goTo(event, i)}>
              {state === "done" ? "✓" : "○"} Question {i + 1}
            </button>
            <span>{pointsWords(points[i] ?? 0)}</span>
            <span>{words}</span>
          </li>
        ))}
      </ol>
    </nav>
  );
}

/** Says which questions would get no points, and which are still being judged. */
function Outstanding({ questions }: { questions: Entry[] }): JSX.Element {
  const numbers = (state: Status["state"]): string =>
    questions.flatMap((entry, i) => (statusOf(entry).state === state ? [i + 1] : [])).join(", ");
  const [undone, unchecked] = [numbers("undone"), numbers("unchecked")];
  const problems = questions.flatMap(({ answer, verdict }, i) =>
    answer.value !== undefined && verdict?.problem ? [` Question ${i + 1}: ${problemWords(verdict)}`] : [],
  );
  return (
    <>
      {undone && (
        <p class="note">
          Not yet done: question {undone}.{problems}
        </p>
      )}
      {unchecked && <p class="note">Not checked yet: question {unchecked}. The link holds those answers too.</p>}
    </>
  );
}

interface HandInProps {
  lesson: Lesson;
  reading: Reading;
  pages: Set<Playground>;
}

async function linkTo(lesson: Lesson, notebook: Notebook, pages: Set<Playground>): Promise<string> {
  finishTyping();
  await Promise.all([...pages].filter((page) => page.edits.shown.peek()).map((page) => page.edits.settled()));
  const params = { lesson: lesson.name, from: lesson.from, work: notebook.handIn(lesson), view: {} };
  return addressOf(`#${(await withEngine((engine) => engine.call("link", params))).value}`);
}

function LinkDialog({ title, lesson, reading, pages }: HandInProps & { title: string }): JSX.Element {
  const notebook = reading.notebook as Notebook;
  const [{ link, problem }, setMade] = useState<{ link?: string; problem?: string }>({});
  const questions = questionsOf(lesson, notebook);
  // Another tab can change an answer while the dialog is open.
  const editions = questions.map(({ edition }) => edition.value).join();
  useEffect(() => {
    let current = true;
    setMade({});
    linkTo(lesson, notebook, pages).then(
      (made) => current && setMade({ link: made }),
      (error) => current && setMade({ problem: problemOf(error).message }),
    );
    return () => {
      current = false;
    };
  }, [notebook, editions]);
  const fits = link !== undefined && link.length <= LONGEST_LINK;
  const saveFile = (): void => save(new Blob([`${link}\n`], { type: "text/plain" }), lesson.name, "hand-in.txt");
  return (
    <Dialog title={title} onClose={closeLink}>
      {link === undefined ? (
        <p class={problem && "problem"}>{problem ?? "Gathering your answers…"}</p>
      ) : (
        <>
          <p>
            {fits
              ? "This link holds all your answers as they are now."
              : "Your work is too long for a link, so save it as a file."}{" "}
            {title === "Hand in" ? (
              <>
                <b>Nothing has been sent:</b> give it to your instructor.
              </>
            ) : (
              "Open it, and press “Go on from it” to work there."
            )}
          </p>
          {title === "Hand in" && <Outstanding questions={questions} />}
          {fits && <Copyable name="Link" text={link} atOnce={title === "Hand in"} />}
          <div class="row">
            <button type="button" onClick={saveFile}>
              Save as a file
            </button>
            {fits && framed && (
              <a href={link} target="_blank" rel="noopener">
                Open it in a tab of its own ↗
              </a>
            )}
          </div>
        </>
      )}
    </Dialog>
  );
}

export function HandIn(props: HandInProps): JSX.Element {
  useEffect(() => closeLink, []);
  const [pickFile, picker] = useFilePicker(async (file, input) => {
    props.reading.open((await file.slice(0, catalog.rules.maxBytes + 1).text()).trim() || "#");
    input.closest(".lesson")?.scrollIntoView();
  });
  return (
    <div class="row hand-in">
      <HandInButton />
      <button type="button" onClick={pickFile}>
        Open a hand-in…
      </button>
      {picker}
      {linking.value && <LinkDialog title={linking.value} {...props} />}
    </div>
  );
}
