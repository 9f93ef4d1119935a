import {
  at,
  button,
  colourAt,
  compare,
  drawn,
  expect,
  expectSameReport,
  field,
  figure,
  load,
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
  unfold,
} from "./support/page.mjs";
import { reportOf } from "./support/program.mjs";

const [MOST, LEAST] = [
  [31, 85, 168],
  [233, 240, 166],
];

test("it opens on an agent in Two prizes, with the cards complete, and then rests", async ({ page }) => {
  await page.addInitScript(() => {
    window.messages = 0;
    addEventListener("message", () => window.messages++); // the canvas reports each frame
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      if (message.kind === "start") this.addEventListener("message", () => window.messages++);
      postMessage.call(this, message);
    };
  });
  await page.goto(site());
  await expect(page.locator(".caption[data-view]")).toContainText(/ in \d\d? steps/);
  await expect(button(page, "Pause")).toBeVisible();
  await expect(page.locator("svg.overlay .agent").first()).toBeVisible();
  await settled(page);
  await expect(figure(page, "pmin")).toHaveText("4.0 × 10⁻⁵");
  await expect(figure(page, "mixing")).toHaveText("39");
  await expect(figure(page, "kept")).toHaveText("245");
  await expect(figure(page, "best")).toHaveText("0.0023");
  await expect(page.locator(".story")).toHaveCount(0);
  await expect(button(page, "Replay")).toBeVisible();
  await expect(page.locator(".caption[data-view]")).toContainText("4,000,000 steps");
  await expect(button(page, "Undo")).toBeDisabled();
  expect(page.url()).toBe(site());
  expect(await page.evaluate(() => performance.getEntriesByName("mixwell:first-frame").length)).toBe(1);
  const messages = () => page.evaluate(() => window.messages);
  await expect(async () => {
    const before = await messages();
    await page.waitForTimeout(1500);
    expect(await messages()).toBe(before);
  }).toPass({ timeout: 20_000 });
});

test("the canvas's pixels follow the policy", async ({ page }) => {
  await open(page, `${QUICK}&view=stationary&alpha=0&runs=0&slip=0`);
  // Nearly every step bumps into one end, and the other end has a share under 1e-4.
  await load(page, { world: { map: ["S....."] }, explore: { weights: { right: 0.01, left: 1000 } }, runs: 0 });
  await expect.poll(() => colourAt(page, 0.5, 0.15)).toEqual(MOST);
  expect(await colourAt(page, 0.5, 5.85)).toEqual(LEAST);
  expect(await colourAt(page, 0.15, 3.5)).toEqual([255, 255, 255]);
  await type(page, "Weight of right", "1e7");
  await expect.poll(() => colourAt(page, 0.5, 5.85)).toEqual(MOST);
  expect(await colourAt(page, 0.5, 0.15)).toEqual(LEAST);
});

test("dragging α on either chart changes the sub-MDP", async ({ page }) => {
  await open(page, `${QUICK}&view=submdp`);
  const keptColour = await colourAt(page, 0.2, 9.3);
  for (const [name, dx, dy] of [
    ["α on the loss curve", 170, 0],
    ["α on the stationary distribution", 0, -14],
  ]) {
    const [before, box] = [
      await figure(page, "kept").textContent(),
      await page.getByRole("slider", { name }).boundingBox(),
    ];
    await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
    await page.mouse.down();
    await page.mouse.move(box.x + box.width / 2 + dx, box.y + box.height / 2 + dy, { steps: 5 });
    await page.mouse.up();
    await expect(figure(page, "kept")).not.toHaveText(before);
    await expect(async () => {
      const kept = reportOf({ ...(await scenario(page)), runs: 0 })
        .subMDP.kept.flat()
        .filter(Boolean);
      expect(await figure(page, "kept").textContent()).toBe(String(kept.length));
    }).toPass();
  }
  await expect.poll(() => colourAt(page, 0.2, 9.3)).not.toEqual(keptColour);
});

test("the report is the command line's", async ({ page }) => {
  await open(page);
  const prizes = await scenario(page);
  const source = "def policy(s):\n    return {a: math.exp(5 * q) for a, q in s.q.items()}";
  for (const own of [
    { ...prizes, runs: 3, target: 0.3 },
    { ...prizes, detect: "anytime", explore: { kind: "script", source } },
    { ...reportOf("#example=river-swim&runs=0").scenario, runs: 2, budget: 5e4, sampling: "parallel" },
    { world: { map: ["S"] }, runs: 0 },
  ]) {
    expectSameReport(await load(page, own), reportOf(own));
    await expect(page.locator("body")).not.toContainText(/NaN|undefined|Infinity/);
  }
});

