import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { LEARNING_STARTERS, STARTERS } from "../../src/editor/starters";
import { pack, unpack } from "../../src/state/storage/saved";
import { explorersOf, textOf } from "../../src/state/work/explorers";
import { withEdit } from "../../src/state/work/merge";
import { asWritten, withPin, withScenario, withWritten } from "../../src/state/work/work";
import { seeded } from "../support/seeded.mjs";
import { act, add, change, choose, explorerOf, remove, takeScript, turn, write } from "./acts.mjs";
import { fragmentOf, newPage, openPage, RULES, SCENARIO } from "./fake.mjs";

const LEARNER = "def choose(s): mine";
const PAINT = { "0,0": { up: 1 } };
const scenarioOf = (page) => page.work.value.scenario;
const plain = (value) => JSON.parse(JSON.stringify(value));
const looks = (page) => page.edits.entrants.value.map(({ colour, name }) => [colour, name]);
const openExample = (page, more) => page.opener.open(fragmentOf({ ...SCENARIO, ...more }), { example: true });

test("a script with a mistake stays in its editor, and the last good one runs", async () => {
  const page = await openPage();
  await choose(page, "script");
  await write(page, "good");
  await write(page, "oops");
  assert.deepEqual([scenarioOf(page).explore.source, textOf(explorerOf(page))], ["good", "oops"]);
  assert.match(page.edits.mistakes.value.get(1).message, /mistake/);
  assert.throws(() => page.checkFinished("A file"), /has a mistake/);
  page.edits.travel("undo");
  await page.edits.settled();
  assert.deepEqual([textOf(explorerOf(page)), page.edits.mistakes.value.size], ["good", 0]);
});

test("a script that is no longer on screen refuses no edit, and one that is names its explorer", async () => {
  const page = await openPage();
  const rival = await add(page, "script");
  await write(page, "narrow", rival);
  const widen = () => act(page, (work) => withScenario(work, { ...work.scenario, world: { map: ["S..G"] } }, RULES));
  assert.match((await widen()).message, /^script: the script has a mistake/);
  await write(page, "oops", rival);
  await widen();
  assert.deepEqual([scenarioOf(page).world.map, textOf(explorerOf(page, rival))], [["S..G"], "oops"]);
});

test("a script that starts to learn gets its limits in the same step of undo, and only then", async () => {
  const page = await openPage();
  await choose(page, "script");
  await change(page, { overrides: PAINT });
  const limits = () => [scenarioOf(page).budget, scenarioOf(page).sampling, scenarioOf(page).explore.overrides];
  await write(page, `${LEARNER} oops`);
  assert.deepEqual(limits(), [100, "parallel", PAINT]);
  await write(page, LEARNER);
  assert.deepEqual(limits(), [40, "walk", undefined]);
  page.edits.travel("undo");
  await page.edits.settled();
  assert.deepEqual(limits(), [100, "parallel", PAINT]);
  await write(page, LEARNER);
  page.edits.change("budget", () => ({ budget: 90 }));
  await write(page, `${LEARNER} again`);
  assert.equal(scenarioOf(page).budget, 90);
  await turn(page, false);
  assert.deepEqual(scenarioOf(page).explore.overrides, PAINT);
});

test("each sort of Code keeps its own script", async () => {
  const page = await openPage();
  const scriptOf = async (entry) => (await choose(page, entry)).scenario.explore.source;
  await choose(page, "script");
  await write(page, "fixed");
  await choose(page, "sarsa");
  assert.equal(await scriptOf("agent"), LEARNING_STARTERS["Q-learning"]);
  assert.deepEqual([scenarioOf(page).explore.kind, scenarioOf(page).budget], ["script", 40]);
  await write(page, LEARNER);
  assert.equal(await scriptOf("script"), "fixed");
  assert.equal((await turn(page, true)).scenario.explore.source, LEARNER);
  await choose(page, "softmax");
  assert.equal(await scriptOf("script"), "fixed");
  assert.equal(await scriptOf("agent"), LEARNER);
});

test("a script, its sliders and paint outlast Learns, a link, and an example, an edit as text or a pin", async () => {
  const learning = { explore: { kind: "sarsa" }, gamma: 0.5 };
  const detours = [
    (page) => openExample(page, learning),
    (page) =>
      page.opener.open(Buffer.from(fragmentOf({ ...scenarioOf(page), ...learning })), { edited: scenarioOf(page) }),
    (page) => act(page, (work) => withScenario(work, { ...SCENARIO, ...learning }, RULES)),
  ];
  for (const detour of detours) {
    const page = await openPage();
    await choose(page, "script");
    await write(page, "mine");
    await change(page, { sliders: { pull: 5 }, overrides: PAINT });
    await turn(page, true);
    await detour(page);
    const shared = newPage();
    await shared.opener.open(await page.fragment());
    await turn(shared, false);
    assert.deepEqual(plain(scenarioOf(shared).explore), {
      kind: "script",
      source: "mine",
      sliders: { pull: 5 },
      overrides: PAINT,
    });
  }
});

