import type { JSX } from "preact";
import { Tabs } from "../ui/Choice";
import { Fold } from "../ui/Fold";
import { count, plural } from "../ui/format";
import { usePage } from "../ui/hooks";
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

export function Budget(): JSX.Element {
  return (
    <Setting
      name="Steps"
      label={<Term of="steps">Steps</Term>}
      whole
      disabled={Boolean(useWanted().explore.recording)}
      value={useWanted().budget}
      range={logarithmic(1e3, 1e9, 60)}
      set={(budget) => ({ budget })}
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
  const { runs, budget, sampling, target, timeLimit, explore } = useWanted();
  const steps = `${budget < 1e6 ? count(budget) : typed(budget, true)} ${sampling === "walk" ? "step" : "parallel sample"}`;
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
        <Sampling />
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
