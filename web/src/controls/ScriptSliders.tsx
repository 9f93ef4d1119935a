import type { JSX } from "preact";
import { linear } from "../ui/range";
import { Setting } from "../ui/Setting";
import { useSubject } from "./subject";

/** The controls that a script asked for. */
export function ScriptSliders(): JSX.Element {
  const { spec, suffix, edit, shown } = useSubject();
  const { sliders = [] } = shown.analysis;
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
          set={(next, scenario) => edit(scenario, (old) => ({ ...old, sliders: { ...old.sliders, [name]: next } }))}
        />
      ))}
    </>
  );
}
