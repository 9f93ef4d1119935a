// Works out what to show of a work: it tries each unfinished script, analyses each explorer, and names them.
import type { Analysis, Problem, Rules, Scenario } from "protocol";
import type { Engine } from "../../engine/engine";
import { Refusal } from "../../engine/errors";
import { sourceOf } from "../../engine/source";
import { type Explorer, explorersOf, solosOf, withExplorer, withNames } from "../work/explorers";
import { withOpeningScript, withSort, withTextRun } from "../work/menu";
import type { Work } from "../work/work";

/** One explorer's analysis, with the scenario that it came from. */
export interface Shown {
  scenario: Scenario;
  /** That scenario with this explorer alone, which is what the engine is asked about. */
  solo: Scenario;
  analysis: Analysis;
}

/** An explorer of the scenario on show. */
export interface Entrant extends Shown {
  colour: number;
  name: string;
  /** The engine, which sees only the scenario, would call it something else. */
  renamed: boolean;
}

/** Why an explorer's unfinished text does not run. */
export interface Mistake extends Problem {
  text: string;
  /** The text is that of a script that learns. */
  learns: boolean;
  /** It took so long to fail that it is not tried again until the text changes. */
  runaway: boolean;
}

export interface Analysed {
  work: Work;
  entrants: Entrant[];
  /** By the explorer's colour. */
  mistakes: Map<number, Mistake>;
}

/** Refuses a scenario that would be fine anywhere else. */
export type Guard = (scenario: Scenario, signal: AbortSignal) => Promise<unknown>;

const RUNAWAY_MS = 1000;

/** The same refusal, with an explorer's name in place of its path in the scenario. */
export function naming(name: string, { problem }: Refusal): Refusal {
  const place = problem.line ? `${name}, line ${problem.line}` : name;
  return new Refusal({ ...problem, message: `${place}: ${problem.detail ?? problem.message}` });
}

/** The explorer that a refusal is about, if it is about one. */
function blamed(work: Work, { problem: { path = "" } }: Refusal): Explorer | undefined {
  const [whose, rival] = path.match(/^(?:explore\b|rivals\[(\d+)\])/) ?? [];
  return whose ? explorersOf(work)[rival === undefined ? 0 : Number(rival) + 1] : undefined;
}

export class WorkAnalyser {
  constructor(
    private readonly engine: Engine,
    private readonly rules: Rules,
    private readonly guard?: Guard,
  ) {}

  /** An unfinished text that runs becomes its explorer's script. What `last` has found is not found again. */
  async workOut(wanted: Work, last: Analysed | undefined, signal: AbortSignal): Promise<Analysed> {
    let done: Omit<Analysed, "mistakes"> | undefined;
    const mistakes = new Map<number, Mistake>();
    for (const explorer of explorersOf(wanted)) {
      const { colour, unfinished: text } = explorer;
      if (text === undefined) continue;
      const known = last?.mistakes.get(colour);
      if (known?.text === text && (known.runaway || wanted.scenario === last?.work.scenario)) {
        mistakes.set(colour, known);
        continue;
      }
      const { value: learns } = await this.engine.call("learns", text, { signal });
      const began = performance.now();
      try {
        done = await this.analyse(withTextRun(done?.work ?? wanted, explorer, learns, this.rules), last, signal);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        mistakes.set(colour, { ...error.problem, text, learns, runaway: performance.now() - began > RUNAWAY_MS });
      }
    }
    return { ...(done ?? (await this.analyse(wanted, last, signal))), mistakes };
  }

  /** A script that its editor no longer shows can't stand in the way of an edit: the opening script takes its place. */
  private async analyse(
    work: Work,
    last: Analysed | undefined,
    signal: AbortSignal,
  ): Promise<Omit<Analysed, "mistakes">> {
    const { scenario } = work;
    const colours = work.identities.map(({ colour }) => colour);
    const fits = ({ colour, name }: Entrant, place: number): boolean =>
      colour === colours[place] && (colours.length === 1 || name === work.identities[place]?.name);
    if (scenario === last?.work.scenario && last.entrants.every(fits)) return { work, entrants: last.entrants };
    try {
      return await this.entrantsOf(work, signal);
    } catch (error) {
      const explorer = error instanceof Refusal && blamed(work, error);
      if (!explorer) throw error;
      const replaced = withOpeningScript(explorer, this.rules);
      if (explorer.unfinished !== undefined && replaced.spec.source !== explorer.spec.source)
        return this.analyse(
          withExplorer(work, explorer.colour, () => replaced),
          last,
          signal,
        );
      throw explorer.name && scenario.rivals ? naming(explorer.name, error) : error;
    }
  }

  private async entrantsOf(wanted: Work, signal: AbortSignal): Promise<Omit<Analysed, "mistakes">> {
    const { scenario } = wanted;
    const analyse = async (of: Scenario): Promise<Analysis> =>
      (await this.engine.call("analyse", sourceOf(of), { signal })).value;
    // The whole scenario's analysis is that of its first explorer, with what concerns them all.
    const first = await analyse(scenario);
    await this.guard?.(scenario, signal);
    const solos = solosOf(scenario);
    const analyses = [first, ...(await Promise.all(solos.slice(1).map(analyse)))];
    let work = withNames(wanted, first.entrants);
    for (const [place, explorer] of explorersOf(work).entries())
      work = withSort(work, explorer, Boolean(analyses[place]?.learns), this.rules);
    const names = work.identities.map(({ name }, place) => name ?? (first.entrants[place] as string));
    const entrants = work.identities.map(({ colour }, place): Entrant => {
      const analysis = {
        ...(analyses[place] as Analysis),
        entrants: names,
        runKeys: first.runKeys,
        knobs: first.knobs,
      };
      const name = names[place] as string;
      return {
        scenario,
        solo: solos[place] as Scenario,
        analysis,
        colour,
        name,
        renamed: name !== first.entrants[place],
      };
    });
    return { work, entrants };
  }
}
