// The textbook's settings on the page, and where they meet undo, pins, races, scripts and a phone.
import {
  button,
  code,
  compare,
  download,
  drawn,
  expect,
  expectSameReport,
  explorer,
  field,
  figure,
  link,
  more,
  open,
  openUnfolded,
  pick,
  QUICK,
  scenario,
  settled,
  stroke,
  test,
  type,
} from "./support/page.mjs";
import { reportOf } from "./support/program.mjs";

async function expectTheCommandLinesReport(page) {
  await link(page);
  await settled(page);
  expectSameReport(JSON.parse(await download(page, "Report (JSON)")), reportOf(await scenario(page)));
  await expect(page.locator("body")).not.toContainText(/NaN|undefined|Infinity/);
}

test("γ = 1 clears α in the same step of undo, and a policy that never ends says so", async ({ page }) => {
  await openUnfolded(page, "#example=four-by-three&runs=2&budget=2000&alpha=0.001");
  await type(page, "Discount γ", "1");
  await expect.poll(() => scenario(page)).toMatchObject({ gamma: 1, alpha: 0 });
  await type(page, "Slip", "0");
  await expect(page.locator("[data-chart=regret]")).toContainText("Never ends");
  for (const action of ["up", "right", "down"]) await type(page, `Weight of ${action}`, "0");
  await more(page, "Policy value V^π");
  await expect(page.getByRole("img", { name: /^Legend.*never ends/ })).toBeVisible();
  await expectTheCommandLinesReport(page);
  await explorer(page, "R-max", "Learning agent");
  await expect(page.getByRole("alert")).toContainText("use γ = 0.999");
  await page.reload();
  for (let i = 0; i < 6; i++) await button(page, "Undo").click();
  await expect.poll(() => scenario(page)).toMatchObject({ alpha: 0.001 });
});

test("a budget of episodes has episodes on its charts, and steps on its timeline", async ({ page }) => {
  await openUnfolded(page, "#example=four-by-three&runs=2&budget=2000");
  await compare(page, "Pin to compare");
  await button(page, "Count episodes").click();
  await type(page, "Episodes", "40");
  await expectTheCommandLinesReport(page);
  const steps = reportOf(await scenario(page)).earned.episodeSteps[0].reduce((total, length) => total + length);
  await expect(field(page, "Go to step")).toHaveValue(String(steps));
  await expect(page.locator("[data-chart=regret]")).toContainText(/episodes.*pin A.*it counts steps/s);
  await explorer(page, "Script", "Learning agent");
  await expect(field(page, "Steps")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("wind, a teleport, an exit and a bump's reward are drawn, and are seen", async ({ page }) => {
  await openUnfolded(page, "#example=four-by-three&runs=1&budget=1000&slip=0&view=optimal");
  await button(page, "Wind").click();
  await page.getByLabel("Way of new wind").selectOption("right");
  await type(page, "Strength of new wind", "2");
  await drawn(page);
  await stroke(page, [0, 0]);
  await button(page, "Teleport").click();
  await stroke(page, [2, 1], [2, 3]);
  await button(page, "Exit").click();
  await stroke(page, [1, 2]);
  await type(page, "Reward of a bump", "-3");
  await expect
    .poll(async () => (await scenario(page)).world)
    .toMatchObject({
      map: ["w..G", ".#eX", "St.."],
      bumpReward: -3,
      tiles: { w: { wind: [0, 2] }, t: { to: "2,3", reward: 10 }, e: { to: "end", reward: 1 } },
    });
  await expect(page.locator(".overlay .force")).toHaveCount(5);
  await button(page, "Wall").click();
  await stroke(page, [2, 3]);
  await expect(page.getByRole("alert")).toContainText("a teleport leads to row 2, column 3");
  await expectTheCommandLinesReport(page);
});

test("a learner of V^π stands beside the others, and tells of each step", async ({ page }) => {
  await openUnfolded(page, "#example=four-by-three&runs=2&budget=2000&view=learned");
  await pick(page, "Add", "TD prediction, TD(0), η = 0.1");
  await page.getByLabel("Learner shown").selectOption({ label: "TD(0) (η = 0.1)" });
  await expect(page.getByRole("img", { name: /^Legend: estimated value V/ })).toBeVisible();
  await expect(page.locator("[data-chart=regret]")).toContainText("another measure scores it");
  await button(page, "Step").click();
  await expect(page.locator(".story")).toContainText("moves this state's V from 0");
  await expectTheCommandLinesReport(page);
  await button(page, "Learning agent").click();
  await expect(page.getByRole("alert")).toContainText("TD prediction estimates V^π");
});

test("runs that share a call are the command line's, also after their number changes", async ({ page }) => {
  await openUnfolded(page, "#example=figure-2-4&runs=170&budget=200");
  await expect(page.locator("[data-chart=profile-0]")).toHaveAttribute("data-legend", /true mean.*UCB.*ε = 0.1/);
  await type(page, "Runs", "230");
  await expectTheCommandLinesReport(page);
  await expect(figure(page, "earned-runs")).toHaveText("mean of 230 runs");
  expect(String(await download(page, "Grid (SVG)"))).toContain("pulls");
});

test("what a script plots is a curve, in a race and after a reload", async ({ page }) => {
  await open(page, `${QUICK}&budget=500`);
  await explorer(page, "Script", "Learning agent");
  await code(page, 'def choose(s):\n    plot("<b>row", s.row)\n    return random.choice(s.actions)');
  await compare(page, "Race a rival");
  await page.getByLabel("Measure of performance").selectOption({ label: "Plot: <b>row" });
  await link(page);
  await page.reload();
  await expect(page.locator("[data-chart=earned]")).toContainText(/<b>row.*No curve for Uniform random/s);
  await expect(page.locator("[data-chart=earned] .band")).not.toHaveCount(0);
  await expectTheCommandLinesReport(page);
});
