import { launchOptions } from "./support/browser.mjs";
import { button, download, expect, link, open, scenario, test } from "./support/page.mjs";

test.use({ launchOptions: { ...launchOptions, args: ["--disable-3d-apis"] } });

const RIVER = "#example=river-swim&runs=1&budget=1e4";
const chip = (page, cell, name) => page.locator(`.words[data-cell="${cell}"] .action`, { hasText: name }).first();

/** The texts that touch another, or that leave the stage. */
const overprinted = (page) =>
  page.locator("svg.diagram text").evaluateAll((texts) => {
    const stage = texts[0].closest(".stage").getBoundingClientRect();
    const boxes = texts.map((text) => text.getBoundingClientRect());
    const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
    // A line's box is taller than its letters.
    const touch = (a, b) => shared(a, b, "left", "right") > 0 && shared(a, b, "top", "bottom") > 0.3 * a.height;
    const inside = (a) =>
      a.left >= stage.left && a.right <= stage.right && a.top >= stage.top && a.bottom <= stage.bottom;
    return texts
      .filter((_, i) => !inside(boxes[i]) || boxes.slice(0, i).some((box) => touch(box, boxes[i])))
      .map((text) => text.textContent);
  });

test("a diagram shows a view without WebGL, at a desk, on a phone and in a PNG", async ({ page }) => {
  await open(page, `${RIVER}&view=optimal`);
  await expect(page.locator(".diagram .as-gain")).toHaveText(["+5", "+10,000"]);
  // V* at γ = 0.95, by policy iteration. Swimming right is best everywhere.
  await expect(page.locator(".diagram .as-value")).toHaveText([
    "6,138",
    "7,215",
    "8,839",
    "10,932",
    "13,547",
    "16,796",
  ]);
  await expect(page.locator(".words:has(.badge) .action")).toHaveText(Array(16).fill("right"));
  expect(await overprinted(page)).toEqual([]);

  const png = await download(page, "Grid (PNG)");
  const blue = await page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, 0.7 * image.height); // above the legend
    return data.filter((red, i) => i % 4 === 0 && data[i + 2] > red + 30).length;
  }, png.toString("base64"));
  expect(blue).toBeGreaterThan(6 * Math.PI * 30 ** 2);

  await page.setViewportSize({ width: 390, height: 800 });
  await expect.poll(() => overprinted(page)).toEqual([]);
});

test("the pointer and the keys pick states and paint actions", async ({ page }) => {
  await open(page, RIVER);
  await chip(page, 2, "right").hover();
  await expect(page.locator(".glow.pointed path")).toHaveCount(3);
  await page.locator('.node[data-cell="3"]').click();
  await expect.poll(() => link(page)).toContain("cell=3");
  await page.keyboard.press("ArrowRight");
  await expect.poll(() => link(page)).toContain("cell=4");

  const painted = async () => (await scenario(page)).explore.overrides;
  await button(page, "Paint").click();
  await chip(page, 1, "left").click();
  await expect.poll(painted).toEqual({ 1: { left: 2, right: 1 } });
  await page.getByRole("application", { name: "Diagram" }).focus();
  await page.keyboard.press("Shift+ArrowLeft");
  await page.keyboard.press("Enter");
  await expect.poll(painted).toEqual({ 1: { left: 2, right: 1 }, 4: { left: 1, right: 2 } });
});
