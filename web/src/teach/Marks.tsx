// A class's marks: how each question went, a row for each student, and the files for a course platform.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { HomeworkMark, Roster, Tally } from "protocol";
import { save } from "../dialogs/files";
import { pointsWords } from "../pages/Questions";
import { plural, rounded } from "../ui/format";
import { Scroller } from "../ui/Panel";
import { Problem } from "../ui/Problem";
import { useTeachingEngine } from "./engine";
import type { Marked } from "./marking";
import { StudentWork } from "./StudentWork";

const FORMATS = [
  ["csv", "a spreadsheet", "marks.csv"],
  ["moodle", "Moodle", "moodle.csv"],
  ["canvas", "Canvas", "canvas.csv"],
] as const;

function Downloads({ tally }: { tally: Tally }): JSX.Element {
  const engine = useTeachingEngine();
  const [outcome, setOutcome] = useState<{ assumed?: string[]; problem?: string }>({});
  const write = async (format: string, name: string): Promise<void> => {
    try {
      const { value, bytes } = await engine.call("marks", { class: tally.class, format });
      save(new Blob([bytes], { type: "text/csv" }), tally.class.title, name);
      setOutcome({ assumed: value });
    } catch (error) {
      setOutcome({ problem: `Nothing was saved: ${(error as Error).message}.` });
    }
  };
  return (
    <>
      <div class="row">
        {FORMATS.map(([format, title, name]) => (
          <button key={format} type="button" class="primary" onClick={() => write(format, name)}>
            Marks for {title}
          </button>
        ))}
      </div>
      <Problem>{outcome.problem}</Problem>
      <Remarks all={outcome.assumed} />
    </>
  );
}

const Remarks = ({ all = [] }: { all?: string[] }): JSX.Element | null =>
  all.length > 0 ? (
    <p class="note" role="status">
      {all.join(" ")}
    </p>
  ) : null;

function Questions({ tally }: { tally: Tally }): JSX.Element {
  return (
    <Scroller name="Success rates" class="rates">
      <table>
        <thead>
          <tr>
            <th>Question</th>
            <th>Points</th>
            <th>Mean</th>
            <th colSpan={2}>Full marks</th>
          </tr>
        </thead>
        <tbody>
          {tally.class.tasks.map(({ id, points, written }, task) => {
            const { full = 0, of = 0, mean = 0 } = tally.success[task] ?? {};
            return (
              <tr key={id}>
                <th scope="row">{id}</th>
                <td>{points}</td>
                <td>{!written && of > 0 && rounded(mean, 3)}</td>
                <td>{!written && <meter aria-label={`Full marks in ${id}`} value={full} max={of || 1} />}</td>
                <td class="words">
                  {full} of {of}
                  {written ? " wrote an answer" : of > 0 && ` (${Math.round((100 * full) / of)}%)`}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </Scroller>
  );
}

/** The columns that say who a student is. The files have them all. */
function namingColumns({ header = [] }: Roster): number[] {
  const matching = (pattern: RegExp): number[] => header.flatMap((heading, i) => (pattern.test(heading) ? [i] : []));
  const names = matching(/name$|^student$|^nom/i);
  return [...names, ...matching(/mail|^attempt$/i), ...(names.length > 0 ? [] : matching(/./))]
    .filter((column, i, all) => all.indexOf(column) === i)
    .slice(0, 3);
}

const cellOf = ({ points, unmarked, text }: HomeworkMark, written?: boolean): string | number =>
  unmarked ? "?" : written ? (text ? "written" : "") : points;

export function Marks({ marked }: { marked: Marked }): JSX.Element {
  const { tally } = marked;
  const { title, tasks, roster, handIns } = tally.class;
  const [open, setOpen] = useState<number>();
  const columns = namingColumns(roster);
  const nameOf = (student: number): string => {
    const { cells = [], place = "" } = roster.students[student] ?? {};
    return (
      columns
        .map((column) =>
          /^attempt$/i.test(roster.header?.[column] ?? "") ? `attempt ${cells[column]}` : cells[column],
        )
        .filter(Boolean)
        .join(", ") || place
    );
  };
  return (
    <>
      <h2>{title}</h2>
      <p role="status">
        {plural(handIns.length, "row")}, {handIns.filter(({ link }) => link).length} with a hand-in. The homework has{" "}
        {pointsWords(tally.points)}.
      </p>
      <Remarks all={[...(roster.assumed ?? []), ...(tally.warnings ?? [])]} />
      <Downloads tally={tally} />
      <Questions tally={tally} />
      <Scroller name="Marks" class="marks">
        <table>
          <thead>
            <tr>
              <th>Student</th>
              <th>Total</th>
              {tasks.map(({ id }) => (
                <th key={id}>{id}</th>
              ))}
              <th class="words">Notes</th>
            </tr>
          </thead>
          <tbody>
            {handIns.map(({ link, marks }, student) => (
              <tr key={student}>
                <th scope="row">
                  {link ? (
                    <button type="button" title="Open this work" onClick={() => setOpen(student)}>
                      {nameOf(student)}
                    </button>
                  ) : (
                    nameOf(student)
                  )}
                </th>
                <td>
                  <b>{link ? (tally.results[student]?.total ?? "?") : "–"}</b>
                </td>
                {marks.map((mark, task) => (
                  <td key={task}>{link && cellOf(mark, tasks[task]?.written)}</td>
                ))}
                <td class="words">{tally.results[student]?.notes?.join(". ")}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      {open !== undefined && (
        <StudentWork marked={marked} student={open} name={nameOf(open)} onClose={() => setOpen(undefined)} />
      )}
    </>
  );
}
