// Rivals, their pictures and their ranking; and sweeps.
import AxeBuilder from "@axe-core/playwright";
import {
  button,
  code,
  compare,
  download,
  expect,
  expectSameReport,
  explorer,
  field,
  figure,
  link,
  load,
  open,
  pick,
  pixelOf,
  QUICK,
  scenario,
  settled,
  site,
  test,
  type,
  unfold,
} from "./support/page.mjs";
import { mixwell, reportOf } from "./support/program.mjs";

const RACE = {
  world: { map: ["S...", ".#..", "...G"], slip: 0.1 },
  explore: { kind: "q-learning" },
  rivals: [{ kind: "weights", weights: { up: 1 } }, { kind: "r-max" }],
  learners: [{ kind: "indirect" }, { kind: "q-learning" }],
  budget: 4000,
  runs: 5,
};

/** The place in the window of a point of one picture. */
async function inPane(page, pane, row, col) {
  const [x, y, side] = (await page.locator(".pane").nth(pane).getAttribute("data-camera")).split(",").map(Number);
  const box = await page.locator("svg.overlay").boundingBox();
  return [box.x + x + col * side, box.y + y + row * side];
}

async function colourIn(page, ...place) {
  const [x, y] = await inPane(page, ...place);
  return pixelOf(page, await page.screenshot({ clip: { x, y, width: 1, height: 1 } }), 0, 0);
}

/** Notes the explorer of every run and trial that a Worker is asked for. */
const watchRuns = (page) =>
  page.addInitScript(() => {
    window.ran = [];
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      if (["run", "measure"].includes(message.method))
        window.ran.push(JSON.parse(message.json).source.scenario.explore.kind);
      postMessage.call(this, message);
    };
  });
const ran = (page) => page.evaluate(() => [...new Set(window.ran.splice(0))].sort());
const swept = (page) => expect(figure(page, "sweep")).toHaveAttribute("data-state", "done");

test("rivals stand side by side on one timeline, are ranked, and are the command line's", async ({ page }) => {
  await open(page);
  const report = await load(page, RACE);
  expectSameReport(report, reportOf(RACE));
  await expect(figure(page, "pane")).toHaveText(["Q-learning", "Action weights", "R-max"]);
  await expect(page.locator("iframe.canvas")).toHaveCount(1);
  // The rival that only goes up never leaves the top row, and R-max tries everything.
  await expect.poll(() => colourIn(page, 1, 2.15, 0.5)).toEqual([255, 255, 255]);
  expect(await colourIn(page, 2, 2.15, 0.5)).not.toEqual([255, 255, 255]);
  await expect(figure(page, "ranking").locator("tbody tr").last()).toHaveText(/^3 Action weights00 to 0$/);
  const ends = report.rivals[1].earned.reward.map((series) => series.at(-1)).sort((a, b) => a - b);
  await expect(figure(page, "ranking").getByRole("row", { name: /R-max/ })).toContainText(String(ends[2]));
  for (const card of ["Sub-MDP", "Learner regret"]) await button(page.locator(".right"), card).click();
  for (const chart of ["earned", "stationary", "sub-mdp", "regret"])
    await expect(page.locator(`[data-chart=${chart}]`)).toHaveAttribute(
      "data-legend",
      /Q-learning.*Action weights.*R-max/,
    );

  await type(page, "Go to step", "60");
  const early = reportOf({ ...RACE, budget: 60 });
  const tried = [early, ...early.rivals].map(
    ({ visits }) => `tried ${visits.flat().filter(Boolean).length} of 40 pairs`,
  );
  await expect(page.locator(".pane .standing")).toHaveText(tried);
  await page.mouse.click(...(await inPane(page, 1, 0.5, 0.5)));
  await expect(figure(page, "cell")).toContainText("Action weights · Row 0, column 0");
  await expect(figure(page, "cell").getByRole("row", { name: /up/ }).locator("td").nth(2)).toHaveText(
    String(early.rivals[0].visits[0][0]),
  );
  await page.getByLabel("Side by side").uncheck();
  await expect(page.locator(".pane")).toHaveCount(1);
});

