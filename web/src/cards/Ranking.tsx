// The table of a race. Explorers share a rank unless their runs tell them apart.
import type { JSX } from "preact";
import { compact } from "../ui/format";
import { useAnswer, usePage, useShown } from "../ui/hooks";
import { explorerColour } from "./series";

const text = (value: number | null): string => (value === null ? "none" : compact(value));

export function Ranking({ cost }: { cost: string }): JSX.Element {
  const { engine, race, edits, awake } = usePage();
  const { scenario, analysis } = useShown();
  const { value, stale } = useAnswer([scenario, cost], awake.value && race.complete, async (signal) => {
    const { source, bytes, sizes } = race.runs();
    const colours = edits.entrants.peek().map(({ colour }) => explorerColour(colour));
    const { value: ranking } = await engine.call("rank", { source, cost, sizes }, { bytes, signal });
    return { ...ranking, colours };
  });
  const places = value?.places;
  return (
    <div class={stale && value ? "ranking stale" : "ranking"} data-figure="ranking">
      <table>
        <caption>{value?.verdict ?? "They are ranked once the runs have ended."}</caption>
        <thead hidden={places?.length === 0}>
          <tr>
            <th scope="col">by {value?.heading ?? "…"}</th>
            <th scope="col">median</th>
            <th scope="col">10–90% of runs</th>
          </tr>
        </thead>
        <tbody>
          {places?.map(({ entrant, name, rank, median, low, high }) => (
            <tr key={entrant}>
              <th scope="row" style={{ color: value?.colours[entrant] }}>
                <span>{places.filter((other) => other.rank === rank).length > 1 ? `=${rank}` : rank}</span> {name}
              </th>
              <td>{text(median)}</td>
              <td>
                {text(low)} to {text(high)}
              </td>
            </tr>
          )) ??
            analysis.entrants.map((name) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                <td colSpan={2}>…</td>
              </tr>
            ))}
        </tbody>
      </table>
    </div>
  );
}
