import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { Analysis, Bar, Details } from "protocol";
import { axisOver } from "../chart/axes";
import { Chart, type Entry, type Plot } from "../chart/Chart";
import { type Curve, DASHED, Lines, legendOf, NEUTRAL, Strokes } from "../chart/Lines";
import { Select } from "../ui/Choice";
import { atLeast, count, plural, readable } from "../ui/format";
import { useCards, usePage } from "../ui/hooks";
import { Notes } from "../ui/Panel";
import { meaningOf, PMin } from "../ui/Term";
import { AlphaHandle, shareAxis } from "./alpha";
import { Card, Whose } from "./Card";
import { pinsOf, rivalsOf, selectedLook } from "./series";

export function mixingWords(details?: Details): string {
  if (!details?.mixed) return "…";
  const { mixing } = details;
  if (!mixing) return "none";
  const rounded = mixing.exact ? readable : atLeast;
  const steps = (mixing.exact ? "" : "≥ ") + (mixing.steps < 1e7 ? count(mixing.steps) : rounded(mixing.steps));
  return mixing.lazy ? `none (lazy: ${steps})` : steps;
}

export function Hatch({ id, colour }: { id: string; colour: string }): JSX.Element {
  return (
    <pattern id={id} width={5} height={5} patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
      <rect width={1.2} height={5} style={{ fill: colour }} />
    </pattern>
  );
}

/** The bar of the triangle that is pointed at, or the bars of the selected cell. */
function Lit({ plot }: { plot: Plot }): JSX.Element {
  const page = usePage();
  const pointer = page.pointer.value;
  const cell = page.view.value.drive ? undefined : page.frames.cell.value; // its frequencies would be those of the person's own steps
  const inspected = cell?.cell === (pointer?.cell ?? page.selected.value) ? (cell?.actions ?? []) : [];
  return (
    <g class="readout">
      {inspected
        .filter((action) => pointer?.wedge === undefined || action.wedge === pointer.wedge)
        .map(({ rank, share }) => (
          <path key={rank} class="lit" d={`M${plot.x(rank + 0.5)},${plot.bottom}V${plot.y(share)}m0,-2l-4,-7h8z`} />
        ))}
    </g>
  );
}

/** Dashes tell the strip of the pairs of probability 0 from the α line and the axis. */
const STRIP_DASH = "2 2";

/** The tops of the bars, which labels keep clear of, and the named strip of the pairs of probability 0. */
function barEntries({ bars, pairs, zeroLabel }: Analysis): Entry[] {
  const look = { colour: NEUTRAL, thin: true };
  const [x, y] = [bars.map((bar) => bar.rank + 0.5), bars.map((bar) => bar.share)];
  const zero = bars.find((bar) => bar.share === 0);
  const strip = zero ? [{ ...look, label: zeroLabel, dash: STRIP_DASH, x: [zero.rank, pairs], y: [0, 0] }] : [];
  return legendOf([{ ...look, label: "a bar for each pair", unlabelled: true, x, y }, ...strip]);
}

function Bars({ plot, analysis }: { plot: Plot; analysis: Analysis }): JSX.Element {
  const hatch = useId();
  const { bars, pairs, kept } = analysis;
  // Whole pixels are quick to write and to parse.
  const edges = [...bars.map((bar) => bar.rank), pairs].map((rank) => Math.round(plot.x(rank)));
  const tops = bars.map((bar) => Math.round(plot.y(bar.share)));
  const edge = (i: number): number => edges[i] ?? 0;
  const gap = plot.x(1) - plot.x(0) > 6 ? 1 : 0;
  const bottom = Math.round(plot.bottom);
  const outlines = tops.map((top, i) => `M${edge(i)},${bottom}V${top}H${edge(i + 1) - gap}V${bottom}z`);
  // Neighbours of one colour share a path.
  const paths = new Map<string, string>();
  for (const [i, { rank, colour }] of bars.entries())
    if (rank < kept) paths.set(colour, (paths.get(colour) ?? "") + outlines[i]);
  const pruned = outlines.filter((_, i) => (bars[i]?.rank ?? 0) >= kept).join("");
  const firstZero = bars.findIndex((bar) => bar.share === 0);
  return (
    <g class="bars">
      <Hatch id={hatch} colour="var(--edge)" />
      {[...paths].map(([colour, d], i) => (
        <path key={i} d={d} fill={colour} />
      ))}
      <path class="pruned" d={pruned} />
      <path d={pruned} fill={`url(#${hatch})`} />
      <path class="ridge" d={`M${tops.map((top, i) => `${edge(i)},${top}H${edge(i + 1)}`).join("L")}`} />
      {firstZero >= 0 && (
        <path class="never" d={`M${edge(firstZero)},${bottom - 2}H${plot.x(pairs)}`} stroke-dasharray={STRIP_DASH} />
      )}
    </g>
  );
}

