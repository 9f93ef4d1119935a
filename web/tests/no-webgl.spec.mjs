import { launchOptions } from "./support/browser.mjs";
import { button, colourAt, download, expect, QUICK, settled, site, stroke, test } from "./support/page.mjs";

test.use({ launchOptions: { ...launchOptions, args: ["--disable-3d-apis"] } });

test("without WebGL2 the grid is SVG, can be edited and exported, and no canvas is downloaded", async ({ page }) => {
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.goto(site() + QUICK);
  await settled(page);
  const wall = await colourAt(page, 0.5, 4.5);
  expect(Math.max(...wall)).toBeLessThan(90);
  expect(await colourAt(page, 0.5, 1.2)).not.toEqual(wall);
  await button(page, "World").click();
  await button(page, "Wall").click();
  await stroke(page, [0, 1]);
  await expect.poll(() => colourAt(page, 0.5, 1.2)).toEqual(wall);
  await settled(page);
  expect(String(await download(page, "Grid (SVG)"))).toContain(`fill="rgb(${wall.join(", ")})"`);
  expect(asked.filter((url) => url.includes("canvas-wasm"))).toEqual([]);
});
