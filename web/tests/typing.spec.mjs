// Nothing that a person types or makes is lost.
import {
  button,
  code,
  drawn,
  expect,
  explorer,
  field,
  figure,
  link,
  load,
  more,
  open,
  openUnfolded,
  QUICK,
  scenario,
  site,
  stroke,
  test,
  type,
} from "./support/page.mjs";

const PAUSE_MS = 1200;
const mapOf = (page) => link(page).then(async () => (await scenario(page)).world.map);
const section = (page, name) => page.getByRole("link", { name, exact: true }).click();

async function retype(page, name, text) {
  await field(page, name).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type(text);
}

test("a pause leaves what is being typed alone, in an experiment and during Play", async ({ page }) => {
  await page.goto(`${site()}#lab=log-n`);
  const box = page.locator("input.number").nth(1);
  await retype(page, await box.getAttribute("aria-label"), "0");
  await page.waitForTimeout(PAUSE_MS);
  await page.keyboard.type(".");
  await page.waitForTimeout(PAUSE_MS);
  await page.keyboard.type("4");
  await expect(box).toHaveValue("0.4");
  await expect(page).toHaveURL(/%3D0.4/);

  await open(page);
  await more(page, "Theorem 1");
  await button(page, "Replay").click();
  await expect(page.locator(".caption[data-view]")).toContainText(/in \d\d steps/);
  await expect(page.locator(".calculator")).toBeVisible();
  await retype(page, "Go to step", "77");
  await page.waitForTimeout(PAUSE_MS);
  await page.keyboard.type("7");
  await expect(page.locator(".caption[data-view]")).toContainText("in 777 steps");
});

test("fast typing in the editor arrives whole on a slow machine", async ({ page, context }) => {
  await open(page);
  await explorer(page, "Script");
  await code(page, "def policy(s): return 'up'");
  await (await context.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 6 });
  const words = " # the quick brown fox jumps over the lazy dog".repeat(3);
  for (const [i, word] of words.split(/(?= )/).entries()) {
    await page.keyboard.type(word);
    await page.waitForTimeout(i % 3 === 0 ? 290 + 5 * i : 0);
  }
  await expect.poll(async () => (await scenario(page)).explore.source).toBe(`def policy(s): return 'up'${words}`);
});

test("a reward that is still being typed is the one that is drawn, and undo restores cut rows", async ({ page }) => {
  await openUnfolded(page);
  await button(page, "Prize").click();
  await retype(page, "Reward of a new prize", "7");
  await stroke(page, [0, 2]);
  const map = await mapOf(page);
  expect((await scenario(page)).world.tiles[map[0][2]].reward).toBe(7);
  await retype(page, "Rows", "3\n");
  expect(await mapOf(page)).toHaveLength(3);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(field(page, "Rows")).toHaveValue("8");
  await field(page, "Rows").blur();
  expect(await mapOf(page)).toEqual(map);
});

test("a drawing outlives a damaged link and a reload, even one that comes at once", async ({ page }) => {
  await openUnfolded(page);
  await button(page, "Wall").click();
  await stroke(page, [0, 2]);
  const map = await mapOf(page);
  await page.goto(`${site()}#s=damaged`);
  await expect(page.getByRole("alert")).toContainText("what you had before");
  await retype(page, "Seed", "42");
  await page.reload();
  await expect(field(page, "Seed")).toHaveValue("42");
  expect(await mapOf(page)).toEqual(map);
});

test("Edit as text carries a change between its tabs, and takes all that Open takes", async ({ page }) => {
  await openUnfolded(page);
  await button(page, "Edit as text…").click();
  await field(page, "Map").fill("S . g\nW W G");
  await button(page, "Whole scenario").click();
  await expect(page.getByLabel("Meaning of W")).toHaveValue("wall");
  await button(page, "Open the map").click();
  await expect(field(page, "Scenario")).toHaveValue(/"##G"/);
  await field(page, "Scenario").fill((await field(page, "Scenario").inputValue()).replace('"seed": 1', '"seed": 5'));
  await button(page, "Map").click();
  await expect(field(page, "Map")).toHaveValue("S.g\n##G");
  await button(page, "Apply").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect(await scenario(page)).toMatchObject({ seed: 5, world: { map: ["S.g", "##G"], slip: 0.2 } });
});

