// Scripts that learn, on the page.
import { readFileSync } from "node:fs";
import {
  button,
  code,
  download,
  expect,
  expectSameReport,
  explorer,
  field,
  load,
  open,
  pick,
  QUICK,
  scenario,
  settled,
  test,
  type,
} from "./support/page.mjs";
import { ROOT, reportOf } from "./support/program.mjs";

const starter = (name) => readFileSync(`${ROOT}assets/starters/${name}.star`, "utf8");
const panel = (page) => page.getByRole("region", { name: "Exploration policy" });
const explore = async (page) => (await scenario(page)).explore;
const late = (statement) =>
  `def choose(s):\n    if s.step == 2000:\n        ${statement}\n    return random.choice(s.actions)`;

test("Code under Learns opens on Q-learning, is replayed, and gives the command line's report", async ({ page }) => {
  await open(page);
  await explorer(page, "Script", "Learning agent");
  await expect.poll(() => explore(page)).toEqual({ kind: "script", source: starter("q-learning") });
  expect((await scenario(page)).budget).toBe(30_000);
  await type(page, "epsilon", "0.3");
  await expect.poll(async () => (await explore(page)).sliders).toEqual({ epsilon: 0.3 });
  await settled(page);
  expectSameReport(JSON.parse(await download(page, "Report (JSON)")), reportOf(await scenario(page)));
  await expect(page.getByText("A fixed policy with the same action frequencies")).toBeVisible();
  await type(page, "Go to step", "699");
  await button(page, "Step").click();
  await expect(page.locator(".story")).toContainText(
    /Step 700.*came from choose\(s\).*When values\(s\) was last read/s,
  );
  await pick(page, "Starters", "Count bonus");
  await expect(field(page, "bonus")).toBeVisible();
});

test("the trace of a run that has yet to be made has each step once", async ({ page }) => {
  await open(page, `${QUICK}&runs=0`);
  await explorer(page, "Script", "Learning agent");
  await expect.poll(async () => (await scenario(page)).budget).toBe(30_000);
  expect(
    String(await download(page, "Trace of the first run (CSV)"))
      .trim()
      .split("\n").length,
  ).toBe(30_001);
});

test("draws and the functions of math give the command line's steps", async ({ page }) => {
  await open(page);
  const chaotic = `x = [0.3]
def choose(s):
    x[0] = math.exp(math.log(x[0] + 3) * pow(x[0] + 2, 1.7) + random.gauss(0, 1) + random.betavariate(0.4, 2)) % 1
    return {a: math.exp(x[0] * i) for i, a in enumerate(s.actions)}`;
  const trigonometric = `x = [0.3]
def choose(s):
    for f in [math.sin, math.tanh, math.atan, math.erf, math.gamma, math.cbrt, math.cosh, math.log1p]:
        x[0] = 1e6 * f(x[0] + 0.5) % 1
    return s.actions[int(4 * x[0])]`;
  for (const source of [chaotic, trigonometric, starter("thompson-sampling")]) {
    const own = { ...(await scenario(page)), budget: 2000, explore: { kind: "script", source } };
    expectSameReport(await load(page, own), reportOf(own));
  }
});

test("a fixed script that starts to learn turns the switch and lowers the budget, in one step of undo", async ({
  page,
}) => {
  await open(page, `${QUICK}&budget=2e6`);
  await explorer(page, "Script");
  await code(page, late("print('late', s.step)"));
  await expect(button(page, "Learning agent")).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator(".printed")).toHaveText("late 2000");
  expect((await scenario(page)).budget).toBe(30_000);
  await button(page, "Undo").click();
  await expect(button(page, "Fixed policy")).toHaveAttribute("aria-pressed", "true");
  await expect.poll(async () => (await scenario(page)).budget).toBe(2e6);
});

test("a late mistake or a runaway shows at the editor, and the page goes on", async ({ page }) => {
  await open(page, `${QUICK}&budget=3000`);
  await explorer(page, "Script", "Learning agent");
  const alert = panel(page).getByRole("alert");
  for (const [source, message] of [
    [late("1 / 0"), /Line 3: at step 2,001, in state ".*", division by zero/],
    [late("max(range(1000000000000))"), /stopped, since it had stalled/],
    [late("while True: pass"), /Line 3: at step 2,001.*never ends/],
    [late("[0] * 80000000"), /the script was stopped: it needed/],
    [`first = random.random()\n${late("print(first)")}`, undefined],
  ]) {
    await code(page, source);
    await expect.poll(async () => (await explore(page)).source).toBe(source);
    if (message) await expect(alert).toContainText(message);
    await expect(page.locator(".banner")).toHaveCount(0);
    await expect(field(page, "Script")).toContainText(source.split("\n")[2].trim());
  }
  await settled(page);
  await expect(page.getByRole("alert")).toHaveCount(0);
  const first = await page.locator(".printed").textContent();
  await code(page, `first = random.random()\n${late(`1 / int(first == ${first})`)}`);
  await expect(alert).toContainText("Line 4: at step 2,001 of run 2,");
});

test("a long run is not stopped, and its curves come while it goes on", async ({ page }) => {
  await open(page, `${QUICK}&runs=1`);
  await explorer(page, "Script", "Learning agent");
  await expect.poll(async () => (await explore(page)).kind).toBe("script");
  await settled(page);
  const own = { ...(await scenario(page)), budget: 1e6 };
  const drawings = await page.evaluate(async (wanted) => {
    const card = document.querySelector("[aria-label='Online performance']");
    const seen = new Set();
    new MutationObserver(() => seen.add(card.querySelector("svg path[d*=L]")?.getAttribute("d"))).observe(card, {
      subtree: true,
      attributes: true,
      childList: true,
    });
    await window.mixwell.load(wanted);
    return seen.size;
  }, own);
  expect(drawings).toBeGreaterThan(4);
  await expect(load(page, { ...own, budget: 1e6 + 1 })).rejects.toThrow("up to 1,000,000 steps");
});

test("a stuck script is not given up on while its tab is hidden", async ({ page }) => {
  await open(page, `${QUICK}&budget=3000&runs=1`);
  await explorer(page, "Script", "Learning agent");
  await settled(page);
  const hide = (hidden) =>
    page.evaluate((value) => Object.defineProperty(document, "hidden", { value, configurable: true }), hidden);
  await hide(true);
  await code(page, late("max(range(1000000000000))"));
  await page.waitForTimeout(14_000); // longer than a stall
  await expect(panel(page).getByRole("alert")).toHaveCount(0);
  await hide(false);
  await expect(panel(page).getByRole("alert")).toContainText("had stalled");
});