test("a starter does not inherit the last script's sliders, and that script can be taken back with them", async () => {
  const page = await openPage();
  await choose(page, "script");
  await write(page, "mine");
  await change(page, { sliders: { pull: 5 } });
  await takeScript(page, { source: STARTERS["Follow the wall"] });
  assert.deepEqual(plain(scenarioOf(page).explore), { kind: "script", source: STARTERS["Follow the wall"] });
  await takeScript(page, page.work.value.spares[0]);
  assert.deepEqual(plain([scenarioOf(page).explore, page.work.value.spares]), [
    { kind: "script", source: "mine", sliders: { pull: 5 } },
    [],
  ]);
});

test("Best explorer's weights go with another kind, and paint stays", async () => {
  for (const [label, left] of [
    [undefined, PAINT],
    [RULES.bestLabel, undefined],
  ]) {
    const page = await openPage();
    await change(page, { label, overrides: PAINT });
    await choose(page, "softmax");
    assert.equal(scenarioOf(page).explore.overrides, left);
  }
});

test("a slow explorer lowers the budget in the same step, and a fixed one comes back with its paint", async () => {
  const page = await openPage();
  const explore = { kind: "softmax", temperature: 2, overrides: PAINT };
  await change(page, explore);
  await choose(page, "r-max");
  const { budget, sampling } = scenarioOf(page);
  assert.deepEqual([budget, sampling, scenarioOf(page).explore.overrides], [30, "walk", undefined]);
  assert.equal(page.edits.history.value.past.length, 2);
  await turn(page, false);
  assert.deepEqual(plain(scenarioOf(page).explore), explore);
  assert.equal((await turn(page, true)).scenario.explore.kind, "r-max");
});

test("choosing the kind that is already chosen is no step of undo", async () => {
  const page = await openPage();
  await choose(page, "uniform");
  assert.deepEqual(page.edits.history.value.past, []);
});

test("Uniform random and Action weights are two entries, and each comes back as it was left", async () => {
  const page = await openPage();
  await choose(page, "weights");
  assert.deepEqual(new Set(Object.values(scenarioOf(page).explore.weights)), new Set([1]));
  assert.equal(explorerOf(page).earlier, undefined);
  await change(page, { weights: { up: 3 } });
  await choose(page, "uniform");
  await turn(page, true);
  await turn(page, false);
  assert.deepEqual(plain(scenarioOf(page).explore), { kind: "uniform" });
  await choose(page, "weights");
  assert.deepEqual(scenarioOf(page).explore.weights, { up: 3 });
});

test("the selection and a sweep stay with their explorer, and a sweep goes with it", async () => {
  const page = await openPage();
  const [first, second] = [await add(page, "sarsa"), await add(page, "r-max")];
  page.follow(second);
  page.look({ vary: "rivals.1.m=1,2" });
  const seen = () => [page.edits.shown.value.colour, page.view.value.vary];
  await remove(page, first);
  assert.deepEqual(seen(), [second, "rivals.0.m=1,2"]);
  await remove(page, second);
  assert.deepEqual(seen(), [1, undefined]);
});

test("a pin is of the selected explorer, and restoring it moves no colour", async () => {
  const page = await openPage();
  await add(page, "sarsa");
  const before = looks(page);
  await act(page, (work) => withPin(work, 1, RULES));
  await act(page, (work) => withScenario(work, work.pins[0].scenario, RULES));
  assert.deepEqual([scenarioOf(page).explore.kind, looks(page)], ["sarsa", before.toReversed()]);
});

test("an answer holds what the editors hold, and opens with its mistake", async () => {
  const [page, other] = [await openPage(), await openPage()];
  const rival = await add(page, "script");
  await write(page, "oops", rival);
  await act(other, (work) => withWritten(work, asWritten(page.work.value), RULES));
  assert.deepEqual([textOf(explorerOf(other, rival)), other.edits.mistakes.value.has(rival)], ["oops", true]);
});

