// A challenge's goal, and the verdict on its answer as it stands.
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Challenge, Need, Reading, Verdict } from "protocol";
import type { Entry } from "../state/course/entry";
import { plural, readable } from "../ui/format";
import { useLasting } from "../ui/hooks";
import { Scripted } from "../ui/Scripted";
import { pointsWords } from "./Questions";

/** During a drag each verdict comes a moment after its answer. One stays, dimmed, for this long, so nothing flickers. */
const LAG_MS = 250;

const limit = (x: number): string => readable(x).replace(/\.?0+ ×/, " ×");

/** The editor has the whole of a script's mistake. */
export const problemWords = ({ problem, line }: Verdict): string | undefined =>
  line ? `The script has a mistake at line ${line}.` : problem && `${problem[0]?.toUpperCase()}${problem.slice(1)}.`;

function NeedItem({ need, reading }: { need: Need; reading?: Reading }): JSX.Element {
  const { label = "", above, below, rule, points } = need;
  const limits = [above !== undefined && `above ${limit(above)}`, below !== undefined && `below ${limit(below)}`];
  const value = reading?.value;
  const now = value === undefined ? "none" : value === null ? "never" : readable(value);
  return (
    <li class={reading?.met ? "met" : undefined}>
      {reading?.met ? "✓" : "○"} <Scripted text={label} />
      {!rule && ` ${limits.filter(Boolean).join(" and ")}`}
      {points && ` (${pointsWords(points)})`}
      {reading?.why && `: ${reading.why}`}
      {reading && !rule && (
        <>
          : now <b>{now}</b>
        </>
      )}
    </li>
  );
}

export function ChallengeBox({ entry }: { entry: Entry }): JSX.Element {
  const { figure: { challenge } = {}, tests = 0 } = entry.block;
  const { goal, needs, hint, points } = challenge as Challenge;
  useLayoutEffect(() => {
    entry.onShow.value = true;
  }, []);
  const latest = entry.latest.value;
  const overdue = useLasting(!entry.verdict, LAG_MS, latest);
  const verdict = entry.verdict ?? (overdue || !latest?.release ? undefined : latest.verdict);
  const trouble = entry.trouble.value?.subject === entry.subject.value ? entry.trouble.value : undefined;
  const success = tests ? "It meets the goal here." : "Solved.";
  const retry = (): void => {
    entry.trouble.value = undefined;
  };
  return (
    <div class={verdict?.passed ? "challenge solved" : "challenge"}>
      <p>
        {points === undefined && <b>Challenge. </b>}
        <Scripted text={goal} />
      </p>
      <div role="status" class={verdict && !entry.verdict ? "stale" : undefined} aria-busy={!entry.verdict && !trouble}>
        <ul>
          {needs.map((need, i) => (
            <NeedItem key={i} need={need} reading={verdict?.readings?.[i]} />
          ))}
        </ul>
        <b data-figure="verdict">{verdict ? (verdict.passed ? success : "Not yet.") : "Not checked yet."}</b>{" "}
        {verdict && problemWords(verdict)}
      </div>
      {trouble && (
        <p class="problem">
          {trouble.message}{" "}
          <button type="button" class="small" onClick={retry}>
            Check again
          </button>
        </p>
      )}
      {tests > 0 && (
        <p class="hint">
          This question also has {plural(tests, "hidden test")}. For the points, your answer must meet the same goal
          there, with settings that you can't see.
        </p>
      )}
      {hint && !verdict?.passed && (
        <details>
          <summary>Hint</summary>
          {hint}
        </details>
      )}
    </div>
  );
}
