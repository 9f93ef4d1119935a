// Explorers that learn, on the page.
import {
  button,
  colourAt,
  compare,
  download,
  drawn,
  expect,
  expectSameReport,
  explorer,
  field,
  figure,
  link,
  load,
  open,
  option,
  QUICK,
  scenario,
  settled,
  site,
  test,
  type,
} from "./support/page.mjs";
import { mixwell, reportOf } from "./support/program.mjs";

const kinds = (page) =>
  page.evaluate(() =>
    JSON.parse(window.manifest.textContent).catalog.rules.explorers.filter((kind) => kind.learns && !kind.fromFile),
  );
const caption = (page) => page.locator(".caption[data-view]");

test("every kind has its form and its story, and takes the command line's steps", async ({ page }) => {
  await open(page, `${QUICK}&budget=3000`);
  for (const { title, name, params = [] } of await kinds(page)) {
    await explorer(page, title, "Learning agent");
    await type(page, "Go to step", "699");
    await button(page, "Step").click();
    await expect(page.locator(".story"), title).toContainText(/Step 700.*The agent\. \w+.*: .*\. .*\.Model-based/s);
    for (const { label } of params.filter((param) => !param.when && !param.more))
      await expect(page.getByLabel(label, { exact: true })).toBeVisible();
    const own = await scenario(page);
    expect(own.explore.kind).toBe(name);
    await settled(page);
    expectSameReport(JSON.parse(await download(page, "Report (JSON)")), reportOf(own));
  }
  const soft = {
    ...(await scenario(page)),
    explore: { kind: "double-q", choice: "softmax", rate: "polynomial", decay: 500 },
  };
  expectSameReport(await load(page, soft), reportOf(soft));
});

test("a slow kind lowers the budget in the same step of undo, and a bad field is refused by name", async ({ page }) => {
  await open(page);
  await button(page, "Learning agent").click();
  await page.getByLabel("Action selection").selectOption("ucb");
  await expect(field(page, "Exploration rate ε")).toHaveCount(0);
  await expect(field(page, "Constant c")).toHaveValue("2");
  await type(page, "Constant c", "-1");
  await expect(field(page, "Constant c")).toHaveAccessibleDescription(/out of range/);
  await explorer(page, "R-max", "Learning agent");
  await expect.poll(() => scenario(page)).toMatchObject({ budget: 30_000, explore: { kind: "r-max", m: 8 } });
  await button(page, "Undo").click();
  await expect.poll(() => scenario(page)).toMatchObject({ budget: 1e5, explore: { choice: "ucb" } });
  await page.goto(`${site()}#example=big-maze&runs=0`);
  await expect(page.locator(".about b")).toContainText("maze");
  await explorer(page, "MBIE-EB", "Learning agent");
  await expect(page.getByRole("alert")).toContainText("4,096 state-action pairs");
});

test("the cards and the views follow the timeline", async ({ page }) => {
  await open(page, `${QUICK}&explore.kind=q-learning&budget=30000&alpha=0.002&view=stationary`);
  await expect(page.getByRole("heading", { name: "Visit frequencies" })).toBeVisible();
  const collapsed = await colourAt(page, 2.5, 6.2);
  for (const step of [2000, 30_000]) {
    await type(page, "Go to step", String(step));
    const report = reportOf({ ...(await scenario(page)), budget: step });
    const untried = report.visits.flat().filter((visits) => visits === 0).length;
    await expect(page.locator(".stationary .lead")).toContainText(`never tried ${untried} state-action pairs`);
    await expect(figure(page, "kept")).toHaveText(String(report.subMDP.kept.flat().filter(Boolean).length));
    await expect(figure(page, "mixing")).toHaveText(report.explore.mixingTime.toLocaleString("en-US"));
  }
  await type(page, "Go to step", "0");
  await expect(figure(page, "kept")).toHaveText("284");
  await expect.poll(() => colourAt(page, 2.5, 6.2)).not.toEqual(collapsed);

  await open(page, "#explore.kind=r-max&budget=30000&runs=1&view=learned&learner=explorer&step=500");
  const known = async () => Number((await caption(page).textContent()).match(/knows (\d+) of 284/)[1]);
  await expect(caption(page)).toContainText("knows"); // the caption comes with the first frame of the new run
  const early = await known();
  await type(page, "Go to step", "2000");
  await expect.poll(known).toBeGreaterThan(2 * early);
  expect(await link(page)).toContain("learner=explorer");
});

test("what exploring costs is in a card, the exports, links and embeds", async ({ page }) => {
  const own = "#example=cliff-walking&explore.kind=sarsa&budget=5000&runs=3";
  await open(page, own);
  const chart = page.locator("[data-chart=earned]");
  await expect(chart).toContainText("optimal policy");
  await page.getByLabel("Measure of performance", { exact: true }).selectOption("episodeSteps");
  await expect(chart).toHaveAttribute("aria-label", "Steps in each episode: mean and 10–90% band of 3 runs");
  await (await option(page, "Online performance", "Average")).selectOption("median");
  await page.keyboard.press("Escape");
  expect(await link(page)).toContain("cost=episodeSteps&average=median");
  const { earned } = reportOf(own);
  const rows = async (item) =>
    String(await download(page, item))
      .trim()
      .split("\n")
      .map((row) => row.split(","));
  const columns = ["reward", "regret", "episodes", "tried", "optimal", "optimalShare", "rewardRate"];
  const last = columns.map((key) => earned[key][2].at(-1));
  expectSameReport((await rows("Online performance (CSV)")).at(-1).map(Number), [2, 5000, ...last]);
  expect((await rows("Episodes (CSV)"))[1].map(Number)).toEqual([
    0,
    1,
    earned.episodeReward[0][0],
    earned.episodeSteps[0][0],
  ]);
  expect(mixwell(["run", own])).toMatch(/Reward so far +-[\d,]+/);

  await page.goto(`${site()}${own}&show=grid,earned&controls=epsilon&cost=regret&axis=log&view=value`);
  await drawn(page);
  await expect(chart).toHaveAttribute("aria-label", /^Cumulative regret: median/);
  await type(page, "Exploration rate ε", "0.4");
  await expect.poll(async () => (await scenario(page)).explore).toMatchObject({ kind: "sarsa", epsilon: 0.4 });
  await expect(caption(page)).toContainText("keeps to this exploration policy, if it stopped learning");
});

test("a pin that learns keeps its figures, and an experiment on fixed explorers refuses it", async ({ page }) => {
  await open(page, `${QUICK}&explore.kind=least-tried&budget=20000`);
  await compare(page, "Pin to compare");
  await expect(page.locator(".compare")).not.toContainText("…");
  const [now, pinned] = await Promise.all(
    [0, 1].map((i) => page.locator(".compare tbody tr").nth(i).locator("td").allTextContents()),
  );
  expect(pinned.slice(0, 6)).toEqual(now.slice(0, 6));
  await page.goto(`${site()}#lab=alpha-tradeoff&explore.kind=sarsa`);
  await expect(page.getByRole("alert")).toContainText("about fixed exploration policies");
});
