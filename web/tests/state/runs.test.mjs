import assert from "node:assert/strict";
import { test } from "node:test";
import { Cancelled, Refusal } from "../../src/engine/errors";
import { Runs } from "../../src/state/results/runs";
import { SCENARIO } from "./fake.mjs";

const settle = () => new Promise((resolve) => setTimeout(resolve));

/** Three runs, of which the second has met a mistake. */
async function afterAMistake() {
  const calls = [];
  const run = (_, { signal }) =>
    new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(new Cancelled()));
      const fail = (message) => reject(new Refusal({ path: "explore.source", message }));
      calls.push({ signal, fail, end: () => resolve({ value: { steps: 100 }, bytes: new Uint8Array() }) });
    });
  const runs = new Runs({ workers: 3, run }, false, () => {});
  const scenario = { ...SCENARIO, runs: 3 };
  runs.follow({ scenario, solo: scenario, analysis: { runKey: "own", budget: 100, pairs: 8 } }, {});
  calls[1].fail("second");
  await settle();
  assert.deepEqual([calls[0].signal.aborted, calls[2].signal.aborted, runs.script.value], [false, true, undefined]);
  return { runs, first: calls[0] };
}

for (const [told, finish] of Object.entries({ first: (call) => call.fail("first"), second: (call) => call.end() })) {
  test(`the mistake that is told is the ${told} run's, where that is the earliest with one`, async () => {
    const { runs, first } = await afterAMistake();
    finish(first);
    await settle();
    assert.deepEqual([runs.script.value.mistake.message, runs.state.value], [told, "stopped"]);
  });
}
