import {
  at,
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
  load,
  open,
  openUnfolded,
  pick,
  pixelOf,
  QUICK,
  scenario,
  settled,
  site,
  stroke,
  test,
  type,
  unfold,
} from "./support/page.mjs";
import { mixwell, reportOf } from "./support/program.mjs";

const mapOf = async (page) => (await scenario(page)).world.map;

test("a homework, from a blank world to the command line", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openUnfolded(page);
  const entries = await page.evaluate(() => history.length);
  await load(page, { world: { map: ["S....", ".....", "....."] }, budget: 5e4, runs: 3, alpha: 0.002 });
  await type(page, "Columns", "7");
  await expect(page.locator(".numbers")).toContainText("0123456");
  await button(page, "Wall").click();
  await stroke(page, [0, 3], [1, 3]);
  await button(page, "Prize").click();
  await type(page, "Reward of a new prize", "5");
  await stroke(page, [0, 6]);
  await expect.poll(() => mapOf(page)).toEqual(["S..#..g", "...#...", "......."]);

  await explorer(page, "Script");
  await code(page, 'def policy(s):\n    return {"up": 1, "right": 1, "down": 1, "left": slider("back", 0, 4, 3)}');
  await expect(field(page, "back")).toHaveValue("3");
  await compare(page, "Pin to compare");
  await type(page, "back", "0.8");
  await expect.poll(async () => (await scenario(page)).explore.sliders).toEqual({ back: 0.8 });
  await settled(page);
  const table = page.locator("table.compare tbody");
  await expect(table).not.toContainText("…");
  const compared = await table.textContent();
  const [now, pinned] = await table.locator("td:nth-child(2)").allTextContents();
  expect(Number(now)).toBeGreaterThan(10 * Number(pinned.replace("−", "-")));

  await expect.poll(async () => page.url() === (await link(page))).toBe(true);
  await page.reload();
  await expect(table).toHaveText(compared);
  await settled(page);
  await button(page, "Share").click();
  await expect(page.getByText("Copied.")).toBeVisible();
  const shared = await page.evaluate(() => navigator.clipboard.readText());
  await button(page, "Close").click();
  expectSameReport(JSON.parse(await download(page, "Report (JSON)")), JSON.parse(mixwell(["run", shared, "--json"])));
  expect(await page.evaluate(() => history.length)).toBe(entries);
});

test("scripts: starters, output, marked mistakes, and runaways", async ({ page }) => {
  await open(page);
  await explorer(page, "Script");
  for (const [starter, slider] of [
    ["Follow the wall", "pull"],
    ["Avoid the pit", "daring"],
    ["Head for the door", "column"],
  ]) {
    await pick(page, "Starters", starter);
    await expect(field(page, slider)).toBeVisible();
  }
  await code(page, "print('<b>hi</b>')\ndef policy(s):\n    return [1, 1, 1, 5]");
  await expect(page.locator(".printed")).toHaveText("<b>hi</b>");
  await expect(page.getByText(/π at row.*left 0.63/)).toBeVisible();
  const good = await scenario(page);
  for (const [source, message] of [
    ["def policy(s):\n    return [2 ** 2]", /Line 2: there is no \*\*/],
    ["x = [0] * 80000000", /was stopped: it needed more/],
    ["while True:\n    pass", /a loop that never ends/],
    ["x = max(range(1000000000000))", /had stalled/],
  ]) {
    await code(page, source);
    await expect(page.getByRole("alert")).toHaveText(message);
    expect(await scenario(page)).toEqual(good);
    if (source.includes("**"))
      await expect(page.locator(".cm-line:nth-child(2) .cm-lintRange-error").first()).toBeVisible();
  }
  await expect(page).toHaveURL(/kept=/);
  await expect.poll(async () => page.url() === (await link(page))).toBe(true);
  await page.reload();
  await expect(field(page, "Script")).toHaveText("x = max(range(1000000000000))");
});

test("painting doubles a direction, and undo and redo cover it", async ({ page }) => {
  await open(page, `${QUICK}&explore.weights.left=1`);
  const overrides = async () => (await scenario(page)).explore.overrides;
  const pushed = { up: 1, right: 2, down: 1, left: 1 };
  await button(page, "Paint").click();
  await stroke(page, [2, 0], [2, 1]);
  await expect.poll(overrides).toEqual({ "2,0": pushed, "2,1": pushed });
  await button(page, "Erase").click();
  await stroke(page, [2, 0]);
  await expect.poll(overrides).toEqual({ "2,1": pushed });
  await button(page, "Undo").click();
  await page.keyboard.press("ControlOrMeta+z");
  await expect.poll(overrides).toBeUndefined();
  await button(page, "Redo").click();
  await expect.poll(overrides).toEqual({ "2,0": pushed, "2,1": pushed });
});

