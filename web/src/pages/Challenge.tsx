import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Challenge, Verdict } from "protocol";
import type { Lab } from "../state/lab";
import { figure } from "../ui/format";
import { type Answer, useAnswer, usePage, useRunsAnswer, useShown } from "../ui/hooks";
import { Scripted } from "../ui/Scripted";

const limit = (x: number): string => figure(x).replace(/\.?0+ ×/, " ×");

interface Props {
  challenge: Challenge;
  /** Is given each verdict, and undefined while a figure that has changed waits for its own. */
  onVerdict(solved: boolean | undefined): void;
}

interface JudgedProps extends Props {
  answer: Answer<Verdict[]>;
  /** The settings that are judged. */
  work: unknown;
  /** The figure's results are all in. */
  complete: boolean;
}

/** If the judging fails, the figure itself reports what went wrong. */
function Judged({ challenge, onVerdict, answer, work, complete }: JudgedProps): JSX.Element {
  const { goal, needs, hint } = challenge;
  const verdicts = answer.value;
  const solved = verdicts?.every((verdict) => verdict.met) ?? false;
  const decided = !answer.stale && (complete || verdicts?.every(({ value }) => value !== undefined));
  const judged = useRef(work);
  useLayoutEffect(() => {
    if (decided) onVerdict(solved);
    else if (judged.current !== undefined && judged.current !== work) onVerdict(undefined);
    judged.current = work;
  }, [work, decided, solved]);
  return (
    <div class={solved ? "challenge solved" : "challenge"}>
      <p>
        <b>Challenge.</b> <Scripted text={goal} />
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
                <b>{value === undefined ? "…" : value === null ? "never" : figure(value)}</b>
              </li>
            );
          })}
        </ul>
        <b data-figure="verdict">{solved ? "Solved." : verdicts && "Not yet."}</b>
      </div>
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
  const { needs } = props.challenge;
  const { engine } = usePage();
  const { scenario } = useShown();
  const { answer, complete } = useRunsAnswer([], (source, options) => engine.call("judge", { needs, source }, options));
  return <Judged {...props} answer={answer} work={scenario} complete={complete} />;
}

export function LabChallenge({ lab, ...props }: Props & { lab: Lab }): JSX.Element {
  const { challenge } = props;
  const state = lab.state.value;
  const findings = state === "done" ? lab.result.value?.findings : undefined;
  const answer = useAnswer([lab.work.value, findings], state === "done" || state === "running", async (signal) => {
    return (await lab.engine.call("judge", { needs: challenge.needs, findings }, { signal })).value;
  });
  return <Judged {...props} answer={answer} work={lab.work.value} complete={state === "done"} />;
}