function Shares(): JSX.Element {
  const page = usePage();
  const cards = useCards();
  const { scenario, analysis, stale } = cards;
  const tops = (bars: Bar[] = []): Pick<Curve, "x" | "y"> => ({
    x: bars.map((bar) => bar.rank + 0.5),
    y: bars.map((bar) => bar.share),
  });
  const [raced, rivals] = [selectedLook(page), rivalsOf(page)];
  const lines: Curve[] = [
    ...(raced ? [{ ...raced, ...tops(analysis.bars) }] : []),
    ...rivals.flatMap(({ study, look }) => {
      const theirs = study.cards.value?.analysis;
      if (!theirs) return [];
      const counted = theirs.counted > 0;
      const sort = counted === analysis.counted > 0 ? "" : counted ? " (counted)" : " (stationary)";
      return { ...look, label: look.label + sort, ...tops(theirs.bars) };
    }),
    ...pinsOf(page).flatMap(({ study: { current }, look }) =>
      current ? { ...look, colour: "var(--text)", haloed: true, ...tops(current.analysis.bars) } : [],
    ),
  ];
  const anyZero = analysis.zeros > 0 || lines.some(({ y }) => y.includes(0));
  const most = Math.max(analysis.pairs, ...lines.map((line) => line.x.at(-1) ?? 0));
  return (
    <Chart
      name="stationary"
      title={
        analysis.counted > 0
          ? `Visit frequencies in the first ${plural(analysis.counted, "step")}`
          : "Stationary distribution"
      }
      stale={stale || rivals.some((rival) => rival.stale.shares)}
      x={{ label: "state-action pairs, most visited first", low: 0, high: most, whole: true }}
      y={{
        ...shareAxis(page, cards, analysis.counted > 0 ? "visit frequency" : "stationary probability"),
        floored: anyZero && "zero",
      }}
      legend={[
        ...(raced ? [] : barEntries(analysis)),
        { label: `α = ${scenario.alpha}${raced ? "" : "; hatched bars are pruned"}`, colour: "var(--text)" },
        ...legendOf(lines),
      ]}
      threshold={{ along: "y", value: scenario.alpha }}
    >
      {(plot) => (
        <>
          {!raced && <Bars plot={plot} analysis={analysis} />}
          <Strokes plot={plot} curves={lines} />
          <Lit plot={plot} />
          <AlphaHandle
            plot={plot}
            along="y"
            onHover={(point) => {
              const bar = point && analysis.bars.findLast(({ rank }) => plot.x(rank) <= point[0]);
              page.pointer.value = bar && { cell: bar.cell, wedge: bar.wedge };
            }}
          />
        </>
      )}
    </Chart>
  );
}

function Mixing({ stale }: { stale: boolean }): JSX.Element {
  const page = usePage();
  const details = page.study.details.value;
  const spread = page.frames.drawn.value?.spread;
  const fromOne = (of?: { times: number[]; distances: number[] }): Pick<Curve, "x" | "y" | "lacking"> => ({
    x: of?.times.filter((t) => t > 0) ?? [],
    y: of?.distances.filter((_, i) => (of.times[i] ?? 0) > 0) ?? [],
    lacking: of ? "it is mixed from the start" : "it has no mixing time",
  });
  const curves: Curve[] = [];
  if (details?.mixed) {
    const { mixing } = details;
    const label =
      (mixing?.lazy ? "lazy chain, " : "") + (mixing?.exact === false ? "slowest start tried" : "worst start");
    curves.push({ label, colour: "var(--text)", dotted: true, ...selectedLook(page), ...fromOne(mixing) });
  }
  if (spread) curves.push({ label: "from the chosen cell", colour: "var(--accent)", ...fromOne(spread) });
  for (const { study, look } of [...rivalsOf(page), ...pinsOf(page)]) {
    const theirs = study.details.value;
    if (theirs?.mixed) curves.push({ ...look, ...fromOne(theirs.mixing) });
  }
  const x = axisOver("steps t", [1, 10, ...curves.flatMap((curve) => curve.x)], true);
  curves.push({ label: "¼", colour: NEUTRAL, dash: DASHED, thin: true, x: [x.low, x.high], y: [0.25, 0.25] });
  return (
    <Chart
      name="mixing"
      title="Distance from stationarity"
      x={x}
      y={{ label: "distance from stationarity (total variation)", low: 0, high: 1 }}
      legend={legendOf(curves)}
      stale={stale || rivalsOf(page).some((rival) => rival.stale.shares || !rival.study.fresh)}
    >
      {(plot) => <Lines plot={plot} curves={curves} />}
    </Chart>
  );
}