test("an edit reruns only what it touches, and undo covers adding and removing", async ({ page }) => {
  await watchRuns(page);
  await open(page, `${QUICK}&explore.kind=sarsa`);
  await ran(page);
  await compare(page, "Race a rival");
  await link(page);
  await settled(page);
  expect(await ran(page)).toEqual(["uniform"]);
  await pick(page, "Add a rival", "Dyna-Q");
  await link(page);
  await settled(page);
  await ran(page);
  await type(page, "Exploration rate ε", "0.4");
  await link(page);
  await settled(page);
  expect(await ran(page)).toEqual(["dyna-q"]);
  await button(page, "Remove Uniform random").click();
  await expect(figure(page, "pane")).toHaveText(["Sarsa", "Dyna-Q"]);
  await settled(page);
  expect(await ran(page)).toEqual([]);
  await expect(page.locator(".pane .standing")).toHaveText([/^tried/, /^tried/]);
  await expect(page.getByRole("region", { name: "Exploration policy" })).toBeFocused();
  await button(page, "Remove Sarsa").click();
  await expect(field(page, "Exploration rate ε")).toHaveValue("0.4");
  await page.reload();
  for (let i = 0; i < 2; i++) await button(page, "Undo").click();
  await expect(figure(page, "pane")).toHaveText(["Sarsa", "Uniform random", "Dyna-Q"]);
  await page.goto("about:blank");
  await page.goto(`${site()}#example=big-maze&runs=0`);
  await compare(page, "Race a rival");
  await pick(page, "Add a rival", "MBIE-EB");
  await expect(page.getByRole("alert")).toContainText("4,096 state-action pairs");
  expect((await scenario(page)).rivals).toHaveLength(1);
});

test("any explorer is selected, named, read and edited, and Step tells of that one", async ({ page }) => {
  await open(page);
  await load(page, RACE);
  const entrant = (name) => button(page.getByRole("list", { name: "Exploration policies" }), name);
  const colours = () => page.locator(".entrant i").evaluateAll((all) => all.map((swatch) => swatch.style.background));
  const before = await colours();
  await entrant("Action weights").click();
  await button(page, "Step").click();
  await expect(page.locator(".desk")).toContainText("up");
  await entrant("R-max").click();
  await expect(page.locator(".desk")).toContainText(/known/);

  await explorer(page, "Script");
  const down = 'def policy(s):\n    return "down"';
  await code(page, down);
  await type(page, "Name", "Diver");
  await entrant("Action weights").click();
  await explorer(page, "Script");
  await code(page, "def policy(s)");
  await expect(page.getByRole("alert")).toContainText("Line 1");
  await expect(figure(page, "pane")).toHaveText(["Q-learning", "Script", "Diver"]);
  await pick(page, "File", "Scenario (JSON)");
  await expect(page.locator(".banner")).toContainText("the script of Script has a mistake");

  // A press on a picture selects its explorer, whose editor has its own text and its own history.
  await page.mouse.click(...(await inPane(page, 2, 0.5, 0.5)));
  await expect(field(page, "Script")).toHaveText(/return "down"/);
  await field(page, "Script").press("ControlOrMeta+z");
  await expect(field(page, "Script")).toHaveText(/runs once for each state/);
  await field(page, "Script").press("ControlOrMeta+y");
  await button(page, "Remove Q-learning").click();
  const shared = await link(page);
  await page.goto("about:blank");
  await page.goto(shared);
  await expect(entrant("Diver")).toHaveAttribute("aria-pressed", "true");
  expect(await colours()).toEqual(before.slice(1));
  expect((await scenario(page)).rivals[0].source).toBe(down);
  await entrant("Script has a mistake").click();
  await expect(field(page, "Script")).toHaveText("def policy(s)");
});

test("ε is swept for every explorer that has it, and the others are labelled lines", async ({ page }) => {
  await open(page);
  await load(page, { ...RACE, rivals: [{ kind: "sarsa" }, { kind: "r-max" }] });
  await field(page, "Exploration rate ε").hover();
  await button(page, "Sweep Exploration rate ε").click();
  await swept(page);
  await expect(page.locator("[data-chart=sweep]")).toHaveAttribute(
    "data-legend",
    /Q-learning.*Sarsa.*R-max \(not swept\)/,
  );
  await type(page, "Values to sweep", "0,25, 0,75");
  await button(page, "0.75").click();
  await link(page);
  const { explore, rivals } = await scenario(page);
  expect([explore.epsilon, rivals[0].epsilon]).toEqual([0.75, 0.75]);
});

test("two learners stand side by side, and the second outlasts the removal of another", async ({ page }) => {
  await open(page, `${QUICK}&view=learned&beside=2`);
  await expect(figure(page, "pane")).toHaveText([/^Model-based/, /1\/t\)/]);
  await expect.poll(async () => [await colourIn(page, 0, 2.1, 6.3)]).not.toEqual([await colourIn(page, 1, 2.1, 6.3)]);
  await unfold(page, ["Learners"]);
  await page.locator(".learner summary").nth(1).click();
  await button(page, "Remove this learner").click();
  await expect(page).toHaveURL(/beside=1/);
  await expect(figure(page, "pane")).toHaveText([/^Model-based/, /1\/t\)/]);
});

