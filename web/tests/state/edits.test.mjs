import assert from "node:assert/strict";
import { test } from "node:test";
import { dragOf } from "../../src/state/acts/gesture";
import { Typing } from "../../src/state/acts/typing";
import { completed } from "../../src/state/work/kinds";
import { withoutLearner, withoutPin, withPin } from "../../src/state/work/work";
import { seeded } from "../support/seeded.mjs";
import { choose, write } from "./acts.mjs";
import { openPage, RULES } from "./fake.mjs";

const set = (page, change, gesture) => page.edits.change(Object.keys(change)[0], () => change, gesture);
const act = (page, make) => page.edits.act({ control: "page" }, make);
const scenarioOf = (page) => page.work.value.scenario;
const steps = (page) => page.edits.history.value.past.length;

async function travel(page, direction) {
  page.edits.travel(direction);
  await page.edits.settled();
}

test("a refused act costs no other, whichever was made first", async () => {
  const page = await openPage();
  set(page, { seed: 2 });
  set(page, { gamma: 1 });
  set(page, { budget: 7 });
  assert.equal(page.edits.wanted.value.present.scenario.gamma, 1);
  await page.edits.settled();
  const { seed, gamma, budget } = scenarioOf(page);
  assert.deepEqual([seed, gamma, budget, steps(page)], [2, 0.9, 7, 2]);
  assert.equal(page.edits.refusal.value.control, "gamma");
  assert.equal(page.edits.shown.value.scenario, scenarioOf(page));
});

test("a drag is one step of undo, and skips the values that it has passed", async () => {
  const page = await openPage();
  for (let seed = 2; seed <= 50; seed++) set(page, { seed }, dragOf("seed", seed));
  await page.edits.settled();
  assert.deepEqual([scenarioOf(page).seed, steps(page)], [50, 1]);
  assert.ok(page.engine.calls.filter(([method]) => method === "analyse").length <= 3);
  set(page, { seed: 51 }, dragOf("seed", 5000));
  await page.edits.settled();
  assert.equal(steps(page), 2);
});

test("an act that changes nothing keeps the way forward", async () => {
  const page = await openPage();
  set(page, { seed: 2 });
  await travel(page, "undo");
  set(page, { seed: 1 });
  set(page, { gamma: 1 });
  await travel(page, "redo");
  assert.equal(scenarioOf(page).seed, 2);
});

test("an edit after an undo closes the way forward", async () => {
  const page = await openPage();
  set(page, { seed: 2 });
  await travel(page, "undo");
  set(page, { budget: 7 });
  await travel(page, "redo");
  assert.deepEqual([scenarioOf(page).seed, scenarioOf(page).budget, page.edits.history.value.future], [1, 7, []]);
});

test("Cancel withdraws what is still being worked out", async () => {
  const page = await openPage();
  page.engine.gate = new Promise(() => {});
  set(page, { seed: 2 });
  page.cancel();
  page.engine.gate = undefined;
  set(page, { budget: 7 });
  await page.edits.settled();
  assert.deepEqual([scenarioOf(page).seed, scenarioOf(page).budget, steps(page)], [1, 7, 1]);
});

test("typing is committed before any other act, and its pauses are one step of undo", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const page = await openPage();
  const typing = new Typing((text, gesture) => set(page, { seed: Number(text) }, gesture), 700);
  typing.type("2");
  t.mock.timers.tick(700);
  assert.equal(typing.text.value, "2");
  typing.type("25");
  await act(page, (work) => withPin(work, 0, RULES));
  assert.deepEqual([page.work.value.pins[0].scenario.seed, typing.text.value, steps(page)], [25, undefined, 2]);
});

test("a stroke uses the value that was being typed for its brush", async () => {
  const page = await openPage();
  page.arrange({ tool: { kind: "draw", brush: "prize" } });
  new Typing((text) => page.arrange({ brushes: { prize: Number(text) } })).type("7");
  page.tools.begin();
  page.tools.touch(1);
  page.tools.touch(2);
  await page.edits.settled();
  assert.deepEqual([scenarioOf(page).world.map, steps(page)], [["S77"], 1]);
});

test("another choice drops the settings that it has no use for, and fills in its own", () => {
  const { params } = RULES.explorers[4];
  const chosen = completed({ kind: "sarsa", choice: "ucb", epsilon: 0.3 }, params);
  assert.deepEqual(chosen, { kind: "sarsa", choice: "ucb", bonus: 0.2 });
});

test("learners keep their colours and the view, and pins their names", async () => {
  const page = await openPage();
  const [, first, second] = page.work.value.colours;
  page.look({ learner: 2 });
  act(page, (work) => withoutLearner(work, first, RULES));
  await act(page, (work) => withoutLearner(work, first, RULES));
  assert.deepEqual([page.work.value.colours, page.view.value.learner], [[0, second], 1]);
  await travel(page, "undo");
  assert.equal(page.view.value.learner, 2);
  for (const seed of [2, 3]) {
    set(page, { seed });
    act(page, (work) => withPin(work, 0, RULES));
  }
  await act(page, (work) => withoutPin(work, "A"));
  assert.deepEqual(
    page.work.value.pins.map((pin) => [pin.name, pin.scenario.seed]),
    [["B", 3]],
  );
});

test("playing stops when there are no runs to play", async () => {
  const page = await openPage();
  page.playback.play();
  set(page, { runs: 0 });
  await page.edits.settled();
  assert.equal(page.playback.playing.value, false);
});

test("after any acts, hurried or not, undo and redo pass through every state", async () => {
  for (let seed = 1; seed <= 30; seed++) {
    const random = seeded(seed * 7919);
    const acts = Array.from({ length: 60 }, () => {
      const n = random(5);
      return [
        (page) => set(page, { seed: n }),
        (page) => set(page, { gamma: n / 4 }),
        (page) => choose(page, RULES.explorers[1 + n].name),
        (page) => write(page, `${n || "oops"}`),
        (page) => act(page, (work) => withPin(work, 0, RULES)),
        (page) => act(page, (work) => withoutPin(work, RULES.pinNames[n])),
        (page) => page.edits.travel(n < 3 ? "undo" : "redo"),
      ][random(7)];
    });
    const [calm, hurried] = [await openPage(), await openPage()];
    const seen = new Set([calm.work.value]);
    for (const own of acts) {
      own(hurried);
      own(calm);
      await calm.edits.settled();
      seen.add(calm.work.value);
    }
    await hurried.edits.settled();
    const { past, present } = calm.edits.history.value;
    assert.deepEqual(hurried.edits.history.value, calm.edits.history.value);
    for (const state of past.toReversed()) {
      await travel(calm, "undo");
      assert.ok(seen.has(state) && calm.work.value === state && calm.edits.shown.value.scenario === state.scenario);
    }
    for (const _ of past) await travel(calm, "redo");
    assert.equal(calm.work.value, present);
  }
});
