import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Lab } from "../state/lab";
import type { Results } from "../state/runs";
import type { Standing, Task } from "../state/task";
import { figure, plural } from "../ui/format";
import { type Answer, useAnswer, usePage, useShown } from "../ui/hooks";
import { Scripted } from "../ui/Scripted";

const limit = (x: number): string => figure(x).replace(/\.?0+ ×/, " ×");

interface Props {
  task: Task;
  /** How many hidden tests it has. */
  tests?: number;
  /** Is given each verdict, and undefined while a figure that has changed waits for its own. */
  onVerdict(solved: boolean | undefined): void;
}

interface JudgedProps extends Props {
  answer: Answer<Standing>;
  /** The settings that are judged. */
  work: unknown;
  /** The figure's results are all in. */
  complete: boolean;
}

function Judged({ task, tests, onVerdict, answer, work, complete }: JudgedProps): JSX.Element {
  const { goal, needs, hint } = task.challenge;
  const { verdicts, barred } = answer.value ?? {};
  const solved = !barred && (verdicts?.every((verdict) => verdict.met) ?? false);
  const decided = !answer.stale && (complete || verdicts?.every(({ value }) => value !== undefined));
  // A figure that has yet to be measured has not failed.
  const failed = (verdicts && decided) || barred || verdicts?.some(({ met, value }) => !met && value !== undefined);
  const success = tests ? "It meets the goal here." : "Solved.";
  const judged = useRef(work);
  useLayoutEffect(() => {
    if (decided) onVerdict(solved);
    else if (judged.current !== undefined && judged.current !== work) onVerdict(undefined);
    judged.current = work;
  }, [work, decided, solved]);
  return (
    <div class={solved ? "challenge solved" : "challenge"}>
      <p>
        {task.challenge.points === undefined && <b>Challenge. </b>}
        <Scripted text={goal} />
      </p>
      <div role="status" class={answer.stale && verdicts ? "stale" : undefined}>
        <ul>
          {needs.map(({ label, above, below }, i) => {
            const { met, value } = verdicts?.[i] ?? {};
            const limits = [
              above !== undefined && `above ${limit(above)}`,
              below !== undefined && `below ${limit(below)}`,
            ];
            return (
              <li key={i} class={met ? "met" : undefined}>
                {met ? "✓" : "○"} <Scripted text={label ?? ""} /> {limits.filter(Boolean).join(" and ")}: now{" "}
                <b>
                  {value === undefined
                    ? complete && !answer.stale
                      ? "none"
                      : "…"
                    : value === null
                      ? "never"
                      : figure(value)}
                </b>
              </li>
            );
          })}
        </ul>
        <b data-figure="verdict">{solved ? success : failed && "Not yet."}</b>
        {barred && ` Choose another explorer: ${barred}.`}
      </div>
      {answer.problem && (
        <p class="problem" role="alert">
          {answer.problem.message}
        </p>
      )}
      {Boolean(tests) && (
        <p class="hint">
          This question also has {plural(tests ?? 0, "hidden test")}. For the points, your answer must meet the same
          goal there, with settings that you can't see.
        </p>
      )}
      {hint && !solved && (
        <details>
          <summary>Hint</summary>
          {hint}
        </details>
      )}
    </div>
  );
}

export function PlaygroundChallenge(props: Props): JSX.Element {
  const { race, measurer, awake } = usePage();
  const { scenario } = useShown();
  const { complete } = race;
  const answer = useAnswer([scenario, complete], awake.value, (signal) => {
    for (const { runs } of complete ? race.studies.peek() : [])
      measurer.remember(runs.results.peek() as Results, runs.bytes());
    return props.task.judge(measurer, scenario, complete, signal);
  });
  return <Judged {...props} answer={answer} work={scenario} complete={complete} />;
}

export function LabChallenge({ lab, ...props }: Props & { lab: Lab }): JSX.Element {
  const { needs } = props.task.challenge;
  const state = lab.state.value;
  const findings = state === "done" ? lab.result.value?.findings : undefined;
  const answer = useAnswer([lab.work.value, findings], state === "done" || state === "running", async (signal) => {
    return { verdicts: (await lab.engine.call("judge", { needs, findings }, { signal })).value };
  });
  return <Judged {...props} answer={answer} work={lab.work.value} complete={state === "done"} />;
}
