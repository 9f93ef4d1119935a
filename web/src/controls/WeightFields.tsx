import type { JSX } from "preact";
import type { ExploreSpec } from "protocol";
import { paintOf } from "../state/work";
import { actionLabel } from "../ui/format";
import { usePage, useShown } from "../ui/hooks";
import { logarithmic } from "../ui/range";
import { Setting } from "../ui/Setting";
import type { FormProps } from "./KindForm";

/** A slider for each action. Moving one makes the explorer one that leans. */
export function WeightFields({ spec, suffix = "", edit }: FormProps<ExploreSpec>): JSX.Element {
  const { rules } = usePage();
  const actions = useShown().analysis.board.wedges;
  const weightsOf = ({ weights }: ExploreSpec): Record<string, number> =>
    Object.fromEntries(
      actions.map((name) => [name, !weights ? 1 : Object.hasOwn(weights, name) ? (weights[name] ?? 0) : 0]),
    );
  const weights = weightsOf(spec);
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
            edit(scenario, (own) => ({
              kind: "weights",
              weights: { ...weightsOf(own), [action]: weight },
              overrides: paintOf(own, rules),
            }))
          }
        />
      ))}
    </>
  );
}