function Rarest({ analysis: { counted, zeros, minProbability } }: { analysis: Analysis }): JSX.Element {
  if (zeros > 0 && counted > 0) {
    return (
      <>
        In {plural(counted, "step")} the agent has never tried <b>{plural(zeros, "state-action pair")}</b>.
      </>
    );
  }
  if (zeros > 0) {
    return (
      <>
        In the long run, the agent all but never tries <b>{plural(zeros, "state-action pair")}</b>.
      </>
    );
  }
  const once = <b>once in {readable(1 / minProbability, 2)} steps</b>;
  return counted > 0 ? (
    <>So far the agent has tried its rarest state-action pair {once}.</>
  ) : (
    <>The agent tries its rarest state-action pair {once}.</>
  );
}

function MixingTime({ details, learns }: { details?: Details; learns: boolean }): JSX.Element {
  const countedOnly = useCards().analysis.policyIsCounted;
  const time = <b data-figure="mixing">{mixingWords(details)}</b>;
  const term = <span title={meaningOf("mixing")}>mixing time</span>;
  if (details?.mixed && (!details.mixing?.steps || details.mixing.lazy))
    return (
      <>
        Its {term}: {time}.
      </>
    );
  const policy = !learns
    ? "Its policy"
    : countedOnly
      ? "A fixed policy with the same action frequencies"
      : "Its present policy";
  return (
    <>
      {policy} has a {term} of {time} {details?.mixing?.steps === 1 ? "step" : "steps"}.
    </>
  );
}

export function StationaryCard(): JSX.Element {
  const page = usePage();
  const { scenario, analysis, stale } = useCards();
  const details = page.study.details.value;
  const slow = details?.walkKey !== analysis.walkKey ? "stale" : undefined;
  const chart = page.view.value.chart ?? (page.view.value.view === "mixing" ? "mixing" : "shares");
  const { rarest, counted, minProbability } = analysis;
  // A bandit has nothing to mix, so the card leaves its room to the chart of online performance, where that is open.
  const isBandit = analysis.states === 1 && (analysis.learns || Boolean(scenario.rivals));
  const point = (on: boolean) => (): void => {
    page.pointer.value = on ? rarest : undefined;
  };
  const charts = [
    ["shares", "Chart of the pairs"],
    ["mixing", "Chart of mixing"],
  ] as const;
  return (
    <Card
      id="stationary"
      name="Stationary distribution"
      terms={[
        "pair",
        ...(counted > 0
          ? (["frequency", "coverage", "mixing"] as const)
          : (["stationary", "pmin", "coverage", "mixing", "wait"] as const)),
      ]}
      title={counted > 0 ? "Visit frequencies" : undefined}
      summary={`The rarest pair's ${counted > 0 ? "frequency" : "probability"} is ${readable(minProbability, 2)}`}
      stale={stale}
      folded={(page.view.value.vary !== undefined || isBandit) && !page.view.value.chart}
      lead={
        <>
          <Whose />
          <Rarest analysis={analysis} />{" "}
          <span class={slow}>
            {analysis.states > 1 && !scenario.timeLimit && <MixingTime details={details} learns={analysis.learns} />}
          </span>
        </>
      }
      options={
        <Select<string> name="Chart" options={charts} value={chart} onChange={(next) => page.look({ chart: next })} />
      }
    >
      {chart === "mixing" ? <Mixing stale={stale || Boolean(slow)} /> : <Shares />}
      <p class={stale ? "facts stale" : "facts"}>
        <span onPointerEnter={point(true)} onPointerLeave={point(false)}>
          {counted > 0 ? (
            "least frequency"
          ) : (
            <span title={meaningOf("pmin")}>
              <PMin />
            </span>
          )}{" "}
          <b data-figure="pmin">{readable(minProbability, 2)}</b> at {rarest.name}
        </span>
        {details && (
          <span class={slow} title={meaningOf("coverage")}>
            coverage <b data-figure="coverage">{details.coverage ? readable(details.coverage, 2) : "∞"}</b>
          </span>
        )}
        {!analysis.learns && details?.longestWait !== undefined && (
          <span class={`minor ${slow ?? ""}`} title={meaningOf("wait")}>
            longest wait <b>{readable(details.longestWait, 5)}</b>
          </span>
        )}
      </p>
      <Notes notes={analysis.notes.chain} stale={stale} />
    </Card>
  );
}
