import type { JSX } from "preact";
import type { Challenge, Verdict } from "protocol";
import { sourceOf } from "../engine/source";
import type { Lab } from "../state/lab";
import { figure } from "../ui/format";
import { type Answer, useAnswer, usePage, useShown } from "../ui/hooks";
import { Scripted } from "../ui/Scripted";

const limit = (x: number): string => figure(x).replace(/\.?0+ ×/, " ×");

/** If the judging fails, the figure itself reports what went wrong. */
function Judged({ challenge, answer }: { challenge: Challenge; answer: Answer<Verdict[]> }): JSX.Element {
  const { goal, needs, hint } = challenge;
  const verdicts = answer.value;
  const solved = verdicts?.every((verdict) => verdict.met) ?? false;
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
                <b>{value === undefined ? "…" : figure(value)}</b>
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

export function PlaygroundChallenge({ challenge }: { challenge: Challenge }): JSX.Element {
  const { engine, study, awake } = usePage();
  const { scenario } = useShown();
  const complete = study.runs.of(scenario)?.complete ?? false;
  const answer = useAnswer([scenario, complete], awake.value, async (signal) => {
    const options = { bytes: complete ? study.runs.bytes() : undefined, signal };
    return (await engine.call("judge", { needs: challenge.needs, source: sourceOf(scenario) }, options)).value;
  });
  return <Judged challenge={challenge} answer={answer} />;
}

export function LabChallenge({ challenge, lab }: { challenge: Challenge; lab: Lab }): JSX.Element {
  const state = lab.state.value;
  const findings = state === "done" ? lab.result.value?.findings : undefined;
  const answer = useAnswer([lab.work.value, findings], state === "done" || state === "running", async (signal) => {
    return (await lab.engine.call("judge", { needs: challenge.needs, findings }, { signal })).value;
  });
  return <Judged challenge={challenge} answer={answer} />;
}
