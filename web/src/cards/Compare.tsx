import type { JSX } from "preact";
import type { Study } from "../state/results/study";
import { equal } from "../state/work/equal";
import { pinnable, type Work, withoutPin, withScenario } from "../state/work/work";
import { atMost, compact, count } from "../ui/format";
import { usePage, useShown } from "../ui/hooks";
import { IconButton, once } from "../ui/Panel";
import { PMin } from "../ui/Term";
import { LearnerSelect } from "./LearnerSelect";
import { mixingWords } from "./StationaryCard";
import { likeChosen, pinsOf, type ShownPin } from "./series";

function Figures({ study }: { study: Study }): JSX.Element {
  const analysis = study.current?.analysis;
  const page = usePage();
  const results = study.runs.of(study.shown.value?.scenario);
  const learner = results?.summary.learners[likeChosen(page, results.scenario.learners)];
  const regret = learner?.bands.regret?.last.median;
  const reward = results?.summary.costs.reward?.last.median;
  const ended = results?.complete;
  return (
    <>
      <td data-heading="least p">{analysis ? compact(analysis.minProbability) : "…"}</td>
      <td data-heading="mixing time">{mixingWords(study.fresh)}</td>
      <td data-heading="pairs kept">{analysis ? `${count(analysis.kept)} of ${count(analysis.pairs)}` : "…"}</td>
      <td data-heading="pruning loss">{analysis ? atMost(analysis.loss) : "…"}</td>
      <td data-heading="reward">{!ended ? "…" : typeof reward !== "number" ? "–" : compact(reward)}</td>
      <td data-heading="final regret">
        {!ended ? "…" : regret === undefined ? "–" : regret === null ? "never ends" : compact(regret)}
      </td>
    </>
  );
}

function PinRows({ shown: { pin, study, look, holds } }: { shown: ShownPin }): JSX.Element {
  const page = usePage();
  const { edits, view } = page;
  const act = (change: (work: Work) => Work): void => void edits.act({ control: "page" }, change);
  const selectIt = (): void => page.look({ selected: undefined });
  const restore = (): void =>
    void edits.act({ control: "page", also: selectIt }, (work) => withScenario(work, pin.scenario, edits.rules));
  return (
    <>
      <tr>
        <th scope="row">
          <svg class="swatch" aria-hidden="true">
            <line x2="100%" y1="50%" y2="50%" style={{ stroke: look.colour, strokeDasharray: look.dash }} />
          </svg>{" "}
          {look.label}
        </th>
        <Figures study={study} />
      </tr>
      <tr>
        <td class="holds" colSpan={7}>
          <div class="row">
            <span class="hint">{holds}</span>
            <button
              type="button"
              class="small"
              aria-label={`Restore ${look.label}`}
              disabled={equal(pin.scenario, pinnable(useShown().scenario, view.value.selected ?? 0))}
              onClick={restore}
            >
              Restore
            </button>
            <IconButton
              icon="close"
              name={`Remove ${look.label}`}
              onClick={once(() => act((work) => withoutPin(work, pin.name)))}
            />
          </div>
        </td>
      </tr>
    </>
  );
}

/** The present result beside the pinned ones. */
export function Compare(): JSX.Element {
  const page = usePage();
  return (
    <table class="compare wraps">
      {useShown().analysis.learners.length > 0 && (
        <caption>
          The final regret is that of <LearnerSelect short />
        </caption>
      )}
      <thead>
        <tr>
          <th scope="col">Result</th>
          <th scope="col">
            <PMin />
          </th>
          <th scope="col">mixing time</th>
          <th scope="col">pairs kept</th>
          <th scope="col">pruning loss</th>
          <th scope="col">reward</th>
          <th scope="col">final regret</th>
        </tr>
      </thead>
      <tbody>
        <tr>
          <th scope="row">now</th>
          <Figures study={page.study} />
        </tr>
        {pinsOf(page).map((shown) => (
          <PinRows key={shown.pin.name} shown={shown} />
        ))}
      </tbody>
    </table>
  );
}