test("an old edit as text changes only what was changed in it", () => {
  const base = { ...SCENARIO, explore: { kind: "softmax", temperature: 1 } };
  const edited = { ...base, world: { map: ["SG"] }, seed: 4, explore: { kind: "softmax", temperature: 2 } };
  const present = {
    ...base,
    world: { ...base.world, slip: 0.1 },
    gamma: 0.5,
    explore: { ...base.explore, overrides: PAINT },
  };
  const explore = { kind: "softmax", temperature: 2, overrides: PAINT };
  assert.deepEqual(withEdit(base, edited, present), {
    ...base,
    world: { map: ["SG"], slip: 0.1 },
    gamma: 0.5,
    seed: 4,
    explore,
  });
  assert.deepEqual(withEdit(base, edited, { ...base, explore: { kind: "sarsa" } }).explore, edited.explore);
});

test("what version 1 saved opens with every script and all its paint", () => {
  const fixture = JSON.parse(readFileSync("../fixtures/version-1/playground.json", "utf8"));
  const { state } = JSON.parse(fixture.sessionStorage["mixwell:/:playground"]);
  const rules = { ...RULES, explorers: [...RULES.explorers, { name: "q-learning", learns: true }] };
  const { history } = unpack(state, rules);
  const old = JSON.parse(state.present);
  const [first] = explorersOf(history.present);
  assert.equal(first.unfinished, old.draft);
  assert.deepEqual(first.paint, old.shelf.script.overrides);
  assert.deepEqual(
    plain(first.earlier.find(({ kind }) => kind === "script")),
    plain({ ...old.shelf.script, overrides: undefined }),
  );
  assert.equal(history.past.length, state.past.length);
  assert.deepEqual(plain(unpack(pack({ history }), rules).history), plain(history));
});

test("no act loses a script or paint that it does not overwrite, nor changes another explorer's name or colour", async () => {
  for (let seed = 1; seed <= 40; seed++) {
    const random = seeded(seed * 104_729);
    const any = (list) => list[random(list.length)];
    const page = await openPage();
    const made = new Set();
    const forget = (...parts) => parts.map((part) => made.delete(JSON.stringify(part)));
    for (let turns = 0; turns < 80; turns++) {
      const explorer = any(explorersOf(page.work.value));
      const { colour, spec, earlier = [] } = explorer;
      const before = looks(page).filter(([other]) => other !== colour);
      let replaces = false;
      const replacing = (how) => () => {
        replaces = true;
        return how();
      };
      const acts = [
        () => choose(page, any(["uniform", "weights", "softmax", "script", "script", "agent", "sarsa"]), colour),
        () => turn(page, random(2) === 0, colour),
        () => page.follow(colour),
        () => before.length < 5 && add(page, any(["script", "agent", "sarsa", "weights"])),
        () => change(page, { label: any([undefined, "mine"]) }, colour),
        () =>
          spec.source &&
          takeScript(
            page,
            any([{ source: STARTERS["Uniform random"] }, ...page.work.value.spares.filter((spare) => spare.source)]),
            colour,
          ),
        async () => {
          if (!spec.source) return;
          const text = `${any(["fixed", LEARNER])} ${turns} ${any(["", "oops"])}`;
          forget(textOf(explorer));
          made.add(JSON.stringify(text));
          await write(page, text, colour);
        },
        async () => {
          if (spec.kind === "sarsa" || spec.source?.includes("choose")) return;
          const overrides = { [`0,${random(3)}`]: { up: turns } };
          forget(spec.overrides);
          made.add(JSON.stringify(overrides));
          await change(page, { overrides }, colour);
        },
        async () => {
          if (before.length === 0) return;
          forget(textOf(explorer), spec.overrides, explorer.paint, ...earlier.map(({ source }) => source));
          await remove(page, colour);
        },
        () => act(page, (work) => withPin(work, 0, RULES)),
        replacing(() =>
          act(page, (work) => (work.pins[0] ? withScenario(work, any(work.pins).scenario, RULES) : work)),
        ),
        replacing(() =>
          openExample(page, {
            world: { map: [any(["SG", "S.G"])] },
            explore: any([{ kind: "sarsa" }, { kind: "script", source: "theirs" }]),
          }),
        ),
      ];
      await any(acts)();
      const { spares } = page.work.value;
      const held = explorersOf(page.work.value).flatMap((one) => [
        textOf(one),
        one.paint,
        one.spec.overrides,
        ...(one.earlier ?? []).map(({ source }) => source),
      ]);
      const reachable = [...held, ...spares.map(({ source, overrides }) => source ?? overrides)].map((part) =>
        JSON.stringify(part),
      );
      assert.deepEqual(
        [...made].filter((part) => !reachable.includes(part)),
        [],
        `seed ${seed}, turn ${turns}`,
      );
      const after = new Map(looks(page));
      if (!replaces)
        assert.deepEqual(
          before.map(([other]) => [other, after.get(other)]),
          before,
          `seed ${seed}, turn ${turns}`,
        );
      assert.equal(new Set(after.values()).size, page.work.value.identities.length);
    }
  }
});
