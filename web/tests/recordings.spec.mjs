// Recordings, the verdict and time limits on the page, and where they meet undo, races and embeds.
import { readFileSync } from "node:fs";
import { join } from "node:path";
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
  scenario,
  settled,
  site,
  test,
  type,
  unfold,
} from "./support/page.mjs";
import { mixwell, ROOT, reportOf } from "./support/program.mjs";

const LAKE = readFileSync(join(ROOT, "core/cli/testdata/version-1/recording.json"), "utf8");
const HEADLINES = { none: /^Nothing/, update: /^Its update/, exploration: /^Its exploration/ };

const fileOf = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const openFile = (page, name, text) => page.locator("header input[type=file]").setInputFiles(fileOf(name, text));
const reportOnShow = async (page) => JSON.parse(await download(page, "Report (JSON)"));

test("a recording opens on its verdict, and outlives undo, a reload and a link", async ({ page }) => {
  const wanted = reportOf(LAKE);
  await open(page);
  await openFile(page, "run.json", LAKE);
  await expect(figure(page, "limit")).toHaveText(HEADLINES[wanted.own.limit]);
  await expect(page.getByRole("img", { name: /^Legend.*optimal action/ })).toBeVisible();
  expectSameReport(await reportOnShow(page), wanted);
  await unfold(page, ["Runs"]);
  await expect(field(page, "Steps")).toBeDisabled();

  await button(page.locator(".right"), "Sub-MDP").click();
  await type(page, "Threshold α", "0.01");
  const address = await link(page);
  await page.reload();
  await button(page, "Undo").click();
  await expect.poll(async () => (await scenario(page)).alpha).toBe(0);
  await settled(page);
  expectSameReport(await reportOnShow(page), wanted);
  await button(page, "Undo").click();
  await expect(figure(page, "limit")).toHaveCount(0);
  expect(reportOf(address).own).toEqual(wanted.own);
});

test("a bad recording names its fault, and changes nothing", async ({ page }) => {
  await open(page);
  const before = await scenario(page);
  const lake = JSON.parse(LAKE);
  const unpaid = lake.world.transitions.map((row) => row.with(4, 0.5));
  for (const [text, cause] of [
    [LAKE.slice(0, -500), /cut off|ends/],
    [LAKE.replace(/"format": ?1/, '"format":2'), /use a newer Mixwell/],
    [JSON.stringify({ ...lake, world: { ...lake.world, transitions: unpaid } }), /can't happen in this world/],
  ]) {
    await openFile(page, "run.json", text);
    await expect(page.getByRole("alert")).toContainText(cause);
    expect(await scenario(page)).toEqual(before);
  }
});

test("a trace opens as a recording with the same curves, and holds its world still", async ({ page }) => {
  await open(page, "#example=four-by-three&runs=1&budget=3000&explore.kind=sarsa");
  await unfold(page);
  await type(page, "Time limit", "6");
  await expect.poll(async () => (await scenario(page)).timeLimit).toBe(6);
  await settled(page);
  const original = await reportOnShow(page);
  expect(Math.max(...original.earned.episodeSteps[0])).toBe(6);

  await openFile(page, "steps.csv", await download(page, "Trace of the first run (CSV)"));
  await expect(page.getByText("so there is no verdict on it")).toBeVisible();
  await settled(page);
  const again = await reportOnShow(page);
  expect([again.learners, again.earned]).toEqual([original.learners, original.earned]);

  await type(page, "Slip", "0");
  await expect(page.getByRole("alert")).toContainText(/recorded step [\d,]+ can't happen in this world/);
  expect((await scenario(page)).world.slip).toBe(original.scenario.world.slip);
});

test("a recording races a built-in agent and another recording", async ({ page }) => {
  await open(page);
  await load(page, LAKE);
  await compare(page, "Race a rival");
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    pick(page, "Add a rival", "A recording, from a file…"),
  ]);
  await chooser.setFiles(fileOf("second try.json", LAKE));
  await expect(figure(page, "pane")).toHaveText([/./, "Uniform random", "second try"]);
  await settled(page);
  const report = await reportOnShow(page);
  expect(report.rivals[1].own).toEqual(report.own);
  expectSameReport(report, reportOf(await scenario(page)));
});

test("an embed of a recording that no link can hold offers its file", async ({ page }, info) => {
  const [world, steps] = ["#example=four-rooms&runs=1&budget=6e5", info.outputPath("steps.csv")];
  mixwell(["run", world, "--trace", steps]);
  const large = mixwell(["import", steps, "--onto", world]);
  await page.goto(`${site()}#show=grid,regret&runs=0`);
  await expect(page.getByRole("link", { name: /Open in the playground/ })).toBeVisible();
  await load(page, large);
  await expect(page.getByRole("link", { name: /Open in the playground/ })).toHaveCount(0);
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Save its file").click()]);
  expect(JSON.parse(readFileSync(await file.path(), "utf8")).explore).toEqual(JSON.parse(large).explore);
});

test("a Python file, and NumPy in a script, lead to the notebook", async ({ page }) => {
  const notebook = async (where) => {
    const [file] = await Promise.all([page.waitForEvent("download"), button(where, "Use in Python").click()]);
    return readFileSync(await file.path(), "utf8");
  };
  await open(page);
  await openFile(
    page,
    "agent.py",
    "import numpy as np\n\nQ = np.zeros((16, 4))\nfor episode in range(10):\n    pass\n",
  );
  expect(await notebook(page.locator(".banner"))).toContain("env.track(Q)");
  await button(page, "Dismiss").click();
  await explorer(page, "Script", "Learning agent");
  await code(page, "import numpy as np\n\ndef choose(s):\n    return np.random.choice(s.actions)");
  expect(await notebook(page.getByRole("region", { name: "Exploration policy" }))).toContain("env.track(Q)");
});
