import assert from "node:assert/strict";
import { test } from "node:test";
import { costAxis } from "../../src/cards/costAxis";

const steps = Array.from({ length: 101 }, (_, i) => i);
const line = (of) => ({ label: "", colour: "", x: steps, y: steps.map(of) });
const [episodes, reward] = [
  { name: "episodeReward", axis: "reward", byEpisode: true },
  { name: "reward", axis: "sum" },
];

test("the first episodes run off the chart if they would flatten the rest, and the axis says so", () => {
  const { y } = costAxis(episodes, [line((i) => (i < 3 ? -1800 : -50))], []);
  assert.deepEqual([y.low, y.label], [-52, "reward (the first are off the chart)"]);
  assert.deepEqual(costAxis(episodes, [line((i) => i - 100)], []).y.label, "reward");
});

test("an optimum that dwarfs a race is cut at the top of the chart, and is never bent", () => {
  const { y, curves } = costAxis(reward, [line((i) => i), line((i) => 2 * i)], [line((i) => 10 * i)]);
  assert.equal(y.high, 208);
  assert.deepEqual([curves[2].x.at(-1), curves[2].y.at(-1)], [20, 200]);
  assert.equal(costAxis(reward, [line(() => 0), line(() => 1)], [line((i) => 10 * i)]).y.high, 1040);
});
