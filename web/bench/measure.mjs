// What every row needs: a browser, the page, worlds, and ways to time them.
import { existsSync, readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { launchOptions } from "../tests/support/browser.mjs";
import { reportOf, serve } from "../tests/support/program.mjs";

const server = serve();
export const site = await server.url;
export const browser = await chromium.launch(launchOptions);
export const prizes = reportOf("#example=two-prizes&runs=1");

export async function close() {
  await browser.close();
  server.child.kill();
}

export const print = (...cells) => console.log(`| ${cells.join(" | ")} |`);
export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
export const short = (x) =>
  Number(x.toPrecision(x < 100 ? 2 : 3)).toLocaleString("en-US", { maximumFractionDigits: 4 });

export async function median(count, measure) {
  const values = [];
  for (let i = 0; i < count; i++) values.push(await measure(i));
  return quantile(values, 0.5);
}

export function openGrid(side) {
  const map = Array.from({ length: side }, () => ".".repeat(side));
  return { map: map.with(0, `S${map[0].slice(1)}`).with(-1, `${map[0].slice(1)}G`), slip: 0.2 };
}

/** Gives the page `until(name)`, the time of that mark's next setting, and a count of the engine's messages. */
function instrument(cores) {
  if (cores) Object.defineProperty(navigator, "hardwareConcurrency", { value: cores });
  const [waiting, mark] = [[], performance.mark.bind(performance)];
  window.until = (name) => new Promise((resolve) => waiting.push([`mixwell:${name}`, resolve]));
  performance.mark = (name) => {
    const entry = mark(name);
    for (const [own, resolve] of waiting) if (own === name) resolve(entry.startTime);
    return entry;
  };
  window.traffic = { frames: 0, messages: 0, last: 0, refused: 0 };
  addEventListener("message", ({ data }) => data?.kind === "drawn" && window.traffic.frames++);
  window.Worker = class extends Worker {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        if (data.kind === "problem") window.traffic.refused = performance.now(); // as a cancelled call ends
        window.traffic.messages++;
        window.traffic.last = performance.now();
      });
    }
  };
}

/** Lends a new page, with nothing cached. */
export async function withPage(url, use, cores) {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
  await context.addInitScript(instrument, cores);
  const page = await context.newPage();
  await page.goto(url);
  try {
    return await use(page);
  } finally {
    await context.close();
  }
}

/** Does some work, and gives the peak private memory of the page, its Workers and its canvas. It needs Linux. */
export async function withMemory(work) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const paths = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => `/proc/${id}/status`);
  const kilobytes = (path) => Number(readFileSync(path, "utf8").match(/RssAnon:\s*(\d+)/)?.[1] ?? 0);
  let peak = 0;
  const watch = setInterval(() => {
    peak = Math.max(
      peak,
      paths.filter(existsSync).reduce((sum, path) => sum + kilobytes(path), 0),
    );
  }, 100);
  const result = await work.finally(() => clearInterval(watch));
  return { ...result, memory: peak ? `${short((peak * 1024) / 1e6)} MB` : "memory unknown" };
}

export const markOf = async (page, name) =>
  (
    await page.waitForFunction((own) => performance.getEntriesByName(`mixwell:${own}`)[0]?.startTime, name, {
      polling: 100,
      timeout: 0,
    })
  ).jsonValue();

/** Lends the whole playground, once its first runs have ended. */
export const withPlayground = (use, cores) =>
  withPage(
    `${site}#example=two-prizes`, // at rest: the opening would take a share of the cores
    async (page) => {
      for (const name of ["first-frame", "done"]) await markOf(page, name);
      await page.getByRole("button", { name: "World", exact: true }).click();
      return use(page);
    },
    cores,
  );

/** The ms from asking for a scenario to the end of its runs, and its report. */
export const timeLoad = (page, scenario) =>
  page.evaluate(async (own) => {
    const [began, done] = [performance.now(), window.until("done")];
    const report = await window.mixwell.load(own);
    return { ms: (await done) - began, report };
  }, scenario);

/** The ms from each of some moves of a slider to its analysis. No place is used twice, so no cache helps. */
export const timeEdits = (page, name, count, pause) =>
  page.evaluate(
    async ([name, count, pause]) => {
      const times = [];
      for (let i = 0; i < count; i++) {
        const slider = document.querySelector(`[aria-label="${name} slider"]`);
        const [began, shown] = [performance.now(), window.until("analysis")];
        slider.value = slider.valueAsNumber - 1;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        times.push((await shown) - began);
        await new Promise((resolve) => setTimeout(resolve, pause));
      }
      return times;
    },
    [name, count, pause],
  );
