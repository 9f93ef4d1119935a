import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Scenario } from "protocol";
import { tabStore } from "../browser";
import type { Lab, LabWork } from "../state/lab";
import { AddressWriter } from "../state/storage/addressWriter";
import { Check } from "../ui/Choice";
import { Scripted } from "../ui/Scripted";
import type { Embeddable } from "./Header";
import { LabFigure, useLab } from "./LabFigure";
import { route as currentRoute, type Route, rewrite } from "./route";

/** The experiment of the address. The page's own links, and Back, lead to the settings that it was last left with. */
export function useKeptLab(route: Route): Lab | undefined {
  const key = `lab/${route.lab}`;
  const lab = useLab(route, () => (route.entry?.lab ? tabStore.read<LabWork>(key) : undefined));
  useEffect(() => lab?.work.subscribe((work) => work && tabStore.write(key, () => work)), [lab]);
  return lab;
}

export async function describeLab(lab: Lab): Promise<Embeddable> {
  const { grid, title, charts, settings } = lab.experiment;
  const panels = charts.map((chart) => [chart.name, chart.title] as const);
  return {
    title,
    fragment: await lab.fragment(),
    panels: grid ? [["grid", "Grid"], ...panels] : panels,
    controls: settings.map(({ key, label }) => [key, label] as const),
    initial: {
      show: charts.slice(0, 1).map((chart) => chart.name),
      controls: settings.slice(0, 1).map(({ key }) => key),
    },
    height: 450,
  };
}

export function LabPage({
  lab,
  route,
  playgroundScenario,
}: {
  lab: Lab;
  route: Route;
  playgroundScenario?: Scenario;
}): JSX.Element {
  const { title, claim, world } = lab.experiment;
  const { scenario, set = [] } = lab.work.value ?? {};
  const choose = (on: boolean): void => lab.run({ set, scenario: on ? playgroundScenario : undefined });
  const writer = useMemo(() => new AddressWriter(), []);
  const writeAddress = (fragment: string): void =>
    writer.request(() => {
      if (currentRoute.peek() === route) rewrite({ lab: true }, fragment);
    });
  return (
    <article class="experiment">
      <h2>{title}</h2>
      <p>
        <Scripted text={claim} />
      </p>
      {world && (
        <div class="row">
          <span class="hint">World: {scenario ? (scenario.title ?? "your scenario") : JSON.parse(world).title}.</span>
          {playgroundScenario || scenario ? (
            <Check label="Run on my scenario from the playground" checked={scenario !== undefined} onChange={choose} />
          ) : (
            <span class="hint">To run it on your own, make one in the playground and come back.</span>
          )}
        </div>
      )}
      <LabFigure key={lab} lab={lab} route={route} whole onLink={writeAddress} />
    </article>
  );
}
