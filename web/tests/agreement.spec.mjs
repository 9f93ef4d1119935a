// Plays every control of a homework at random. After each act the figure, the checklist, Hand in and `grade` agree.
import { join } from "node:path";
import { marksOf, question, startHandIn, statuses } from "./support/homework.mjs";
import { button, expect, figure, test } from "./support/page.mjs";
import { mixwell, ROOT } from "./support/program.mjs";
import { seeded } from "./support/seeded.mjs";

const FOLDER = join(ROOT, "web", "tests", "fixtures", "every-control");
const IDS = ["number", "world", "race", "runs", "river", "script", "lab"];
const ROUNDS = Number(process.env.ROUNDS ?? 6);

const NUMBERS = ["0", "0.05", "0.5", "0.9", "1", "2", "5", "9", "40", "-1", "", "0.9^2", "1,125"];
const SCRIPTS = [
  "def choose(s):\n    return 'right'",
  "def choose(s):\n    return random.choice(s.actions)",
  "def choose(s):\n    return 'left'",
  "def choose(s):\n    return 'right' if s.step < 200 else 1 // 0",
  "def choose(s):\n    return ('right'",
  "def policy(s):\n    return max(s.actions, key=lambda a: s.q[a])",
];

/** The ways to use each sort of control, by its selector. `pick` takes one of a list at random. */
const actsOf = (page, pick) => ({
  "input.number": async (box) => {
    await box.fill(pick(NUMBERS));
    if (pick([true, false])) await box.press("Enter");
  },
  "input[type=range]": (slider) => slider.press(pick(["ArrowLeft", "ArrowRight", "Home"])),
  select: async (menu) => menu.selectOption({ index: pick([...(await menu.locator("option").all()).keys()]) }),
  ".cm-content": async (editor) => {
    await editor.click();
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.insertText(pick(SCRIPTS));
  },
  ".surface": async (grid) => {
    const { width, height } = await grid.boundingBox();
    await grid.click({ position: { x: width * pick([0.4, 0.5, 0.6]), y: height * pick([0.3, 0.5, 0.7]) } });
  },
  ":is(.strip, .figure-bar) :is(button, summary):not(.term, .progress *)": async (pressed) => {
    await pressed.click();
    const items = await page.locator(".menu:popover-open button").all();
    if (items.length > 0) await pick(items).click();
  },
});

/** The controls that can be used now, each with its name. */
async function controlsIn(block, acts) {
  const controls = [];
  for (const [selector, act] of Object.entries(acts)) {
    const found = block.locator(`${selector}:visible:not(:disabled)`);
    const names = await found.evaluateAll((all) =>
      all.map((each) => `${each.type} ${each.ariaLabel ?? each.textContent}`),
    );
    controls.push(...names.map((name, i) => ({ name, use: () => act(found.nth(i)) })));
  }
  return controls;
}

/** Gives which questions pass. */
async function expectAgreement(page, info) {
  const link = await startHandIn(page);
  const early = await statuses(page).allInnerTexts();
  const marks = marksOf(link, join(FOLDER, "every-control.md"), info);
  const passes = IDS.map((id) => marks[id] === "1");
  for (const [i, status] of early.entries())
    if (status !== "not checked yet") expect(/^(solved|answered)$/.test(status), IDS[i]).toBe(passes[i]);
  await expect(statuses(page)).toHaveText(passes.map((pass) => (pass ? /^(solved|answered)$/ : /begun$/)));
  const undone = passes.flatMap((pass, i) => (pass ? [] : [i + 1])).join(", ");
  await expect(page.locator("dialog .note")).toContainText(undone ? [`Not yet done: question ${undone}.`] : []);
  await expect(page.locator(".challenge [aria-busy=true]")).toHaveCount(0);
  for (const [i, block] of (await page.locator("[data-block]:has(> h3.question)").all()).entries())
    for (const verdict of await figure(block, "verdict").all())
      await expect(verdict, IDS[i]).toHaveText(passes[i] ? "Solved." : "Not yet.");
  await button(page, "Close").click();
  return passes;
}

test("after each act the figure, the checklist, Hand in and the grader agree", async ({ page, notes }, info) => {
  test.setTimeout(1_200_000);
  const random = seeded(Number(process.env.SEED ?? 20_270_101));
  const pick = (list) => list[random(list.length)];
  const acts = actsOf(page, pick);
  mixwell(["build", info.outputPath("site"), "--lessons", FOLDER]);
  await page.goto(`${notes.url}site/#lesson=every-control`);
  const [used, outcomes] = [new Set(), new Set()];
  const act = async (place, choose) => {
    const block = await question(page, place + 1);
    if (place > 0) await expect(figure(block, "verdict")).toBeVisible();
    const control = choose(await controlsIn(block, acts));
    if (!control) return false;
    used.add(`${place} ${control.name}`);
    await test.step(`${IDS[place]}: ${control.name}`, async () => {
      await control.use();
      if (random(12) === 0) await page.reload();
      for (const pass of (await expectAgreement(page, info)).slice(1)) outcomes.add(pass);
    });
    return true;
  };
  // First each control that a question starts with, in a random order, and then any that have come since.
  for (const place of IDS.keys()) {
    let starting;
    const unused = (controls) => {
      starting ??= controls.map(({ name }) => name);
      const left = controls.filter(({ name }) => starting.includes(name) && !used.has(`${place} ${name}`));
      return left.length > 0 ? pick(left) : undefined;
    };
    while (await act(place, unused));
  }
  for (let round = 0; round < ROUNDS; round++) for (const place of IDS.keys()) await act(place, pick);
  expect(outcomes).toEqual(new Set([true, false]));
});