test("a file whose letters are unclear asks what they mean", async ({ page }) => {
  await open(page);
  const buffer = Buffer.from("XXXXX\nXS.GX\nXXXXX\n");
  await page.locator("input[type=file]").setInputFiles({ name: "maze.txt", mimeType: "text/plain", buffer });
  await page.getByLabel("Meaning of X").selectOption("wall");
  await button(page, "Open the map").click();
  await expect.poll(() => mapOf(page)).toEqual(["#####", "#S.G#", "#####"]);
  await expect(load(page, String(buffer))).rejects.toThrow(/what "X" means/);
});

test("lesson work, the calculator and an experiment's settings outlive leaving and a reload", async ({
  page,
  context,
}) => {
  await open(page);
  await more(page, "Theorem 1");
  await type(page, "Reward functions L", "12");
  await section(page, "Experiments");
  await section(page, "With m samples of each pair, the error falls as 1/√m");
  await type(page, "Largest number of samples of each pair", "300");
  await section(page, "Lessons");
  await page.locator(".contents a[href$=pruning]").click();
  await page.locator(".predict button").first().click();
  const last = (own) => own.locator(".lesson > div").last();
  await last(page).scrollIntoViewIfNeeded();
  const { lessons } = await page.evaluate(async () => {
    const { body } = await fetch(JSON.parse(window.manifest.textContent).assets["lessons.json"].url);
    return new Response(body.pipeThrough(new DecompressionStream("gzip"))).json();
  });
  const { challenge } = lessons.find(({ name }) => name === "pruning").blocks.at(-1).figure;
  await type(last(page), "Threshold α", new URLSearchParams(challenge.solution).get("alpha"));
  await expect(figure(page, "verdict")).toHaveText("Solved.");
  const lesson = page.url();
  await section(page, "Playground");
  await page.reload();
  await expect(field(page, "Reward functions L")).toHaveValue("12");
  await section(page, "Experiments");
  await expect(field(page, "Largest number of samples of each pair")).toHaveValue("300");
  await page.close();

  const later = await context.newPage();
  await later.goto(lesson);
  await expect(later.locator(".predict button").first()).toHaveAttribute("aria-pressed", "true");
  await last(later).scrollIntoViewIfNeeded();
  await expect(figure(later, "verdict")).toHaveText("Solved.");
  await button(last(later), "Reset").click();
  await expect(figure(later, "verdict")).toHaveText("Not yet.");
  await button(last(later), "Undo").click();
  await expect(figure(later, "verdict")).toHaveText("Solved.");
});

test("Reset does not need a figure's file again", async ({ page, notes }) => {
  notes.pages["/lake.txt"] = "SG";
  notes.pages["/index.html"] =
    `<!doctype html><title>Notes</title><script src="${site()}embed.js"></script><mixwell-figure src="lake.txt"></mixwell-figure>`;
  await page.goto(notes.url);
  const frame = page.frameLocator("iframe");
  await drawn(frame);
  await type(frame, "Weight of left", "3");
  delete notes.pages["/lake.txt"];
  await button(frame, "Reset").click();
  await expect(field(frame, "Weight of left")).toHaveValue("1");
});

test("a number with two likely readings is asked about, and one as the page prints it is read", async ({ page }) => {
  await openUnfolded(page, `${QUICK}&explore.kind=q-learning`);
  await type(page, "Reward of a plain step", "−1,000");
  await type(page, "Initial Q", "1,125");
  await expect(page.getByRole("alert")).toContainText("Which number do you mean by “1,125”?");
  await link(page);
  expect((await scenario(page)).explore.initial).toBe(0);
  await button(page.getByRole("alert"), "1.125").click();
  await link(page);
  const { world, explore } = await scenario(page);
  expect([world.stepReward, explore.initial]).toEqual([-1000, 1.125]);
});

test("text that was left unapplied changes only what was typed in it", async ({ page }) => {
  await openUnfolded(page);
  await button(page, "Edit as text…").click();
  await field(page, "Map").fill("S.G");
  await button(page, "Whole scenario").click();
  await expect(field(page, "Scenario")).toHaveValue(/S\.G/);
  await page.keyboard.press("Escape");
  await type(page, "Discount γ", "0.5");
  await type(page, "Weight of up", "3");
  await button(page, "Edit as text…").click();
  await button(page, "Apply").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  const { world, gamma, explore, note } = await scenario(page);
  expect([world.map, gamma, explore.weights.up, note]).toEqual([["S.G"], 0.5, 3, undefined]);
});
