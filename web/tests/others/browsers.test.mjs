// The playground, a script and a lesson in the browsers that Playwright can't drive as Debian builds them.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { expectSameReport, QUICK } from "../support/page.mjs";
import { BINARY, reportOf } from "../support/program.mjs";
import { firefox } from "./firefox.mjs";
import { firstLine, installed, start, stop, until } from "./processes.mjs";
import { webkit } from "./webkit.mjs";

const WINDOW = { width: 1366, height: 900 };
const TIMEOUTS = { script: 120_000, pageLoad: 120_000 };

/** WebDriver's codes for Ctrl+A and then letting go, and for Enter. */
const [SELECT_ALL, ENTER] = ["\uE009a\uE000", "\uE007"];

const WORLD = { map: ["S..#", ".#..", "...G"], slip: 0.1 };
const LEARNING = { world: WORLD, explore: { kind: "posterior" }, budget: 5000, runs: 2 };
const SCRIPTED = {
  world: WORLD,
  explore: { kind: "script", source: "def policy(s):\n    return {'up': 1, 'down': 1 + s.col, 'left': 1, 'right': 2}" },
  budget: 5000,
  runs: 2,
};

/** In the page: the number of colours that the first screenshot has where it differs from the second. */
async function coloursAdded(...screenshots) {
  const [shown, hidden] = await Promise.all(
    screenshots.map(async (png) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      return new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
    }),
  );
  return new Set(shown.filter((pixel, i) => pixel !== hidden[i])).size;
}

function suite(kind) {
  const helpers = [];
  let home, site, browser;

  /** Runs a function in the page, and gives what it resolves to. */
  async function inPage(action, ...args) {
    const script = `const args = [...arguments], done = args.pop();
      (async () => (${action})(...args))().then((value) => done({ value }), (error) => done({ error: String(error) }));`;
    const { value, error } = await browser.execute(script, args);
    if (error) throw new Error(error);
    return value;
  }
  const textOf = (selector) => inPage((own) => document.querySelector(own)?.textContent, selector);
  const marked = (name) =>
    until(`the mark ${name}`, () => inPage((own) => performance.getEntriesByName(`mixwell:${own}`).length, name));
  const load = async (scenario) =>
    JSON.parse(await inPage(async (text) => JSON.stringify(await window.mixwell.load(text)), JSON.stringify(scenario)));
  async function typeOver(selector, text) {
    const element = await until(selector, () => inPage((own) => document.querySelector(own), selector));
    const [id] = Object.values(element);
    await browser.type(id, SELECT_ALL);
    await browser.type(id, text);
  }
  async function open(fragment) {
    await browser.visit("about:blank");
    await browser.visit(site + fragment);
  }

  before(async () => {
    home = mkdtempSync(join(tmpdir(), "mixwell-browser-"));
    // With no bus named, GTK would start one that outlives the test.
    const env = { PATH: process.env.PATH, HOME: home, TMPDIR: home, DBUS_SESSION_BUS_ADDRESS: "disabled:" };
    const ready = (program, args) => {
      helpers.push(start(program, args));
      return firstLine(helpers.at(-1));
    };
    [site] = (await ready(BINARY, ["--no-open", "--addr", "127.0.0.1:0"])).match(/http\S+/);
    if (installed("Xvfb")) env.DISPLAY = `:${await ready("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x1000x24"])}`;
    browser = await kind.open(env, TIMEOUTS);
    await browser.resize(WINDOW);
  });

  after(async () => {
    await browser?.close();
    await Promise.all(helpers.map(stop));
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });

  test("the playground draws its grid, as SVG where there is no WebGL2", async (t) => {
    await open(`${QUICK}&view=stationary`);
    await marked("done");
    assert.equal(await textOf("[data-figure=pmin]"), "4.0 × 10⁻⁵");
    const hasWebGL = await inPage(() => Boolean(document.createElement("canvas").getContext("webgl2")));
    t.diagnostic(`${kind.name} ${browser.version}, ${hasWebGL ? "with" : "without"} WebGL2`);
    if (!hasWebGL) {
      await until("the cells", () => inPage(() => document.querySelectorAll(".cells path[fill^=rgb]").length > 50));
      return;
    }
    await marked("first-frame");
    const baseline = () => getComputedStyle(document.querySelector(".overlay text")).dominantBaseline;
    assert.equal(await until("the grid's labels", () => inPage(baseline)), "central");
    const showCanvas = (visibility) =>
      inPage((own) => void Object.assign(document.querySelector("iframe.canvas").style, own), { visibility });
    await until("the canvas to add a scale of colours to the screen", async () => {
      await showCanvas("visible");
      const shown = await browser.screenshot();
      await showCanvas("hidden");
      return (await inPage(coloursAdded, shown, await browser.screenshot())) > 100;
    });
    await showCanvas("visible");
  });

  test("an explorer that learns gives the command line's report", async () => {
    expectSameReport(await load(LEARNING), reportOf(LEARNING));
  });

  test("a script runs, whether it is loaded or typed", async () => {
    expectSameReport(await load(SCRIPTED), reportOf(SCRIPTED));
    assert.notEqual(await textOf("[data-figure=pmin]"), "0");
    const source = "def policy(s): return 'up'";
    await typeOver('[aria-label="Script"]', source);
    await until(
      "the typed script",
      async () => (await inPage(() => window.mixwell.scenario().explore.source)) === source,
    );
    await until("its p_min of 0", async () => (await textOf("[data-figure=pmin]")) === "0");
  });

  test("a lesson sets its formulas, and its figure answers an edit", async () => {
    await open("#lesson=stationary");
    await until("a formula", () => textOf(".lesson math"));
    // A figure opens soonest on screen, so this goes from one to the next until it meets the weights.
    const weight = '.lesson input[type=text][aria-label="Weight of left"]';
    const pmin = '.lesson .figure:has([aria-label="Weight of left"]) [data-figure=pmin]';
    await until("a figure with weights", async () => {
      if (await textOf(pmin)) return true;
      await inPage(() => document.querySelector(".lesson .figure.empty")?.scrollIntoView());
    });
    assert.equal(await textOf(pmin), "4.0 × 10⁻⁵");
    await typeOver(weight, `0${ENTER}`);
    await until("its p_min of 0", async () => (await textOf(pmin)) === "0");
  });
}

for (const kind of [firefox, webkit]) {
  const lacking = kind.lacks();
  const skip = lacking && `Skipping ${kind.name}, since Debian's package ${lacking} is not installed.`;
  describe(kind.name, { skip }, () => suite(kind));
}
