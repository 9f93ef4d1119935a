import { mkdirSync, writeFileSync } from "node:fs";
import {
  button,
  code,
  download,
  expect,
  expectSameReport,
  field,
  figure,
  open,
  QUICK,
  site,
  test,
  type,
} from "./support/page.mjs";
import { mixwell } from "./support/program.mjs";

const catalog = (page) => page.evaluate(() => JSON.parse(window.manifest.textContent).catalog);

/** The lessons in full, from the asset that the page loads. */
const course = (page) =>
  page.evaluate(async () => {
    const { body } = await fetch(JSON.parse(window.manifest.textContent).assets["lessons.json"].url);
    return new Response(body.pipeThrough(new DecompressionStream("gzip"))).json();
  });

const mark = (page, title) => page.locator(".contents li").filter({ hasText: title }).getByRole("img");

const LABELS = {
  alpha: "Threshold α",
  epsilon: "Exploration rate ε",
  "explore.decay": "Half-life of ε",
  "explore.m": "Trials m",
  "explore.step": "Step size η",
  "learners.0.n": "Steps ahead n of learner 1",
};

/** Makes one setting of a solution by hand. Only an experiment has `settings`. */
async function enter(page, within, [key, value], settings) {
  if (key === "explore.kind") return;
  if (key === "explore.source") return code(page, value);
  if (key === "explore.decay") await within.getByText("More settings", { exact: true }).click();
  if (key.startsWith("learners.")) await within.locator(".learner summary").first().click();
  const label = settings?.find((s) => s.key === key).label ?? LABELS[key];
  await type(within, label ?? key.replace("explore.weights.", "Weight of "), value);
}

test("every challenge is solved on the page, with the controls that it shows", async ({ page }) => {
  test.slow();
  await page.goto(`${site()}#lesson=walker`);
  const [{ lessons }, { experiments }] = [await course(page), await catalog(page)];
  for (const { name, title, blocks } of lessons) {
    await page.getByRole("link", { name: title, exact: true }).click();
    await expect(mark(page, title)).toHaveCount(0);
    for (const [i, { answer }] of blocks.flatMap((block) => block.prediction ?? []).entries()) {
      await page.locator(".predict").nth(i).getByRole("button").nth(answer).click();
      await expect(page.locator(".predict").nth(i)).toContainText("Right.");
    }
    await expect(mark(page, title)).toHaveAccessibleName(/^Begun/);
    await expect(page.locator(".math:not(:has(math)), .temml-error")).toHaveCount(0);
    const last = page.locator(".lesson > div").last();
    await last.scrollIntoViewIfNeeded();
    await expect(figure(last, "verdict"), name).toHaveText("Not yet.");
    await expect(button(last, "Best fixed policy")).toHaveCount(0);
    const { link, challenge } = blocks.at(-1).figure;
    const settings = experiments.find((lab) => link.startsWith(`#lab=${lab.name}`))?.settings;
    for (const setting of new URLSearchParams(challenge.solution.replace(/(^|&)set=/g, "$1")))
      await enter(page, last, setting, settings);
    await expect(figure(last, "verdict"), name).toHaveText("Solved.");
    await expect(mark(page, title)).toHaveAccessibleName("Done");
  }
  await expect(page.locator(".contents .done")).toHaveCount(lessons.length);
  await page.getByRole("link", { name: "Deep exploration", exact: true }).click();
  await page.locator(".lesson > div").last().scrollIntoViewIfNeeded();
  await expect(field(page, "Script")).toContainText("defaultdict(lambda: 1)");
  const [playground] = await Promise.all([
    page.waitForEvent("popup"),
    page.locator(".lesson > div").last().getByRole("link", { name: "Open in the playground" }).click(),
  ]);
  await expect(field(playground, "Script")).toContainText("defaultdict(lambda: 1)");
  await expect(button(playground, "Share")).toBeVisible();
});

test("the contents follow a challenge through a reload, Reset, Undo and another tab", async ({ page, context }) => {
  await page.goto(`${site()}#lesson=walker`);
  const [tick, last] = [mark(page, "Follow the agent"), page.locator(".lesson > div").last()];
  await page.locator(".predict button").first().click();
  await expect(tick).toHaveText("1/3");
  await page.locator(".predict button").last().click();
  await last.scrollIntoViewIfNeeded();
  await type(last, "Weight of right", "2");
  await expect(tick).toHaveText("✓");
  await page.reload();
  await expect(tick).toHaveText("✓");
  const other = await context.newPage();
  await other.goto(`${site()}#lesson=mixing`);
  await expect(mark(other, "Follow the agent")).toHaveText("✓");
  await page.bringToFront();
  await last.scrollIntoViewIfNeeded();
  await button(last, "Reset").click();
  await expect(tick).toHaveText("2/3");
  await expect(mark(other, "Follow the agent")).toHaveText("2/3");
  await button(last, "Undo").click();
  await expect(field(last, "Weight of right")).toHaveValue("2");
  await expect(tick).toHaveText("✓");
});

