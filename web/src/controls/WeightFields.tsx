import type { JSX } from "preact";
import type { ExploreSpec } from "protocol";
import { paintOf } from "../state/work/kinds";
import { actionLabel } from "../ui/format";
import { usePage, useShown } from "../ui/hooks";
import { logarithmic } from "../ui/range";
import { Setting } from "../ui/Setting";
import { useSubject } from "./subject";

const MOST_SLIDERS = 16;

/** A slider for each action. Moving one turns any fixed policy into Action weights. */
export function WeightFields(): JSX.Element {
  const { rules } = usePage();
  const { spec, suffix, edit } = useSubject();
  const actions = useShown().analysis.board.actions;
  const weightsOf = ({ weights }: ExploreSpec): Record<string, number> =>
    Object.fromEntries(
      actions.map((name) => [name, !weights ? 1 : Object.hasOwn(weights, name) ? (weights[name] ?? 0) : 0]),
    );
  const weights = weightsOf(spec);
  if (actions.length > MOST_SLIDERS)
    return (
      <p class="hint">
        There are {actions.length} actions, too many for sliders. Weigh them in a script, or by Edit as text.
      </p>
    );
  return (
    <>
      {actions.map((action) => (
        <Setting
          key={action}
          name={`Weight of ${action}${suffix}`}
          label={actionLabel(action)}
          narrow
          value={weights[action]}
          range={logarithmic(0.1, 10, 80, true)}
          set={(weight, scenario) =>
            edit(scenario, (old) => ({
              kind: "weights",
              label: old.label === rules.bestLabel ? undefined : old.label,
              weights: { ...weightsOf(old), [action]: weight },
              overrides: paintOf(old, rules),
            }))
          }
        />
      ))}
    </>
  );
}
