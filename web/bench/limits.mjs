// How the page holds up at its limits, and how time and memory grow with the job.
import { readFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import { mixwell, ROOT, reportOf } from "../tests/support/program.mjs";
import { openGrid, print, prizes, short, site, timeLoad, withMemory, withPage, withPlayground } from "./measure.mjs";

function hardScenarios() {
  const tile = (row, col) => (row % 4 === 0 && col % 4 === 0 ? "S" : row % 4 === 2 && col % 4 === 2 ? "C" : ".");
  const crowded = openGrid(128).map.map((line, row) =>
    [...line].map((own, col) => (own === "G" ? own : tile(row, col))).join(""),
  );
  let state = 1;
  const random = (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
  const transitions = Array.from({ length: 40_000 }, (_, i) => [
    Math.floor(i / 20),
    Math.floor(i / 5) % 4,
    random(2000),
    0.2,
    random(10),
  ]);
  const room = (s) => [
    [s, 0, s - (s % 200) + random(200), 0.5, s % 2],
    [s, 0, s - (s % 200) + ((s + 1) % 200), 0.5, 0],
    [s, 0, (s + 200) % 400, 4e-13, 0],
  ];
  const planned = { map: [`S${".".repeat(26)}`, ...Array(17).fill(".".repeat(27)), `${".".repeat(26)}G`], slip: 0.2 };
  const slips = Array.from({ length: 20 }, (_, i) => (i + 1) / 50);
  return {
    "128×128, 1,024 starts and 1,024 cliffs": { world: { map: crowded, slip: 0.2 }, gamma: 0.99, alpha: 1e-5 },
    "Random table of 2,000 states": { world: { transitions }, alpha: 1e-4 },
    "Open 64×64 at γ = 0.9999": { world: { ...openGrid(64), stepReward: -0.001 }, gamma: 0.9999, alpha: 1e-5 },
    "A budget of 1e9": { ...prizes.scenario, budget: 1e9, runs: 1 },
    "400 states that mix in 1e12 steps": {
      world: { transitions: Array.from({ length: 400 }, (_, s) => room(s)).flat() },
      budget: 1e8,
    },
    "Five rivals on 128×128": {
      world: openGrid(128),
      gamma: 0.99,
      alpha: 1e-5,
      budget: 1e6,
      explore: { kind: "q-learning" },
      rivals: ["uniform", "sarsa", "dyna-q", "double-q", "softmax"].map((kind) => ({ kind })),
    },
    "Posterior sampling on 2,048 pairs": { world: planned, explore: { kind: "posterior" }, budget: 30_000 },
    "MBIE-EB on 2,048 pairs": { world: planned, explore: { kind: "mbie-eb" }, budget: 30_000 },
    "A sweep of 20 values": `#example=two-prizes&seed=2&figure=regret&vary=world.slip=${slips}`,
  };
}

/** Lets a scenario work for a while, and cancels. The Workers may then still draw what there is so far. */
async function strain(scenario) {
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const [text, shown] = [typeof scenario === "string" ? scenario : JSON.stringify(scenario), window.until("analysis")];
  let freeze = 0;
  new PerformanceObserver((list) => {
    freeze = Math.max(freeze, ...list.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" });
  const began = performance.now();
  window.mixwell.load(text).catch(() => {}); // it is cancelled below
  const analysis = (await shown) - began;
  await pause(6000);
  const cancel = document.querySelector(".busy button");
  const clicked = performance.now();
  cancel?.click();
  await pause(2000);
  const stopped = Math.max(0, window.traffic.refused - clicked);
  return { analysis, freeze, stopped, quiet: cancel ? window.traffic.last - clicked : undefined };
}

export async function limits() {
  for (const [name, scenario] of Object.entries(hardScenarios())) {
    await withPlayground(async (page) => {
      const { analysis, freeze, stopped, quiet, memory } = await withMemory(page.evaluate(strain, scenario));
      const cancelled =
        quiet === undefined ? "done within 6 s" : `stops in ${short(stopped)} ms, quiet in ${short(quiet)} ms`;
      print(
        name,
        `analysis in ${short(analysis)} ms`,
        `longest freeze ${freeze ? short(freeze) : "under 50"} ms`,
        `${cancelled}, ${memory}`,
      );
    });
  }
}

/** The largest race takes most memory once all its runs have ended, and again after an edit. */
export const race = () =>
  withPlayground(async (page) => {
    const scenario = hardScenarios()["Five rivals on 128×128"];
    // They are opened as links, since the API would also make the report, whose memory is not the race's.
    const packed = (slip) => deflateRawSync(JSON.stringify({ ...scenario, world: { ...scenario.world, slip } }));
    const links = [0.2, 0.1].map((slip) => `#s=${packed(slip).toString("base64url")}`);
    const both = page.evaluate(async (all) => {
      const began = performance.now();
      for (const link of all) {
        location.hash = link;
        await window.until("done");
      }
      return { ms: performance.now() - began };
    }, links);
    const { ms, memory } = await withMemory(both);
    print("Five rivals on 128×128, to the end twice", `${short(ms / 1000)} s`, "", memory);
  });

/** The bound on the mixing time past 500 states, from asking for a scenario to the figure on its card. */
export async function mixing() {
  const cycle = Array.from({ length: 1000 }, (_, s) =>
    [0, 0, 1, 999].map((move) => [s, 0, (s + move) % 1000, 0.25, 0]),
  ).flat();
  const cases = [
    [
      "27×27 with a bias",
      JSON.parse(readFileSync(`${ROOT}core/study/report/testdata/slow-27x27.json`, "utf8")),
      39_921,
    ],
    ["The big maze", reportOf("#example=big-maze&runs=0").scenario, 18_140],
    ["A lazy cycle of 1,000", { world: { transitions: cycle } }, 94_700],
  ];
  for (const [name, scenario, truth] of cases) {
    await withPlayground(async (page) => {
      const began = performance.now();
      await page.evaluate((own) => void window.mixwell.load({ ...own, runs: 0 }), scenario);
      const bound = page.locator("[data-figure=mixing]", { hasText: "≥" });
      await page.waitForFunction(() => document.querySelector("[data-figure=mixing]")?.textContent.includes("≥"));
      const [ms, steps] = [performance.now() - began, Number((await bound.textContent()).replace(/\D/g, ""))];
      print(
        `Mixing time: ${name}`,
        `≥ ${steps} in ${short(ms)} ms`,
        `Truly ${truth}`,
        `${short((100 * steps) / truth)}%`,
      );
    });
  }
}

export async function growth() {
  const jobs = [
    ...[4e6, 4e7, 4e8].map((budget) => [
      `Two prizes, one run of ${budget.toExponential()}`,
      { ...prizes.scenario, budget, runs: 1, seed: 2 },
    ]),
    ...[10, 32, 100].map((side) => [
      `Open ${side}×${side}, one run of 1e+6`,
      { world: openGrid(side), gamma: 0.99, runs: 1 },
    ]),
  ];
  for (const [name, scenario] of jobs) {
    await withPlayground(async (page) => {
      const { ms, memory } = await withMemory(timeLoad(page, scenario));
      print(name, `${short(ms)} ms`, "", memory);
    });
  }
}

/** Each example, from opening it to the end of its runs. The first is on show already. */
export const examples = () =>
  withPlayground(async (page) => {
    const { catalog } = JSON.parse(await page.locator("#manifest").textContent());
    for (const { name } of [...catalog.examples.slice(1), catalog.examples[0]]) {
      const ms = await page.evaluate(async (own) => {
        const began = performance.now();
        location.hash = `example=${own}`;
        return (await window.until("done")) - began;
      }, name);
      print(`Example ${name}`, `${short(ms)} ms`, "", "");
    }
  });

export async function experiments() {
  for (const { name } of JSON.parse(mixwell(["lab", "--json"]))) {
    await withPage(`${site}#lab=value-iteration&set=sweeps=1`, async (page) => {
      await page.locator("[data-state=done]").waitFor();
      const [first, last] = await page.evaluate(async (own) => {
        const began = performance.now();
        const seen = async (selector) => {
          do await new Promise((resolve) => setTimeout(resolve, 20));
          while (!document.querySelector(selector));
          return performance.now() - began;
        };
        location.hash = `lab=${own}`;
        await new Promise((resolve) => addEventListener("hashchange", () => setTimeout(resolve)));
        return [await seen(".curve[d*=M]"), await seen("[data-state=done]")];
      }, name);
      print(`Experiment ${name}`, `first points in ${short(first)} ms`, "", `ends in ${short(last / 1000)} s`);
    });
  }
}
