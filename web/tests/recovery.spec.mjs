import { gunzipSync, gzipSync } from "node:zlib";
import {
  at,
  button,
  colourAt,
  drawn,
  expect,
  field,
  figure,
  link,
  load,
  open,
  openUnfolded,
  QUICK,
  scenario,
  settled,
  site,
  test,
  type,
} from "./support/page.mjs";

test("the page outlives its Workers", async ({ page }) => {
  await page.goto(`${site()}${QUICK}&budget=2e7`);
  await drawn(page);
  const before = await scenario(page);
  // The first dies with an error, and the others without a word.
  const [loud, ...silent] = page.workers();
  await loud.evaluate(() => void self.dispatchEvent(new ErrorEvent("error", { cancelable: true })));
  for (const worker of silent) await worker.evaluate(() => void setTimeout(() => self.close()));
  await settled(page);
  await expect(page.locator(".caption[data-view]")).toContainText("20,000,000 steps");
  expect(await scenario(page)).toEqual(before);
  for (const worker of page.workers()) await worker.evaluate(() => void setTimeout(() => self.close()));
  await type(page, "Threshold α", "0");
  await expect(figure(page, "kept")).toHaveText("284");
});

test("the picture comes back after its WebGL context is lost", async ({ page }) => {
  await open(page, `${QUICK}&view=stationary`);
  const before = await colourAt(page, 2.2, 6.5);
  const canvas = page.frameLocator("iframe.canvas").locator("canvas");
  await canvas.evaluate((element) => {
    element.id = "lost";
    element.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
  });
  await expect(canvas).not.toHaveId("lost");
  await expect.poll(() => colourAt(page, 2.2, 6.5)).toEqual(before);
});

test("after 1,000 rapid edits the page equals a fresh load, and memory is flat", async ({ page, context }) => {
  await context.route("**/worker-js.*", async (route) => {
    const spy =
      "{const make = WebAssembly.instantiate; WebAssembly.instantiate = async (...a) => (self.engine = await make(...a));}";
    await route.fulfill({ body: gzipSync(spy + gunzipSync(await (await route.fetch()).body())) });
  });
  await openUnfolded(page);
  const debug = await context.newCDPSession(page);
  const edit = (seed) =>
    page.evaluate(async (state) => {
      const random = (below) => {
        state = (state * 48271) % 2147483647;
        return state % below;
      };
      const names = ["Weight of up", "Weight of left", "Slip", "Discount γ", "Seed"];
      for (let i = 0; i < 500; i++) {
        const slider = document.querySelector(`[aria-label="${names[random(names.length)]} slider"]`);
        if (random(4) === 0)
          document
            .querySelector(".handle")
            .dispatchEvent(new KeyboardEvent("keydown", { key: ["PageUp", "PageDown", "PageDown"][random(3)] }));
        else if (random(12) === 0) document.querySelector('[aria-label="Undo"]').click();
        else {
          slider.value = 10 + random(35);
          slider.dispatchEvent(new Event("input", { bubbles: true }));
        }
        await new Promise((resolve) => setTimeout(resolve, random(20)));
      }
    }, seed);
  const memory = async () => {
    await link(page);
    await settled(page);
    await debug.send("HeapProfiler.collectGarbage");
    const engines = await Promise.all(
      page.workers().map((w) => w.evaluate(() => self.engine?.exports.mem.buffer.byteLength ?? 0)),
    );
    return [(await debug.send("Runtime.getHeapUsage")).usedSize, Math.max(...engines)];
  };
  await edit(1);
  const halfway = await memory();
  await edit(2);
  const [heap, engine] = await memory();
  expect(heap).toBeLessThan(halfway[0] + 3e6);
  expect(engine).toBeLessThan(1.5 * halfway[1]);

  const shown = async (own) =>
    [await own.locator(".right").innerHTML(), await colourAt(own, 2.2, 6.5)]
      .join()
      .replace(/(id="|url\(#|popovertarget="|for=")[^")]*/g, "");
  const fresh = await context.newPage();
  await open(fresh, new URL(await link(page)).hash);
  await expect(async () => expect(await shown(page)).toBe(await shown(fresh))).toPass({ timeout: 30_000 });
});

test("the largest map, with a thousand starts and cliffs, zooms and pans", async ({ page }) => {
  await open(page);
  const map = Array.from({ length: 128 }, (_, r) =>
    Array.from({ length: 128 }, (_, c) =>
      r % 4 === 0 && c % 4 === 0 ? "S" : r % 4 === 2 && c % 4 === 2 ? "C" : ".",
    ).join(""),
  );
  const report = await load(page, { world: { map, slip: 0.2 }, gamma: 0.9999, runs: 0 });
  expect(report.explore.stationary.flat().reduce((sum, share) => sum + share)).toBeCloseTo(1, 9);
  for (let i = 0; i < 4; i++) await button(page, "Zoom in").click();
  const [x, y] = await at(page, 64.5, 64.5);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 100, y, { steps: 3 });
  await page.mouse.up();
  await expect.poll(() => at(page, 64.5, 64.5)).toEqual([x + 100, y]);
  await page.mouse.click(x + 100, y);
  await expect(figure(page, "cell")).toContainText("Row 64, column 64");
});

test("a reload that comes back at an older address, with no entry, still shows the latest work", async ({ page }) => {
  await openUnfolded(page);
  await type(page, "Slip", "0.35");
  await expect(page).not.toHaveURL(site() + QUICK);
  // This is how Chromium leaves the history, when a reload meets a change of address.
  await page.evaluate((older) => {
    history.replaceState(null, "", older);
    history.replaceState = () => {};
  }, QUICK);
  await page.reload();
  await expect(field(page, "Slip")).toHaveValue("0.35");
  await expect(page).not.toHaveURL(site() + QUICK);
});