test("a sweep starts from a control, equals the command line's, and opens a point", async ({ page }) => {
  await watchRuns(page);
  await open(page);
  await load(page, RACE);
  await unfold(page);
  // Every number of the scenario offers a sweep, but the size of a map.
  for (const summary of await page.locator(".left summary").all()) if (await summary.isVisible()) await summary.click();
  const lacking = page.locator(".left .field:has(.number):not(:has(.action)) .number");
  expect(await lacking.evaluateAll((all) => all.map((box) => box.ariaLabel))).toEqual(["Rows", "Columns"]);
  await field(page, "Exploration rate ε").hover();
  await button(page, "Sweep Exploration rate ε").click();
  await swept(page);
  await type(page, "Values to sweep", "0.1, 0.5, 7");
  await expect(page.getByRole("alert")).toContainText("at explore.epsilon=7");
  await ran(page);
  await type(page, "Values to sweep", "0.1, 0.55, 0.9");
  await swept(page);
  expect(await ran(page)).toEqual(["q-learning"]);
  const rows = mixwell(["sweep", await link(page)])
    .trim()
    .split("\n")
    .map((row) => row.split(","));
  const reward = rows.find(([value, name]) => value === "0.55" && name === "Q-learning")[rows[0].indexOf("reward")];
  const chart = page.locator("[data-chart=sweep]");
  await chart.hover();
  await expect(chart.locator(".readout")).toContainText(`at 0.55Q-learning: ${reward}`);
  await page.getByLabel("Metric to plot").selectOption("tried");
  await swept(page);
  expect(await ran(page)).toEqual([]);
  await chart.click();
  await expect(field(page, "Exploration rate ε")).toHaveValue("0.55");
  await expect(button(page, "0.55")).toHaveAttribute("aria-pressed", "true");
  await pick(page, "Options of Sweep", "Close this card");
  await expect(page).not.toHaveURL(/vary=/);
});

test("a sweep is in an embed, and a long one waits for a click and can be cancelled", async ({ page }) => {
  await page.goto(`${site()}#example=river-swim&runs=0&vary=explore.weights.right=1,2,4&show=sweep`);
  await swept(page);
  await expect(page.locator("[data-chart=sweep] .strokes circle")).toHaveCount(3);
  await page.goto("about:blank");
  await page.goto(`${site()}#runs=2&budget=1e3&vary=budget=5e8,6e8`);
  await button(page, "Run the sweep").click();
  await button(page, "Cancel").click();
  await expect(page.getByText("The sweep was stopped.")).toBeVisible();
});

test("a student writes an explorer, races it, sweeps its slider and shares it", async ({ page, context }) => {
  await open(page);
  await load(page, { ...RACE, rivals: undefined, budget: 1000, runs: 4 });
  await explorer(page, "Script", "Learning agent");
  const source = [
    'pull = slider("pull", 0, 1, 0.5)',
    "def choose(s):",
    '    return random.choice(["down", "right"] if random.random() < pull else s.actions)',
  ].join("\n");
  await code(page, source);
  await expect(field(page, "pull")).toHaveValue("0.5");
  await compare(page, "Race a rival");
  await pick(page, "Add a rival", "R-max");
  await expect(figure(page, "pane")).toHaveCount(3);
  await button(page.getByRole("list", { name: "Exploration policies" }), "Script").click();
  await field(page, "pull").hover();
  await button(page, "Sweep pull").click();
  await type(page, "Values to sweep", "0, 0.3, 0.9");
  await button(page, "Share").click();
  const shared = await field(page, "Link").inputValue();

  const other = await context.newPage();
  await other.goto(shared);
  await swept(other);
  await settled(other);
  const report = JSON.parse(await download(other, "Report (JSON)"));
  expect([report.scenario.explore.source, report.rivals.length]).toEqual([source, 2]);
  expectSameReport(report, reportOf(shared));
  const [header, ...rows] = mixwell(["sweep", shared])
    .trim()
    .split("\n")
    .map((row) => row.split(","));
  const [, name, ...figures] = rows.find(([value]) => value === "0.3");
  const chart = other.locator("[data-chart=sweep]");
  await chart.hover({ position: { x: 0.4 * (await chart.boundingBox()).width, y: 50 } });
  await expect(chart.locator(".readout")).toContainText(`at 0.3${name}: ${figures[header.indexOf("reward") - 2]}`);
  const axe = new AxeBuilder({ page: other }).withTags(["wcag2a", "wcag2aa"]).exclude("iframe.canvas");
  expect((await axe.analyze()).violations).toEqual([]);
});
