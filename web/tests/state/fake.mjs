// An engine with no mathematics, whose fragments are plain JSON, and a browser's storage and history in memory.
import { signal } from "@preact/signals";
import { Cancelled, Refusal } from "../../src/engine/errors";
import { Playground } from "../../src/state/playground";

export const RULES = {
  pinNames: ["A", "B", "C"],
  maxLearners: 8,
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

const refuse = (message) => {
  throw new Refusal({ message });
};

const ANSWERS = {
  open: ({ fragment }) => {
    if (fragment === "#") return { scenario: structuredClone(SCENARIO), view: {} };
    return fragment.startsWith("#{") ? JSON.parse(fragment.slice(1)) : refuse("the link is damaged");
  },
  link: ({ source, pins, ...rest }) =>
    JSON.stringify({ scenario: source.scenario, pins: pins.map((pin) => pin.scenario), ...rest }),
  analyse: ({ scenario }) => {
    if (scenario.gamma >= 1) refuse("γ is out of range");
    if (scenario.explore.source?.includes("oops")) refuse("the script has a mistake");
    return { budget: scenario.budget, rarest: { cell: 0 } };
  },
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

  async call(method, params, { signal } = {}) {
    this.calls.push([method, params]);
    const aborted = new Promise((resolve) => signal?.addEventListener("abort", resolve));
    await Promise.race([this.gate ?? new Promise(setImmediate), aborted]);
    if (signal?.aborted) throw new Cancelled();
    return { value: ANSWERS[method](params) };
  }

  holdRuns() {}
  stop() {}
}

export const newPage = () => new Playground(new FakeEngine(), RULES, signal(false));

export async function openPage() {
  const page = newPage();
  await page.open("#");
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
