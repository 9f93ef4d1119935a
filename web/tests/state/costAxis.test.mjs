import assert from "node:assert/strict";
import { test } from "node:test";
import { costAxis } from "../../src/cards/costAxis";

const steps = Array.from({ length: 101 }, (_, i) => i);
const line = (of) => ({ label: "", colour: "", x: steps, y: steps.map(of) });
const [episodes, reward] = [
  { name: "episodeReward", axis: "reward", byEpisode: true },
  { name: "reward", axis: "sum" },
];

test("the first episodes' rewards run off the axis if they would flatten the rest", () => {
  assert.equal(costAxis(episodes, [line((i) => (i < 3 ? -1800 : -50))], []).low, -52);
  assert.equal(costAxis(episodes, [line((i) => i - 100)], []).low, -104);
});

test("the steps of every episode are on the axis", () => {
  const { low, high, log } = costAxis({ ...episodes, name: "episodeSteps" }, [line((i) => (i < 3 ? 863 : 14))], []);
  assert.deepEqual([low, high, log], [14, 863, true]);
});

test("an optimum that dwarfs a race runs off the axis, unless the race earns next to nothing", () => {
  assert.equal(costAxis(reward, [line((i) => i), line((i) => 2 * i)], [line((i) => 10 * i)]).high, 208);
  assert.equal(costAxis(reward, [line(() => 0), line(() => 1)], [line((i) => 10 * i)]).high, 1040);
});
