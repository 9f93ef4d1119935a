// The verdict on an agent's own Q: whether its exploration or its update holds it back, and where.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Diagnosis } from "protocol";
import { usePage, useShown } from "../ui/hooks";
import { Notes } from "../ui/Panel";
import { Whose } from "./Card";

export interface ShownDiagnosis extends Diagnosis {
  /** It is that of earlier settings. */
  stale: boolean;
}

/** The selected explorer's. While new runs go on, the last one stays, so that the card does not jump. */
export function useDiagnosis(): ShownDiagnosis | undefined {
  const { scenario, solo, analysis, colour } = useShown();
  const current = usePage().study.runs.of(scenario)?.summary.diagnosis;
  const last = useRef<{ colour: number; diagnosis: Diagnosis }>(undefined);
  if (current) last.current = { colour, diagnosis: current };
  else if (!analysis.hasValues || solo.runs === 0 || last.current?.colour !== colour) last.current = undefined;
  return last.current && { ...last.current.diagnosis, stale: !current };
}

export const DiagnosisLead = ({ of }: { of: ShownDiagnosis }): JSX.Element => (
  <span class={of.stale ? "stale" : undefined}>
    <Whose />
    <b data-figure="limit">{of.headline}</b> {of.evidence}
  </span>
);

export function DiagnosisDetails({ of }: { of: ShownDiagnosis }): JSX.Element {
  const page = usePage();
  const { view, show, controls } = page.view.value;
  const canShow = page.whole || (show?.includes("grid") !== false && controls?.includes("view"));
  return (
    <>
      {of.where && view !== "verdict" && (
        <p class={of.stale ? "hint stale" : "hint"}>
          {of.where}{" "}
          {canShow && (
            <button type="button" class="small" onClick={() => page.look({ view: "verdict", step: undefined })}>
              Show where
            </button>
          )}
        </p>
      )}
      <Notes notes={of.remarks} stale={of.stale} />
    </>
  );
}