test("files are opened, dropped, pasted and typed, and a refused one changes nothing", async ({ page }) => {
  await openUnfolded(page);
  const buffer = Buffer.from(
    "\ufeffState;Action;Next;Prob;Reward\r\na;go;a;0,5;1\r\na;go;b;0,5;0\r\nb;go;a;1;0\r\n",
    "utf16le",
  );
  await page.locator("input[type=file]").setInputFiles({ name: "mine.csv", mimeType: "text/csv", buffer });
  await expect(page.locator(".banner")).toContainText("names no start");
  await expect(figure(page, "pmin")).toHaveText("0.33");
  const give = (how, text) =>
    page.evaluate(
      ([how, text]) => {
        const data = new DataTransfer();
        if (how === "drop") data.items.add(new File([text], "map.txt"));
        else data.setData("text/plain", text);
        dispatchEvent(
          how === "drop"
            ? new DragEvent(how, { dataTransfer: data })
            : new ClipboardEvent(how, { clipboardData: data }),
        );
      },
      [how, text],
    );
  await give("drop", "s f\nh g");
  await expect.poll(() => mapOf(page)).toEqual(["SF", "HG"]);
  await give("paste", "['SFG']");
  await expect.poll(() => mapOf(page)).toEqual(["SFG"]);
  await give("paste", "S.\n.");
  await expect(page.getByRole("alert")).toContainText("same length");
  expect(await mapOf(page)).toEqual(["SFG"]);
  await button(page, "Edit as text…").click();
  await field(page, "Map").fill("S?G");
  await button(page, "Apply").click();
  await page.getByLabel("Meaning of ?").press("Escape");
  await field(page, "Map").fill("SXG");
  await button(page, "Apply").click();
  await expect.poll(() => mapOf(page)).toEqual(["SXG"]);
});

test("a cut-off or out-of-range link says so", async ({ page }) => {
  await open(page);
  for (const [address, words] of [
    [(await link(page)).slice(0, -30), "cut off"],
    [`${site()}#alpha=7`, "out of range"],
  ]) {
    await page.goto("about:blank");
    await page.goto(address);
    await expect(page.getByRole("alert")).toContainText(words);
    await drawn(page);
  }
});

test("exports hold the figures, and names stay text", async ({ page }) => {
  const [title, name] = ['<img src=x onerror="alert(1)"> & ]]>', "=cmd|<b>"];
  const own = {
    title,
    world: {
      transitions: [
        [name, "go", name, 0.5, 1],
        [name, "go", "", 0.5, 0, true],
      ],
      columns: 1,
    },
    budget: 50,
    runs: 1,
  };
  await open(page);
  await load(page, own);
  await expect(page.locator(".about b")).toHaveText(title);
  expect(JSON.parse(await download(page, "Scenario (JSON)"))).toEqual(reportOf(own).scenario);
  expect(String(await download(page, "Table of pairs (CSV)"))).toContain(`\n'${name},go,1,1,true,`);
  expect(
    String(await download(page, "Trace of the first run (CSV)"))
      .trim()
      .split("\n"),
  ).toHaveLength(51);
  expect(String(await download(page, "Curves (CSV)"))).toMatch(/^learner,label,run,steps,regret,.*\n0,Model-based/);
  await unfold(page, ["Sub-MDP"]); // which has nothing to say at α = 0
  for (const chart of ["Stationary", "Sub-MDP", "Regret"]) {
    const texts = await page.evaluate(
      (svg) =>
        [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("text, img, parsererror")].map(
          (e) => e.tagName === "text" && e.textContent,
        ),
      String(await download(page, `${chart} chart (SVG)`)),
    );
    expect(texts[0]).toContain(title);
    expect(texts.at(-1)).toMatch(/α = 0|η = /);
    expect(texts).not.toContain(false);
  }
  const png = await download(page, "Grid (PNG)");
  const [x, y, side] = (await page.locator("svg.overlay").getAttribute("data-camera")).split(",").map(Number);
  expect(await pixelOf(page, png, 2 * (14 + x + 0.8 * side), 2 * (38 + y + 0.8 * side))).toEqual([31, 85, 168]);
});

test("a script outlives another explorer, a reload, another section and undo", async ({ page }) => {
  const [good, bad] = ["def policy(s): return [1, 2, 1, 1]", "def policy(s): return ["];
  const editor = field(page, "Script");
  const running = () => expect.poll(async () => (await scenario(page)).explore.source).toBe(good);
  await open(page);
  await explorer(page, "Script");
  await code(page, good);
  await running();
  await explorer(page, "Action weights");
  await expect(page).toHaveURL(/kept=/);
  await page.getByRole("link", { name: "Lessons" }).click();
  await expect(page.locator(".lesson")).toBeVisible();
  await page.reload();
  await page.getByRole("link", { name: "Playground", exact: true }).click();
  await explorer(page, "Script");
  await running();
  await code(page, bad);
  await expect(page.getByRole("alert")).toContainText("Line 1");
  await button(page, "Undo").click();
  await expect(editor).toHaveText(good);
  await button(page, "Redo").click();
  await expect(page.getByRole("alert")).toContainText("Line 1");
  await pick(page, "Examples", "Four rooms");
  await expect(editor).toHaveCount(0);
  await button(page, "Undo").click();
  await expect(editor).toHaveText(bad);
});

test("the grid holds still when a note appears during a stroke", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await openUnfolded(page);
  await button(page, "Wall").click();
  await stroke(page, [2, 4]);
  const place = await at(page, 4.5, 1.5);
  await page.mouse.move(...place);
  await page.mouse.down();
  await expect(page.getByText("No reward is within reach")).toBeVisible();
  await settled(page);
  expect(await at(page, 4.5, 1.5)).toEqual(place);
  await page.mouse.up();
});
