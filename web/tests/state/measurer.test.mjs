import assert from "node:assert/strict";
import { test } from "node:test";
import { SizedCache } from "../../src/engine/cache";
import { Measurer } from "../../src/state/results/measurer";
import { RULES, SCENARIO } from "./fake.mjs";

const figures = [
  { name: "loss" },
  { name: "kept" },
  { name: "reward", ofRuns: true },
  { name: "regret", ofRuns: true },
];
const trialWith = (change, learns = false) => ({ scenario: { ...SCENARIO, runs: 3, ...change }, learns });

/** A spread tells what it was measured from. */
function measuring() {
  const asked = [];
  const engine = {
    async share(_, { source: { scenario }, figures: names }) {
      asked.push(names.join());
      return { value: Object.fromEntries(names.map((name) => [name, `${name} ${scenario.gamma} ${scenario.runs}`])) };
    },
  };
  const measurer = new Measurer(engine, { ...RULES, figures });
  const measure = (name, change) =>
    measurer.measure(
      trialWith(change),
      figures.find((figure) => figure.name === name),
      new AbortController().signal,
    );
  return { measurer, measure, asked };
}

test("each figure of each scenario has its own value", async () => {
  const { measure } = measuring();
  for (const { name } of figures) assert.equal(await measure(name), `${name} 0.9 3`);
  assert.equal(await measure("regret", { gamma: 0.5 }), "regret 0.5 3");
  assert.equal(await measure("regret", { runs: 2 }), "regret 0.9 2");
});

test("figures share their runs, and an exact one takes none", async () => {
  const { measure, asked } = measuring();
  for (const name of ["loss", "reward", "regret", "loss"]) await measure(name);
  assert.deepEqual(asked, ["loss", "reward,regret"]);
});

test("a figure costs the steps that it would take, until it is known", async () => {
  const { measurer, measure } = measuring();
  const costs = (learns) => figures.map((figure) => measurer.cost(trialWith({}, learns), figure));
  assert.deepEqual(
    [costs(false), costs(true)],
    [
      [0, 0, 300, 300],
      [100, 100, 300, 300],
    ],
  );
  await measure("reward");
  assert.deepEqual(costs(true), [100, 100, 0, 0]);
});

test("a cache keeps the most recently used values that fit", () => {
  const cache = new SizedCache(12, (text) => text.length);
  for (const key of ["a", "b", "c"]) cache.set(key, "123");
  cache.get("a");
  cache.set("d", "1234");
  assert.deepEqual(
    ["a", "b", "c", "d"].filter((key) => cache.get(key)),
    ["a", "d"],
  );
});