test("the lessons open on the bandit and follow their tracks, and a remark on a source is folded", async ({ page }) => {
  await open(page, QUICK);
  await page.getByRole("link", { name: "Lessons", exact: true }).click();
  const title = page.locator(".lesson > h2");
  await expect(title).toHaveText("Exploring has a price");
  await expect(page.locator(".contents h2")).toHaveText(["A first course", "How many samples?"]);
  await page.getByRole("link", { name: "Next: Follow the agent" }).click();
  await page.getByRole("link", { name: "Previous: Exploring has a price" }).click();
  await expect(title).toHaveText("Exploring has a price");
  await page.getByRole("link", { name: "Why doesn't my agent learn?", exact: true }).click();
  await page.getByRole("link", { name: "Next track: How many samples?" }).click();
  await expect(title).toHaveText("Learning from samples");
  const remark = page.getByText("They give only orders of growth");
  await expect(remark).toBeHidden();
  await page.getByText("Where Kearns and Singh are loose").click();
  await expect(remark).toBeVisible();
});

test("each recording of the lesson on a stuck agent gets its own verdict", async ({ page }) => {
  await page.goto(`${site()}#lesson=diagnosis`);
  for (const [i, verdict] of [
    "Its exploration holds it back",
    "Its update holds it back",
    "Nothing holds it back",
  ].entries()) {
    const shown = page.locator(".lesson .figure").nth(i + 1);
    await shown.scrollIntoViewIfNeeded();
    await expect(shown).toContainText(verdict);
  }
});

test("figures that were never on screen are worked out, ready to print", async ({ page }) => {
  for (const name of ["walker", "backups"]) {
    await page.goto(`${site()}#lesson=${name}`);
    await expect(figure(page, "verdict")).toHaveText("Not yet.");
    await expect(page.locator(".figure.empty")).toHaveCount(0);
    await expect(page.locator(".figure").last().locator(".chart .curve").first()).toBeAttached();
    await expect(page.locator(".figure").last()).not.toBeInViewport();
  }
});

test("on a phone, the lesson with a script shows the line to edit and its mistake, and refuses s.q", async ({
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(`${site()}#lesson=deep`);
  const last = page.locator(".lesson > div").last();
  await last.scrollIntoViewIfNeeded();
  await last.locator(".editor").evaluate((editor) => editor.scrollIntoView());
  await expect(last.getByText("# Update Q[s, action] here.")).toBeInViewport({ ratio: 1 });
  await last.getByText("pass", { exact: true }).click();
  await page.keyboard.insertText("(");
  await expect(last.getByRole("alert")).toBeInViewport({ ratio: 1 });
  await code(page, "def policy(s):\n    return max(s.actions, key=lambda a: s.q[a])");
  await expect(last.locator(".challenge")).toContainText("Not yet. This question does not allow a fixed script");
});

for (const [width, height] of [
  [1366, 768],
  [390, 800],
])
  test(`at ${width}×${height} every lesson opens on a picture, and its formulas fit`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    await page.goto(`${site()}#lesson=walker`);
    for (const { name, title } of (await catalog(page)).lessons) {
      await page.goto(`${site()}#lesson=${name}`);
      await expect(page.getByRole("heading", { name: title, exact: true })).toBeInViewport();
      const picture = page.locator(".figure").first().locator(".stage.drawn, .chart:has(.curve)").first();
      await expect.soft(picture, name).toBeInViewport({ ratio: 0.9 });
      await expect(page.locator(".math:not(:has(math))")).toHaveCount(0);
      for (const summary of await page.locator(".prose summary").all()) await summary.click();
      const tooWide = await page
        .locator(".math.display, .prose")
        .evaluateAll((all) => all.filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.textContent));
      expect.soft(tooWide, name).toEqual([]);
    }
  });

test("an experiment runs on the student's scenario, and exports what the command line prints", async ({ page }) => {
  await open(page, `${QUICK}&gamma=0.8`);
  await page.getByRole("link", { name: "Experiments" }).click();
  await page.getByRole("link", { name: "the error falls as 1/√m" }).click();
  await type(page, "Largest number of samples of each pair", "1e6");
  await button(page, "Cancel").click();
  await expect(button(page, "Run again")).toBeVisible();
  await type(page, "Largest number of samples of each pair", "300");
  await page.getByLabel("Run on my scenario").check();
  await expect(page).toHaveURL(/#lab=sample-rate&s=.*set=calls%3D300/);
  await page.reload();
  const printed = mixwell(["lab", "sample-rate", "--json", "--set", "calls=300", "--scenario", `${QUICK}&gamma=0.8`]);
  expectSameReport(JSON.parse(await download(page, "Series and findings (JSON)", "Export")), JSON.parse(printed));
  await type(page, "Runs", "0");
  await expect(field(page, "Runs")).toHaveAccessibleDescription(/out of range/);
});

test("an instructor's lesson joins the site", async ({ page, notes }, info) => {
  mkdirSync(info.outputPath("lessons"), { recursive: true });
  const block = '```figure\n{"scenario": {"world": {"map": ["S.G"]}}, "link": "show=stationary"}\n```';
  writeFileSync(info.outputPath("lessons", "Week 1.md"), `# My week\r\n\r\nSee $p_{\\min}$.\r\n\r\n${block}`);
  mixwell(["build", info.outputPath("site"), "--lessons", info.outputPath("lessons")]);
  await page.goto(`${notes.url}site/#lesson=week-1`);
  await expect(page.getByRole("heading", { name: "My week" })).toBeVisible();
  await expect(figure(page, "pmin")).toHaveText("0.083");
});
