import type { JSX } from "preact";
import type { ExploreSpec, Slider } from "protocol";
import { linear } from "../ui/range";
import { Setting } from "../ui/Setting";
import type { FormProps } from "./KindForm";

/** The controls that a script asked for. */
export function ScriptSliders({
  spec,
  suffix = "",
  edit,
  sliders = [],
}: FormProps<ExploreSpec> & { sliders?: Slider[] }): JSX.Element {
  const set = spec.sliders;
  return (
    <>
      {sliders.map(({ name, low, high, value }) => (
        <Setting
          key={name}
          name={name + suffix}
          label={suffix ? name : undefined}
          control={`slider ${name}${suffix}`}
          value={set && Object.hasOwn(set, name) ? Math.min(high, Math.max(low, set[name] ?? value)) : value}
          least={low}
          most={high}
          range={linear(low, high)}
          set={(next, scenario) => edit(scenario, (own) => ({ ...own, sliders: { ...own.sliders, [name]: next } }))}
        />
      ))}
    </>
  );
}
