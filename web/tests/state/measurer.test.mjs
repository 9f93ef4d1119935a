import assert from "node:assert/strict";
import { test } from "node:test";
import { Measurer } from "../../src/state/measurer";
import { RULES, SCENARIO } from "./fake.mjs";

const figures = [{ name: "loss" }, { name: "reward", ofRuns: true }, { name: "regret", ofRuns: true }];
const scenario = { ...SCENARIO, runs: 3 };

/** Its runs depend on the seed alone. A spread tells what it was measured from. */
function measuring() {
  const runs = [];
  const engine = {
    async call(method, params, { bytes = [] }) {
      if (method === "analyse") return { value: { runKey: `seed ${params.scenario.seed}`, pairs: 1 } };
      return { value: { spread: [params.need.figure, params.source.scenario.gamma, ...bytes].join(" ") } };
    },
    async run({ source, index }) {
      runs.push(index);
      return { bytes: Uint8Array.of(10 * source.scenario.seed + index) };
    },
  };
  const measurer = new Measurer(engine, { ...RULES, figures });
  const measure = async (figure, change) =>
    (await measurer.measure({ ...scenario, ...change }, { figure }, new AbortController().signal)).spread;
  return { measurer, measure, runs };
}

test("each figure of each scenario has its own value, from that scenario's runs", async () => {
  const { measure } = measuring();
  assert.equal(await measure("loss"), "loss 0.9");
  assert.equal(await measure("reward"), "reward 0.9 10 11 12");
  assert.equal(await measure("regret"), "regret 0.9 10 11 12");
  assert.equal(await measure("regret", { gamma: 0.5 }), "regret 0.5 10 11 12");
  assert.equal(await measure("regret", { seed: 2 }), "regret 0.9 20 21 22");
  assert.equal(await measure("regret", { runs: 2 }), "regret 0.9 10 11");
});

test("figures share their runs, and an exact one takes none", async () => {
  const { measure, runs } = measuring();
  await measure("loss");
  assert.deepEqual(runs, []);
  await measure("reward");
  await measure("regret", { gamma: 0.5 });
  assert.deepEqual(runs, [0, 1, 2]);
});

test("a figure costs the steps that it would take, until it is known", async () => {
  const { measurer, measure } = measuring();
  const learning = { ...scenario, explore: { kind: "sarsa" } };
  const costs = () => figures.map(({ name }) => measurer.cost(scenario, name));
  assert.deepEqual([...costs(), measurer.cost(learning, "loss")], [0, 300, 300, 100]);
  await measure("reward");
  assert.deepEqual(costs(), [0, 0, 300]);
});
