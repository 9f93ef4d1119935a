// Theorem 1's sample sizes, beside what the runs needed.

import type { JSX } from "preact";
import type { Goal } from "protocol";
import { sourceOf } from "../engine/source";
import { Field } from "../ui/Field";
import { compact } from "../ui/format";
import { useAnswer, usePage, useShown, useWantedWork, useWork } from "../ui/hooks";
import { Scripted } from "../ui/Scripted";
import { neededWords } from "./RegretCard";

export function Calculator(): JSX.Element {
  const { edits, engine, rules, study, awake } = usePage();
  const { scenario, solo, analysis } = useShown();
  const [{ goal }, wanted] = [useWork(), useWantedWork().goal];
  const complete = study.runs.of(scenario)?.complete ?? false;
  const answer = useAnswer([solo, goal, complete], awake.value, async (signal) => {
    const options = { bytes: complete ? study.runs.bytes() : undefined, signal };
    return (await engine.call("calculate", { source: sourceOf(solo), goal }, options)).value;
  });
  const { value: calculation, problem } = answer;

  const field = (key: keyof Goal, name: string): JSX.Element => (
    <Field
      name={name}
      whole={key === "rewards"}
      least={rules.leastGoal[key]}
      most={rules.mostGoal[key]}
      value={wanted[key]}
      onChange={(value, gesture) =>
        edits.act({ control: name, gesture }, (work) => ({ ...work, goal: { ...work.goal, [key]: value } }))
      }
    />
  );
  const orNone = (value?: number): string => (value === undefined ? "no bound" : compact(value));
  return (
    <div class="calculator">
      <div class="row">
        {field("epsilon", analysis.kept < analysis.pairs ? "Sub-regret ε" : "Regret ε")}
        {field("delta", "Failure probability δ")}
        {field("rewards", "Reward functions L")}
      </div>
      <table class="wraps" hidden={calculation?.costs.length === 0}>
        <thead>
          <tr>
            <th scope="col">Theorem 1 asks</th>
            <th scope="col" title="Rounds of value iteration">
              ℓ
            </th>
            <th scope="col" title="Samples of each pair in one round">
              m
            </th>
            <th scope="col">samples of each pair</th>
            <th scope="col">× steps to sample each pair once</th>
            <th scope="col">= steps</th>
            <th scope="col" title="The median steps after which sub-regret stayed under ε">
              runs took
            </th>
          </tr>
        </thead>
        <tbody class={answer.stale ? "stale" : undefined}>
          {calculation?.costs.map((cost) => (
            <tr key={cost.name}>
              <th scope="row">{cost.name === "indirect" ? "model-based" : cost.name}</th>
              <td data-heading="ℓ">{compact(cost.sweeps, 6)}</td>
              <td data-heading="m">{compact(cost.samples)}</td>
              <td data-heading="samples of each pair">{compact(cost.calls)}</td>
              <td data-heading="× steps for one of each">{orNone(cost.perCall)}</td>
              <td data-heading="= steps">
                <b>{orNone(cost.steps)}</b>
              </td>
              <td data-heading="runs took">{complete ? neededWords(cost.needed, scenario.runs) : "…"}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class={answer.stale ? "hint stale" : "hint"}>
        {problem ? problem.message : <Scripted text={calculation?.remark ?? ""} />}
      </p>
    </div>
  );
}
