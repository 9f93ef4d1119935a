// How an embed fits its frame: on a phone, in a tiny one, in one higher than the screen, and behind a redirect.
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { button, drawn, expect, field, figure, open, pick, QUICK, site, test, type } from "./support/page.mjs";
import { mixwell } from "./support/program.mjs";

const PHONE = { width: 390, height: 700 };
const LISTENER = `<script>addEventListener("message", ({ data }) => {
  if (data.subject === "lti.frameResize") window.asked = data.height;
})</script>`;

const element = (attributes, from = site()) =>
  `<script src="${from}embed.js"></script><mixwell-figure ${attributes}></mixwell-figure>`;

async function visit(page, notes, body) {
  notes.pages["/index.html"] = `<!doctype html><title>Notes</title><body style="margin: 0">${LISTENER}${body}`;
  await page.goto(notes.url);
  return page.frameLocator("iframe").first();
}

const heightOf = async (locator) => (await locator.boundingBox()).height;

/** The height that a figure's pictures have beyond what they want, to within the rounding of a few pixels. */
const spareRoom = (frame) =>
  frame.locator(".room").evaluate((room) => Math.trunc((room.offsetHeight - room.dataset.ideal) / 4) + 0);

const scrolls = (locator) => locator.evaluate((box) => box.scrollHeight > box.clientHeight + 2);

test("at any width, the element and Canvas's message give the height that a figure wants", async ({ page, notes }) => {
  for (const [width, link] of [
    [390, `${QUICK}&show=grid,stationary&controls=explore`],
    [599, `${QUICK}&show=cell&controls=none`],
    [320, "#lab=sample-rate&show=error&controls=seed"],
    [750, `${QUICK}&show=grid,submdp,earned&controls=explore,world,learners,alpha`],
  ]) {
    await page.setViewportSize({ width, height: 900 });
    const frame = await visit(page, notes, element(`link="${link}"`));
    await expect.poll(() => spareRoom(frame), link).toBe(0);
    await expect
      .poll(async () => (await page.evaluate(() => window.asked)) - (await heightOf(page.locator("iframe"))))
      .toBe(0);
    for (const strip of await frame.locator(".strip").all()) await expect.poll(() => scrolls(strip), link).toBe(false);
    await expect(button(frame, "Controls")).toBeHidden();
  }
});

test("a frame that starts tiny grows to fit, if its page heeds Canvas's message", async ({ page, notes }) => {
  const heed = '<script>onmessage = ({ data }) => (document.querySelector("iframe").height = data.height)</script>';
  const src = `${site()}${QUICK}&show=grid,stationary&controls=explore`;
  const frame = await visit(page, notes, `${heed}<iframe src="${src}" width="360" style="border: 0"></iframe>`);
  await expect.poll(() => spareRoom(frame)).toBe(0);
  await expect(field(frame, "Weight of left")).toBeVisible();
});

test("on a phone, the grid is in sight with the first and the last of many controls", async ({ page, notes }) => {
  await page.setViewportSize(PHONE);
  const controls = "explore,alpha,gamma,slip,world,learners,budget,seed";
  const frame = await visit(page, notes, element(`link="${QUICK}" show="regret,grid" controls="${controls}"`));
  await drawn(frame);
  await expect.poll(() => spareRoom(frame)).toBe(0);
  for (const slider of [frame.getByRole("slider").first(), frame.locator(".strip input").last()]) {
    await slider.focus();
    await expect(slider).toBeInViewport();
    await expect(frame.locator(".stage")).toBeInViewport({ ratio: 0.99 });
  }
});

test("MyST's frame on a phone shows the grid first, and keeps it beside the controls", async ({ page, notes }) => {
  const src = `${site()}${QUICK}&show=stationary,grid&controls=explore`;
  const frame = await visit(page, notes, `<iframe src="${src}" width="343" height="206" style="border: 0"></iframe>`);
  const stage = frame.locator(".stage");
  await drawn(frame);
  await expect(stage).toBeInViewport({ ratio: 0.99 });
  expect(await heightOf(stage)).toBeGreaterThan(130);
  await button(frame, "Controls").click();
  await type(frame, "Weight of left", "0");
  const [grid, strip] = [await stage.boundingBox(), await frame.locator(".strip").boundingBox()];
  expect(grid.x + grid.width).toBeLessThanOrEqual(strip.x);
  await button(frame, "Stationary").click();
  await expect(figure(frame, "pmin")).toHaveText("0");
  await expect(frame.locator(".chart")).toBeInViewport({ ratio: 0.99 });
});

