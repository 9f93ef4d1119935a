// The screen says only what is so.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  button,
  code,
  compare,
  download,
  drawn,
  expect,
  explorer,
  field,
  figure,
  link,
  more,
  open,
  openUnfolded,
  option,
  pick,
  QUICK,
  scenario,
  settled,
  site,
  test,
  type,
} from "./support/page.mjs";
import { mixwell, ROOT } from "./support/program.mjs";

test("results of other settings are dimmed, and are not exported", async ({ page }) => {
  await openUnfolded(page, `${QUICK}&target=0.3&parallel=1`);
  await expect(page.locator("[data-chart=regret]")).toHaveAttribute("data-legend", /parallel/);
  await type(page, "Steps", "100");
  await expect(page.getByRole("alert")).toContainText("one call of the parallel sampler");
  await expect(page.locator("[data-chart=regret]")).not.toHaveAttribute("data-legend", /parallel/);
  await (await option(page, "Learner regret", "Compare with parallel sampling")).uncheck();
  await page.keyboard.press("Escape");
  await type(page, "Steps", "1e9");
  await expect(figure(page, "targets")).toHaveClass(/stale/);
  await pick(page, "File", "Regret chart (SVG)");
  await expect(page.getByRole("alert")).toContainText("earlier settings");
  await button(page, "Run them").click();
  await expect(page.locator(".regret .chart")).not.toHaveClass(/stale/);
  await button(page, "Cancel").click();
  expect(String(await download(page, "Regret chart (SVG)"))).toContain("unfinished, 0 of 2 runs ended");
});

test("learners and pins keep their identities", async ({ page }) => {
  await openUnfolded(page, `${QUICK}&view=learned`);
  for (let added = 0; added < 4; added++) await pick(page, "Add", "Model-based, indirect");
  await page.getByLabel("Learner shown").selectOption("4");
  const colours = () => page.locator(".learner i").evaluateAll((all) => all.map((own) => own.style.background));
  const before = await colours();
  for (const place of [0, 1]) await page.locator(".learner summary").nth(place).click();
  await button(page, "Remove this learner").first().dblclick({ delay: 100 });
  await expect(page.getByLabel("Learner shown")).toHaveValue("3");
  expect(await colours()).toEqual(before.slice(1));

  await compare(page, "Pin to compare");
  await type(page, "Steps", "2000");
  await compare(page, "Pin to compare");
  await button(page, "Remove pin A").click();
  await type(page, "Steps", "3000");
  const address = await link(page);
  await page.goto("about:blank");
  await page.goto(address);
  await expect(page.locator(".compare tbody")).toContainText(/pin B.*left 1.25.*; 2,000 steps/);
  expect(await colours()).toEqual(before.slice(1));
});

test("a number out of range is refused by its box, and goes nowhere", async ({ page }) => {
  await open(page);
  await explorer(page, "Script");
  await pick(page, "Starters", "Follow the wall");
  await type(page, "pull", "3");
  await type(page, "pull", "100");
  await expect(field(page, "pull")).toHaveAccessibleDescription(/100 is out of range; use 0 to/);
  await expect.poll(async () => (await scenario(page)).explore.sliders).toEqual({ pull: 3 });
  await pick(page, "Starters", "Head for the door");
  await expect(field(page, "column")).toBeVisible();
  expect((await scenario(page)).explore.sliders).toBeUndefined();
  await more(page, "Theorem 1");
  await type(page, "Reward functions L", "1e30");
  await expect(field(page, "Reward functions L")).toHaveAccessibleDescription(/out of range; use 1 to 1000 M/);
});

test("the timeline stops with no runs, and a picked cell shows its figures beside a step", async ({ page }) => {
  await openUnfolded(page);
  await button(page, "Step").click();
  await expect(page.locator(".story")).toBeVisible();
  await page.getByRole("application").press("ArrowDown");
  await expect(figure(page, "cell")).toContainText("Row 1, column 1");
  await button(page, "Play").click();
  await type(page, "Runs", "0");
  await expect(button(page, "Play")).toBeDisabled();
});

test("another kind of explorer takes the place of Best fixed policy", async ({ page }) => {
  await open(page);
  await compare(page, "Best fixed policy");
  await expect(figure(page, "pmin")).toHaveText("0.0023");
  await expect(page.getByText("painted")).toHaveCount(0);
  await explorer(page, "Action weights");
  await settled(page);
  await expect(figure(page, "pmin")).not.toHaveText("0.0023");
  expect((await scenario(page)).explore.overrides).toBeUndefined();
});

test("an address gets what it names, or is told why not", async ({ page, notes }, info) => {
  await page.goto(`${site()}#lab=sample-rate&show=nope`);
  await expect(page.getByRole("alert")).toContainText('no chart "nope"');
  await expect(page.locator(".stage")).toHaveCount(0);
  mixwell(["build", info.outputPath("site"), "--scenario", "river-swim"]);
  await page.goto(`${notes.url}site/#alpha=0.001`);
  await drawn(page);
  expect(await scenario(page)).toMatchObject({ title: "RiverSwim", alpha: 0.001 });
});

test("the guide's Content-Security-Policy works, and what a stricter one bars is named", async ({
  page,
  notes,
  errors,
}, info) => {
  const [policy] = readFileSync(join(ROOT, "docs", "instructors.md"), "utf8").match(
    /(?<=^Content-Security-Policy: ).*/m,
  );
  mixwell(["build", info.outputPath("site")]);
  const visit = async (own) => {
    notes.headers["content-security-policy"] = own;
    await page.goto("about:blank");
    await page.goto(`${notes.url}site/${QUICK}`);
  };
  await visit(policy);
  await drawn(page);
  await explorer(page, "Script");
  await code(page, "def policy(s): return 'up'");
  await expect(figure(page, "pmin")).toHaveText("0");
  await download(page, "Grid (PNG)");
  expect(errors).toEqual([]);
  for (const [word, cause] of [
    [" blob:", "bars Workers made from blob:"],
    [" 'wasm-unsafe-eval'", "bars WebAssembly"],
  ]) {
    await visit(policy.replaceAll(word, ""));
    await expect(page.locator("main")).toContainText(cause);
  }
  // The canvas can't start without inline scripts, and the grid is drawn without it.
  await visit(policy.replace("'self' 'unsafe-inline' 'wasm", "'self' 'wasm"));
  await expect(page.locator("svg.cells path[fill^=rgb]").first()).toBeVisible();
  expect(errors.splice(0).filter((error) => !/Content Security Policy/i.test(error))).toEqual([]);
});

test("a browser with no popovers is told that it is too old", async ({ page }) => {
  await page.addInitScript(() => delete HTMLElement.prototype.popover);
  await page.goto(site());
  await expect(page.locator("#app")).toHaveText(/^This browser is too old. Mixwell needs Chrome or Edge 114/);
});
