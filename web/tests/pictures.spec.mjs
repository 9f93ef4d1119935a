// What the grid shows, on the page and in an exported picture.
import { at, button, download, expect, load, open, QUICK, scenario, stroke, test } from "./support/page.mjs";

/** The P of Gymnasium's slippery FrozenLake with no holes. Its actions are left, down, right and up. */
function lake() {
  const next = (s, way) => [s - (s % 4 > 0), s + 4 * (s < 12), s + (s % 4 < 3), s - 4 * (s > 3)][way % 4];
  const outcomes = (s, action) => [3, 4, 5].map((slip) => [1 / 3, next(s, action + slip), 0, false]);
  const numbered = (length, make) => ({ ...Array.from({ length }, (_, i) => make(i)) });
  return numbered(16, (s) => numbered(4, (action) => outcomes(s, action)));
}

test("a stroke on an imported grid paints the action that leads that way", async ({ page }) => {
  await open(page);
  await load(page, lake());
  await expect(page.locator(".legend")).toContainText("↑ 3, → 2, ↓ 1, ← 0");
  await button(page, "Paint").click();
  await stroke(page, [0, 0], [0, 1]);
  await stroke(page, [2, 2], [3, 2]);
  const favourite = async (state) => {
    const weights = (await scenario(page)).explore.overrides?.[state] ?? {};
    return Object.keys(weights).filter((action) => weights[action] > 1);
  };
  await expect.poll(async () => [await favourite(0), await favourite(10)]).toEqual([["2"], ["1"]]);
});

test("the opening view hatches what α prunes, while its handle is still held", async ({ page }) => {
  await open(page, `${QUICK}&alpha=0`);
  await expect(page.locator(".legend")).not.toContainText("pruned");
  const { x, y, width } = await page.locator(".stationary .knob").boundingBox();
  await page.mouse.move(x + width / 2, y + width / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y - 30, { steps: 3 });
  await expect(page.locator(".legend")).toContainText("pruned");
  await expect(page.locator(".caption[data-view=visits]")).toBeVisible();
});

/** Opens the exported grid as a page of its own. */
async function exported(page) {
  const file = String(await download(page, "Grid (SVG)"));
  const viewer = await page.context().newPage();
  await viewer.setContent(file);
  return viewer;
}

test("an exported race has every explorer's name and grid, with its agent in its place", async ({ page }) => {
  await open(page, "#example=sarsa-cliff&runs=1");
  const places = (where) =>
    where.locator(".overlay").evaluate((overlay) =>
      [...overlay.querySelectorAll(".pane")].map((pane) => {
        const [agent, frame] = [".agent", ".frame"].map((part) => pane.querySelector(part).getBoundingClientRect());
        const place = (side) => Math.round((agent[side] - frame[side]) / 10);
        return [pane.querySelector(".title text").textContent, place("x"), place("y")];
      }),
    );
  const viewer = await exported(page);
  expect(await places(viewer)).toEqual(await places(page));
  expect((await places(viewer)).map(([name]) => name)).toEqual(["Q-learning", "Sarsa"]);
  await expect(viewer.locator(".cells > g")).toHaveCount(2);
});

test("an exported picture of one explorer of a race says whose it is", async ({ page }) => {
  await open(page, "#example=river-race&runs=1");
  await page.getByLabel("Side by side").uncheck();
  await expect(page.locator(".diagram .token")).toBeVisible();
  const viewer = await exported(page);
  await expect(viewer.locator("text").first()).toContainText("A race up the river. Q-learning.");
  await expect(viewer.locator(".token")).toHaveAttribute("transform", /translate/);
});

test("a rival's late mistake names the rival", async ({ page }) => {
  await open(page);
  const source = "def choose(s):\n    return 'rihgt' if s.step == 500 else 'right'\n";
  const race = { world: { map: ["S..G"] }, budget: 1000, runs: 1, rivals: [{ source, label: "Typo" }] };
  await expect(load(page, race)).rejects.toThrow();
  await expect(page.locator(".earned .note")).toContainText("The runs of “Typo” stopped at a mistake");
});

test("a bandit's wedges are named for their arms, and its chart has the room", async ({ page }) => {
  await open(page, "#example=bandit&runs=2");
  const labels = page.locator(".pane").first().locator(".pill");
  await expect(labels).toHaveText(Array.from({ length: 10 }, (_, i) => `arm ${i + 1}`));
  const { x, y, width, height } = await labels.nth(6).boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  await expect(page.locator("tr.lit th")).toHaveText("arm 7");
  expect((await page.locator("[data-chart=earned] .surface").boundingBox()).height).toBeGreaterThan(300);
});

test("the agent keeps clear of the label of its cell", async ({ page }) => {
  await open(page, `${QUICK}&step=0`);
  const [agent, start] = await Promise.all(
    [".overlay .agent", ".start circle"].map((part) => page.locator(part).boundingBox()),
  );
  const middle = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
  const [[agentX, agentY], [startX, startY]] = [middle(agent), middle(start)];
  expect(Math.hypot(agentX - startX, agentY - startY)).toBeGreaterThan((agent.width + start.width) / 2);
  expect(agentX).toBeLessThan((await at(page, 1, 2))[0]);
});
