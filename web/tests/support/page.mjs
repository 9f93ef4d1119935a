// A test whose page must keep a clean console, and the ways to use and read the page.
import { readFile } from "node:fs/promises";
import { test as base, expect } from "@playwright/test";
import { host } from "./program.mjs";

export { expect };
export const site = () => process.env.MIXWELL_URL;

export const test = base.extend({
  errors: [
    async ({ context }, use) => {
      const errors = [];
      context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      context.on("weberror", (error) => errors.push(error.error().message));
      await use(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
  /** A second origin. It serves the test's own folder, and whatever is put in its pages. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from the pattern
  notes: async ({}, use, info) => {
    const server = await host(info.outputPath(), { "/favicon.ico": " " });
    await use(server);
    server.close();
  },
});

/** Two prizes, with short runs. */
export const QUICK = "#example=two-prizes&runs=2&budget=1e5";

export const figure = (page, name) => page.locator(`[data-figure=${name}]`);
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const field = (page, name) => page.getByRole("textbox", { name, exact: true });
export const scenario = (page) => page.evaluate(() => window.mixwell.scenario());
export const link = (page) => page.evaluate(() => window.mixwell.link());
export const load = (page, what) => page.evaluate((own) => window.mixwell.load(own), what);
export const drawn = (page) => expect(page.locator(".stage.drawn").first()).toBeVisible();

/** Waits until the runs of what is shown have ended. */
export async function settled(page) {
  await page.waitForFunction(() => {
    const last = (name) => performance.getEntriesByName(`mixwell:${name}`).at(-1)?.startTime;
    return last("done") >= last("analysis") && !document.querySelector(".stale, .busy");
  });
}

export async function open(page, fragment = QUICK) {
  await page.goto(site() + fragment);
  await drawn(page);
  await settled(page);
}

/** Opens the folded panels of controls. */
export async function unfold(page, names = ["World", "Learners", "Runs"]) {
  for (const name of names) {
    const fold = page.getByRole("heading").getByRole("button", { name, exact: true });
    if ((await fold.getAttribute("aria-expanded")) === "false") await fold.click();
  }
}

export async function openUnfolded(page, fragment) {
  await open(page, fragment);
  await unfold(page);
}

export async function type(page, name, text) {
  await field(page, name).fill(text);
  await field(page, name).press("Enter");
}

export async function code(page, source) {
  await field(page, "Script").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(source);
}

/** Chooses a kind of explorer by its title, among the fixed ones unless it learns. */
export async function explorer(page, title, sort = "Fixed policy") {
  await button(page, sort).click();
  await page.getByLabel("Kind of policy").selectOption({ label: title });
}

/** Opens a card's menu of options, and gives the option with that name. */
export async function option(page, card, name) {
  const inSight = page.getByLabel(name).filter({ visible: true });
  if (!(await inSight.isVisible())) await button(page, `Options of ${card}`).click();
  return inSight;
}

export async function pick(page, menu, item) {
  await button(page, menu).click();
  await button(page, item).click();
}

/** Chooses from the menu that ends the tabs of views. */
export async function more(page, item) {
  await page.getByRole("button", { name: /^More(:|$)/ }).click();
  await button(page.locator(".menu"), item).click();
}

export const compare = (page, item) => pick(page.getByRole("region", { name: "Exploration policy" }), "Compare", item);

export async function download(page, item, menu = "File") {
  const [file] = await Promise.all([page.waitForEvent("download"), pick(page, menu, item)]);
  return readFile(await file.path());
}

/** The place in the window of a point of the grid. Cell (r, c) spans r to r+1 and c to c+1. */
export async function at(page, row, col) {
  const overlay = page.locator("svg.overlay");
  const [x, y, side] = (await overlay.getAttribute("data-camera")).split(",").map(Number);
  const box = await overlay.boundingBox();
  return [box.x + x + col * side, box.y + y + row * side];
}

export async function stroke(page, [row, col], [toRow, toCol] = [row, col]) {
  await page.mouse.move(...(await at(page, row + 0.5, col + 0.5)));
  await page.mouse.down();
  await page.mouse.move(...(await at(page, toRow + 0.5, toCol + 0.5)), { steps: 4 });
  await page.mouse.up();
}

/** Red, green and blue at a point of a PNG. */
export const pixelOf = (page, png, x, y) =>
  page.evaluate(
    async ([bytes, x, y]) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context.drawImage(
        await createImageBitmap(new Blob([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))])),
        -x,
        -y,
      );
      return [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    },
    [png.toString("base64"), x, y],
  );

/** What is on the screen at a point of the grid. */
export async function colourAt(page, row, col) {
  const [x, y] = await at(page, row, col);
  return pixelOf(page, await page.screenshot({ clip: { x, y, width: 1, height: 1 } }), 0, 0);
}

/** Equal, but for the last bits of floats, which differ between targets. */
export function expectSameReport(got, want) {
  const differences = [];
  const check = (a, b, path) => {
    if (b && typeof b === "object")
      for (const key of Object.keys({ ...a, ...b })) check(a?.[key], b[key], `${path}.${key}`);
    else if (
      a !== b &&
      !(typeof a === "number" && typeof b === "number" && Math.abs(a - b) <= 1e-9 * Math.max(1, Math.abs(b)))
    )
      differences.push(`${path}: ${a}, not ${b}`);
  };
  check(got, want, "report");
  expect(differences.slice(0, 5)).toEqual([]);
}