test("bad input says why beside its control, and keeps the last result", async ({ page }) => {
  await openUnfolded(page);
  const before = await scenario(page);
  await type(page, "Discount γ", "1.5");
  await expect(field(page, "Discount γ")).toHaveAccessibleDescription(/use 0 to 0.9999, or 1/);
  await type(page, "Slip", "much");
  await expect(field(page, "Slip")).toHaveAccessibleDescription(/not a number/);
  await expect(load(page, { ...before, alpha: Number.NaN })).rejects.toThrow(/alpha: "NaN" is not a number/);
  await expect(load(page, { world: { map: ["Sg"] } })).rejects.toThrow(/did you mean "G"/);
  await expect(page.locator(".banner")).toContainText('did you mean "G"');
  expect(await scenario(page)).toEqual(before);
});

test("pointing links the grid, the table and the bars", async ({ page }) => {
  await open(page);
  await page.mouse.click(...(await at(page, 2.5, 2.5)));
  await expect(figure(page, "cell")).toContainText("Row 2, column 2");
  await page.mouse.move(...(await at(page, 6.5, 6.85)));
  await expect(figure(page, "cell")).toContainText("Row 6, column 6");
  await expect(page.locator("tr.lit")).toContainText(/right.*end 80% \(\d+%\) \+1/);
  await expect(page.locator("[data-chart=stationary] .lit")).toHaveCount(1);
  await page.locator("[data-chart=stationary]").hover({ position: { x: 45, y: 80 } });
  await expect(figure(page, "cell")).toContainText(/Row [01], column [01]/);
});

test("the timeline steps, plays and pauses", async ({ page }) => {
  await open(page);
  await button(page, "Step").click();
  await expect(page.locator(".story")).toContainText(/Step 1: row 1, column 1.*counts it.*sample 1 of 8.*moves Q/);
  await expect(page.locator(".overlay .agent")).toBeVisible();
  await button(page, "Play").click();
  await expect(page.locator(".story")).toContainText(/Step \d\d/);
  await button(page, "Pause").click();
  await (await option(page, "the timeline", "Speed")).selectOption("fast");
  await page.keyboard.press("Escape");
  await button(page, "Play").click();
  await expect(button(page, "Replay")).toBeVisible();
  await expect(page.locator(".caption[data-view]")).toContainText("100,000 steps");
});

test("every view has a legend, and every example opens", async ({ page }) => {
  await open(page);
  const legends = {
    Stationary: "stationary probability",
    "Sub-MDP": "dead end",
    Optimal: "V\\*",
    Learned: "not optimal",
    Policy: "π",
    Mixing: "being here",
  };
  for (const [view, words] of Object.entries(legends)) {
    if (await button(page, view).isVisible()) await button(page, view).click();
    else await more(page, view);
    await expect(page.getByRole("img", { name: new RegExp(`^Legend.*${words}`) })).toBeVisible();
  }
  for (const title of await page.evaluate(() =>
    JSON.parse(window.manifest.textContent).catalog.examples.map((e) => e.title),
  )) {
    await pick(page, "Examples", title);
    await expect(page.locator(".about b")).toHaveText(title);
  }
});

test("the theory stands beside the runs", async ({ page }) => {
  await open(page, `${QUICK}&budget=1e6&metric=qError&parallel=1&target=0.1`);
  await expect(page.locator("[data-chart=regret]")).toContainText("Bernstein");
  await expect(page.locator("[data-chart=regret]")).toHaveAttribute("data-legend", /Model-based, parallel/);
  await (await option(page, "Learner regret", "Measure")).selectOption("regret");
  await expect(figure(page, "targets")).toContainText(/Model-based [\d,]+/);
  await more(page, "Theorem 1");
  await expect(page.locator(".calculator")).toContainText("h = 13,574");
  await type(page, "Threshold α", "0");
  await expect(page.locator(".calculator")).toContainText("h = 51,075");
  await compare(page, "Best fixed policy");
  await expect(figure(page, "pmin")).toHaveText("0.0023");
});

test("long runs wait for a click, and can be cancelled", async ({ page }) => {
  await page.goto(`${site()}#example=two-prizes&budget=1e9&runs=100`);
  await drawn(page);
  await unfold(page, ["Runs"]);
  await button(page, "Run them").click();
  await button(page, "Cancel").click();
  await expect(page.getByText("The remaining runs will take")).toBeVisible();
  await type(page, "Steps", "10 k");
  await settled(page);
  await expect(figure(page, "runs")).toHaveText("median and 10–90% band of 100 runs");
});
