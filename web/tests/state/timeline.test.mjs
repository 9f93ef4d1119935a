import assert from "node:assert/strict";
import { test } from "node:test";
import { Address } from "../../src/state/storage/address";
import { Store } from "../../src/state/storage/store";
import { actionOfKey } from "../../src/state/view/drive";
import { OPENING_MS, stepAt } from "../../src/state/view/opening";
import { fakeStorage, fragmentOf, newPage, openPage, SCENARIO } from "./fake.mjs";

const WALK = fragmentOf({ ...SCENARIO, sampling: "walk" });

/** Loads a page whose site opens on a walk, with a clock that the test moves. */
async function visit(t, { fragment = "#", greets = true, storage = fakeStorage(), entry } = {}) {
  let now = 0;
  t.mock.method(performance, "now", () => now);
  t.mock.timers.reset();
  t.mock.timers.enable({ apis: ["setInterval"] });
  const [page, store, written] = [newPage(), new Store(() => storage, ""), []];
  const tab = { isShowing: () => true, replace: (...change) => written.push(change) };
  const address = new Address(page, tab, store, (own) => (own === "#" ? WALK : own), greets);
  await address.arrive(fragment, entry);
  const wait = (ms) => {
    now += ms;
    t.mock.timers.tick(50);
  };
  return { page, address, store, storage, written, wait };
}

test("the opening starts slowly, never slows down, and reaches any budget", () => {
  for (const budget of [1, 30, 1e3, 4e6, 1e9]) {
    const steps = Array.from({ length: 21 }, (_, second) => stepAt(second / 20, budget));
    assert.deepEqual([steps[0], steps[20]], [0, budget]);
    assert.ok(steps[2] <= 8, `${steps[2]} steps in two seconds`);
    for (let i = 2; i <= 20; i++) assert.ok(steps[i] - steps[i - 1] >= steps[i - 1] - steps[i - 2] - 1);
  }
});

test("the opening follows the clock, leaves no mark, and plays again after a reload", async (t) => {
  const { page, store, storage, written, wait } = await visit(t);
  const [state, writes] = [page.state.value, written.length];
  wait(OPENING_MS / 2); // in one tick, as on a machine that has stalled
  assert.equal(page.playback.position, stepAt(0.5, 100));
  assert.equal(page.playback.playing.value, true);
  wait(OPENING_MS / 2);
  assert.deepEqual([page.playback.stepShown, page.playback.playing.value], [undefined, false]);
  assert.equal(page.state.value, state);
  assert.equal(written.length, writes);
  store.flush();
  assert.equal((await visit(t, { storage, entry: written[0][0] })).page.playback.stepShown, 0);
});

test("a link, reduced motion and a return to the playground open at rest", async (t) => {
  for (const how of [{ fragment: WALK }, { greets: false }])
    assert.equal((await visit(t, how)).page.playback.playing.value, false);
  const { page, address, wait } = await visit(t);
  wait(OPENING_MS);
  await address.arrive("#", address.entry);
  assert.equal(page.playback.playing.value, false);
});

test("the timeline takes the opening over, and an edit or another view ends it", async (t) => {
  const reached = stepAt(0.5, 100);
  const acts = [
    [({ playback }) => playback.hold(), reached],
    [({ playback }) => playback.step(), reached + 1],
    [({ playback }) => playback.seek(7), 7],
    [({ edits }) => edits.change("page", () => ({ seed: 2 })), undefined],
    [(page) => page.look({ view: "optimal" }), undefined],
    [({ drive }) => drive.start(), undefined],
  ];
  for (const [act, step] of acts) {
    const { page, wait } = await visit(t);
    wait(OPENING_MS / 2);
    act(page);
    await page.edits.settled();
    wait(1000);
    assert.deepEqual([page.playback.stepShown, page.playback.playing.value], [step, false], String(act));
  }
});

test("one view's time is not another's, and goes on past the slider", async () => {
  const page = await openPage();
  page.look({ view: "sweeps" });
  page.playback.seek(80);
  page.playback.step();
  page.look({ cell: "0,0" });
  assert.equal(page.playback.position, 81);
  page.look({ view: "mixing" });
  assert.equal(page.playback.position, 0);
});

test("a search for a reward goes there, or says why not, unless it is given up", async () => {
  const page = await openPage();
  await page.playback.nextReward();
  assert.deepEqual([page.view.value.step, page.kit.value.tab], [40, "story"]);
  await page.playback.nextReward();
  assert.deepEqual([page.view.value.step, page.playback.remark.value], [40, "none"]);
  for (const giveUp of [() => page.playback.pause(), () => page.cancel()]) {
    page.playback.seek(3);
    const search = page.playback.nextReward();
    giveUp();
    await search;
    const { searching, remark } = page.playback;
    assert.deepEqual([page.view.value.step, searching.value, remark.value], [3, undefined, undefined]);
    assert.equal(page.edits.refusal.value, undefined);
  }
});

test("moves are taken without a frame, up to the limit, and stay out of undo", async () => {
  const page = await openPage();
  const { drive } = page;
  drive.start();
  for (const action of ["up", "left", "up", "down", "right"]) drive.take(action);
  assert.deepEqual(drive.moves, ["up", "left", "up", "down"]);
  drive.takeBack();
  assert.match(await page.fragment(), /"moves":\["up","left","up"\]/);
  assert.equal(page.edits.history.value.past.length, 0);
  drive.leave();
  assert.doesNotMatch(await page.fragment(), /drive|moves/);
});

test("an edit that changes where the moves lead is pointed out, and a new file ends the walk", async () => {
  const page = await openPage();
  const edit = (change) => {
    page.edits.change("page", () => change);
    return page.edits.settled();
  };
  page.drive.start();
  for (const [change, remade] of [
    [{ gamma: 0.5 }, false],
    [{ world: { map: ["S#G"] } }, true],
    [{ seed: 9 }, true],
  ]) {
    page.drive.startAgain();
    page.drive.take("up");
    await edit(change);
    assert.deepEqual([page.drive.remade.value, page.drive.moves], [remade, ["up"]]);
  }
  await page.opener.open("#");
  assert.deepEqual([page.drive.active, page.drive.moves], [false, []]);
});

test("a key takes only the action that it is named for", () => {
  const keys = ["ArrowUp", "ArrowLeft", "2", "3", "a"];
  const actions = (...names) => keys.map((key) => actionOfKey({ actions: names }, key) ?? "");
  assert.deepEqual(actions("Left", "Right"), ["", "Left", "Right", "", ""]);
  assert.deepEqual(actions("north", "east", "south", "west"), ["north", "west", "east", "south", ""]);
  assert.deepEqual(actions("wait", "cut"), ["", "", "cut", "", ""]);
  const lake = { arrows: true, actions: ["0", "1", "2", "3"], wedges: ["3", "2", "1", "0"] };
  assert.deepEqual(
    keys.map((key) => actionOfKey(lake, key) ?? ""),
    ["3", "0", "1", "2", ""],
  );
});
