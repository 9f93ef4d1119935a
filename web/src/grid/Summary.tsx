// The picture in words, for screen readers, and for everyone beside the table.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { mixingWords } from "../cards/StationaryCard";
import { atMost, compact, count, plural } from "../ui/format";
import { useCards, usePage } from "../ui/hooks";

export function Summary({ visible }: { visible: boolean }): JSX.Element {
  const page = usePage();
  const { scenario, analysis } = useCards();
  const [results, details, cell] = [page.study.runs.results.value, page.study.details.value, page.frames.cell.value];
  const text = useRef("");
  // It speaks once things have settled, not at every step of a drag.
  const settled = results?.scenario === scenario && results.complete;
  if (settled || page.study.runs.state.value !== "running" || !text.current || visible) {
    const regrets = (settled ? results.summary.learners : []).flatMap(({ label, bands }) =>
      (bands.regret?.median ?? []).slice(-1).map((last) => `${label} ends with regret ${compact(last, 2)}.`),
    );
    text.current = [
      `The world has ${plural(analysis.states, "state")} and ${plural(analysis.pairs, "state-action pair")}.`,
      `The most visited pair is ${analysis.commonest.name}.`,
      `The rarest is ${analysis.rarest.name}, with a ${analysis.counted > 0 ? "visit frequency" : "stationary probability"} of ${compact(analysis.minProbability)}.`,
      details?.mixing && details.walkKey === analysis.walkKey ? `The mixing time is ${mixingWords(details)}.` : "",
      `α keeps ${count(analysis.kept)} pairs, which lowers V* by at most ${atMost(analysis.loss)}.`,
      (settled && results.summary.diagnosis?.headline) || "",
      ...regrets,
    ].join(" ");
  }
  const best = cell?.actions?.filter((action) => action.isBest).map((action) => action.name);
  return (
    <>
      <p class={visible ? "hint" : "spoken"} role="status" data-figure="summary">
        {text.current}
      </p>
      <p class="spoken" aria-live="polite">
        {cell &&
          cell.cell === page.selected.value &&
          `${cell.title}. ${cell.remark} ${best ? `Optimal: ${best.join(", ")}.` : ""}`}
      </p>
    </>
  );
}
