// An engine with no mathematics, whose fragments are plain JSON, and a browser's storage and history in memory.
import { signal } from "@preact/signals";
import { Cancelled, Refusal } from "../../src/engine/errors";
import { Playground } from "../../src/state/playground";

export const RULES = {
  pinNames: ["A", "B", "C"],
  maxLearners: 8,
  explorerColours: [1, 0, 2, 3, 4, 5],
  presets: [{ spec: { kind: "indirect" } }, { spec: { kind: "phased", m: 8 } }],
  explorers: [
    { name: "uniform" },
    { name: "weights", fields: ["weights"] },
    { name: "softmax", params: [{ key: "temperature", default: 0.1 }] },
    { name: "script", fields: ["source"], learningBudget: 40 },
    {
      name: "sarsa",
      learns: true,
      params: [
        { key: "choice", default: "epsilon-greedy" },
        { key: "epsilon", default: 0.1, when: { key: "choice", choices: ["epsilon-greedy"] } },
        { key: "bonus", default: 0.2, when: { key: "choice", choices: ["ucb"] } },
      ],
    },
    { name: "r-max", learns: true, budget: 30 },
  ],
  figures: [],
  maxTime: 1e5,
  maxMoves: 4,
  bestLabel: "best",
  brushes: { prize: 1 },
  goal: { epsilon: 0.05, delta: 0.05, rewards: 1 },
};

export const SCENARIO = {
  world: { map: ["S.G"] },
  gamma: 0.9,
  seed: 1,
  budget: 100,
  runs: 1,
  sampling: "parallel",
  explore: { kind: "uniform" },
  learners: [{ kind: "indirect" }, { kind: "phased", m: 8 }, { kind: "phased", m: 4 }],
};

export const fragmentOf = (scenario) => `#${JSON.stringify({ scenario, view: {} })}`;

const refuse = (message, path) => {
  throw new Refusal({ message, path });
};

const ANSWERS = {
  open: (params, bytes) => {
    const { fragment = new TextDecoder().decode(bytes) } = params;
    if (fragment === "#") return { scenario: structuredClone(SCENARIO), view: {} };
    return fragment.startsWith("#{") ? JSON.parse(fragment.slice(1)) : refuse("the link is damaged");
  },
  link: ({ source, pins, ...rest }) =>
    JSON.stringify({ scenario: source.scenario, pins: pins.map((pin) => pin.scenario), ...rest }),
  // A script has a mistake if it says "oops", and one that says "narrow" has one in any wider world.
  analyse: ({ scenario }) => {
    if (scenario.gamma >= 1) refuse("γ is out of range");
    const specs = [scenario.explore, ...(scenario.rivals ?? [])];
    const cols = scenario.world.map[0].length;
    for (const [place, { source = "" }] of specs.entries())
      if (source.includes("oops") || (source.includes("narrow") && cols > 3))
        refuse("the script has a mistake", place === 0 ? "explore.source" : `rivals[${place - 1}].source`);
    // As in the engine, a name depends on the other explorers.
    const shared = (spec) => specs.some((other) => other !== spec && other.kind === spec.kind);
    const entrants = specs.map((spec, place) => spec.label ?? (shared(spec) ? `${spec.kind} ${place}` : spec.kind));
    const board = { isMap: true, rows: 1, cols, wedges: ["up", "down"], actions: ["up", "down"] };
    return {
      budget: scenario.budget,
      firstRun: scenario.budget,
      stops: [0, scenario.budget],
      rarest: { cell: 0 },
      entrants,
      board,
      learns: Boolean(specs[0].source?.includes("def choose")),
    };
  },
  learns: (source) => source.includes("def choose"),
  reward: ({ step = 0 }) => (step < 40 ? { step: 40 } : { remark: "none" }),
  edit: ({ source: { scenario }, brush, stroke }) => {
    const row = [...scenario.world.map[0]];
    for (const { cell } of stroke) row[cell] = String(brush.value);
    return { ...scenario, world: { map: [row.join("")] } };
  },
};

export class FakeEngine {
  calls = [];
  /** While this is a promise, every call waits for it. */
  gate;

  async call(method, params, { signal, bytes } = {}) {
    this.calls.push([method, params]);
    const aborted = new Promise((resolve) => signal?.addEventListener("abort", resolve));
    await Promise.race([this.gate ?? new Promise(setImmediate), aborted]);
    if (signal?.aborted) throw new Cancelled();
    return { value: ANSWERS[method](params, bytes) };
  }

  holdRuns() {}
  stop() {}
}

export const newPage = () => new Playground(new FakeEngine(), RULES, signal(false));

export async function openPage() {
  const page = newPage();
  await page.opener.open("#");
  return page;
}

export function fakeStorage(room = Number.POSITIVE_INFINITY) {
  const items = new Map();
  return {
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => items.delete(key),
    setItem(key, text) {
      if (text.length > room) throw new Error("full");
      items.set(key, text);
    },
  };
}