test("a snippet's height follows what is ticked", async ({ page, notes }) => {
  await open(page);
  await pick(page, "File", "Embed…");
  const measured = async () => Number((await page.getByText(/The figure is \d+ px high/).textContent()).match(/\d+/));
  const first = await measured();
  for (const name of ["Sub-MDP", "Cell", "Learners"]) await page.getByRole("checkbox", { name, exact: true }).check();
  await expect.poll(measured).toBeGreaterThan(first + 300);
  await expect.poll(() => spareRoom(page.frameLocator(".preview"))).toBe(0);
  const [height, html] = [await measured(), await field(page, "Snippet").inputValue()];
  for (const [platform, text] of [
    ["Notebook", `height=${height})`],
    ["MyST, Jupyter Book", `.mixwell-${height} > div { min-height: ${height}px }`],
  ]) {
    await button(page, platform).click();
    expect(await field(page, "Snippet").inputValue()).toContain(text);
  }
  const frame = await visit(page, notes, `<div style="width: 750px">${html}</div>`);
  await expect.poll(() => spareRoom(frame)).toBe(0);
  expect(await scrolls(frame.locator(".strip"))).toBe(false);
});

for (const query of ["keeps", "drops"]) {
  test(`a src figure opens when the site's address redirects and ${query} the query`, async ({ page, notes }) => {
    const oldHome = createServer(({ url }, response) => {
      const path = query === "keeps" ? url : url.replace(/(index\.html)?(\?.*)?$/, "");
      response.writeHead(301, { location: new URL(path, site()).href }).end();
    });
    await new Promise((resolve) => oldHome.listen(0, "127.0.0.1", resolve));
    try {
      notes.pages["/lake.txt"] = "SG";
      const from = `http://127.0.0.1:${oldHome.address().port}/`;
      const frame = await visit(page, notes, element('src="lake.txt" show="stationary"', from));
      await expect(figure(frame, "pmin")).toHaveText("0.25");
    } finally {
      oldHome.close().closeAllConnections();
    }
  });
}

test("in a lesson that sizes itself, a panel fills the part that the reader sees", async ({ page, notes }) => {
  await page.setViewportSize({ width: 800, height: 700 });
  const frame = await visit(page, notes, element('lesson="stationary"'));
  await expect.poll(() => heightOf(page.locator("iframe"))).toBeGreaterThan(1500);
  const last = frame.locator(".figure").last();
  await last.scrollIntoViewIfNeeded();
  await drawn(last);
  await button(last, "Lecture mode").click();
  await expect(frame.locator(".full .stage")).toBeInViewport({ ratio: 0.99 });
  expect(await heightOf(frame.locator(".full"))).toBeCloseTo(700, -1);
  await expect(button(frame, "Back to the page")).toBeInViewport();
  await button(frame, "Back to the page").click();
  await expect(last).toBeInViewport();
});

test("a link in an embedded lesson never turns the frame into the whole site", async ({ page, notes }, info) => {
  mkdirSync(info.outputPath("lessons"), { recursive: true });
  const links = "[Onward](#lesson=rates), [by name](index.html#lesson=rates) or [to play](#example=four-rooms).";
  writeFileSync(info.outputPath("lessons", "mine.md"), `# Mine\n\n${links}\n`);
  mixwell(["build", info.outputPath("site"), "--lessons", info.outputPath("lessons")]);
  const frame = await visit(page, notes, element('lesson="mine"', `${notes.url}site/`));
  const entries = await page.evaluate(() => history.length);
  for (const name of ["Onward", "by name"]) {
    await frame.getByRole("link", { name }).click();
    await expect(frame.getByRole("heading", { name: "The trouble with 1/t" })).toBeInViewport();
    await expect(frame.getByRole("banner")).toHaveCount(0);
    await expect.poll(() => heightOf(page.locator("iframe"))).toBeGreaterThan(1000);
    await button(frame, "← Back to: Mine").click();
    await expect.poll(() => heightOf(page.locator("iframe"))).toBeLessThan(200);
  }
  const [tab] = await Promise.all([page.waitForEvent("popup"), frame.getByRole("link", { name: "to play" }).click()]);
  await expect(tab).toHaveTitle(/Four rooms/);
  await expect(frame.getByRole("heading", { name: "Mine" })).toBeVisible();
  expect(await page.evaluate(() => history.length)).toBe(entries);
});
