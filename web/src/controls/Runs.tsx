import type { JSX } from "preact";
import { Tabs } from "../ui/Choice";
import { Fold } from "../ui/Fold";
import { count, plural } from "../ui/format";
import { usePage, useShown } from "../ui/hooks";
import { linear, logarithmic } from "../ui/range";
import { Refused, Setting, useWanted } from "../ui/Setting";
import { Term } from "../ui/Term";
import { typed } from "../ui/typedNumber";

export function Sampling(): JSX.Element {
  const { edits } = usePage();
  const options = [
    ["walk", "Trajectory"],
    ["parallel", "Parallel sampling"],
  ] as const;
  return (
    <>
      <Tabs
        name="Sampling"
        options={options}
        value={useWanted().sampling}
        onChange={(sampling) => edits.change("sampling", () => ({ sampling }))}
      />
      <Refused control="sampling" />
    </>
  );
}

/** The episodes that a budget gets when its unit changes to them. */
const USUAL_EPISODES = 500;

function Unit(): JSX.Element {
  const { edits } = usePage();
  const { firstRun } = useShown().analysis;
  const options = [
    ["steps", "Count steps"],
    ["episodes", "Count episodes"],
  ] as const;
  const choose = (unit: string): void =>
    edits.change("unit", (now) => {
      if (unit === (now.unit ?? "steps")) return {};
      return unit === "steps"
        ? { unit: undefined, budget: Math.max(1000, firstRun) }
        : { unit, budget: USUAL_EPISODES };
    });
  return (
    <>
      <Tabs name="Unit of the budget" options={options} value={useWanted().unit ?? "steps"} onChange={choose} />
      <Refused control="unit" />
    </>
  );
}

export function Budget(): JSX.Element {
  const { budget, unit, explore } = useWanted();
  const name = unit ? "Episodes" : "Steps";
  return (
    <Setting
      name={name}
      label={<Term of={unit ? "episode" : "steps"}>{name}</Term>}
      whole
      disabled={Boolean(explore.recording)}
      value={budget}
      range={unit ? logarithmic(1, 1e5, 50) : logarithmic(1e3, 1e9, 60)}
      set={(next) => ({ budget: next })}
    />
  );
}

export function RunCount(): JSX.Element {
  return (
    <Setting
      name="Runs"
      label={<Term of="runs">Runs</Term>}
      whole
      disabled={Boolean(useWanted().explore.recording)}
      value={useWanted().runs}
      range={linear(0, 40, 40)}
      set={(runs) => ({ runs })}
    />
  );
}

export function Seed(): JSX.Element {
  return (
    <Setting
      name="Seed"
      label={<Term of="seed">Seed</Term>}
      whole
      value={useWanted().seed}
      range={linear(0, 50, 50)}
      set={(seed) => ({ seed })}
    />
  );
}

export function TimeLimit(): JSX.Element {
  return (
    <Setting
      name="Time limit"
      label={<Term of="timeLimit">Time limit</Term>}
      whole
      value={useWanted().timeLimit}
      range={logarithmic(1, usePage().rules.maxTimeLimit, 40)}
      set={(timeLimit) => ({ timeLimit: timeLimit || undefined })}
      unset={{ means: "none", set: () => ({ timeLimit: undefined }) }}
    />
  );
}

export function RunsPanel(): JSX.Element {
  const { runs, budget, sampling, target, timeLimit, explore, unit } = useWanted();
  const steps = `${budget < 1e6 ? count(budget) : typed(budget, true)} ${unit ? "episode" : sampling === "walk" ? "step" : "parallel sample"}`;
  return (
    <Fold
      id="runs"
      name="Runs"
      class="controls"
      summary={`${plural(runs, "run")} of ${steps}${budget > 1 ? "s" : ""}${timeLimit ? `; time limit ${count(timeLimit)}` : ""}`}
    >
      {explore.recording ? (
        <p class="hint">The recording sets the steps and the runs. The seed and the time limit are for its rivals.</p>
      ) : (
        <>
          <Sampling />
          <Unit />
        </>
      )}
      <Budget />
      <RunCount />
      <Seed />
      <TimeLimit />
      <Setting
        name="Target regret"
        label={<Term of="target">Target</Term>}
        value={target}
        range={logarithmic(0.001, 1, 60)}
        set={(next) => ({ target: next })}
        unset={{ means: "none", set: () => ({ target: undefined }) }}
      />
    </Fold>
  );
}
