// The rows that have a baseline or a target.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { BINARY, ROOT, reportOf } from "../tests/support/program.mjs";
import { MAXIMA, tablesOf, workerSource } from "./loop.mjs";
import {
  markOf,
  openGrid,
  print,
  prizes,
  quantile,
  short,
  site,
  timeEdits,
  timeLoad,
  withPage,
  withPlayground,
} from "./measure.mjs";

const run = (program, args, options) =>
  execFileSync(program, args, { cwd: ROOT, encoding: "utf8", maxBuffer: 1 << 28, ...options });
const times = (ratio) => `${ratio.toFixed(ratio < 10 ? 2 : 0)}×`;
const eightRuns = (seed, more) => ({ ...prizes.scenario, runs: 8, seed, ...more });

/** The JavaScript loop's ms for a million steps, with one way to take a maximum. */
async function loopPace(page, maximum) {
  const { ms, value } = await page.evaluate(
    ([source, tables]) =>
      new Promise((resolve) => {
        const worker = new Worker(URL.createObjectURL(new Blob([source])));
        worker.onmessage = ({ data }) => {
          worker.terminate();
          resolve(data);
        };
        worker.postMessage({ tables, steps: 32e6 });
      }),
    [workerSource(maximum), tablesOf(prizes)],
  );
  if (!(Math.abs(value - prizes.optimal.start) < 0.08)) throw new Error(`the baseline learned ${value}`);
  return ms / 32;
}

export const engine = () =>
  withPlayground(async (page) => {
    const one = { runs: 1, alpha: 0, budget: 2e8, learners: [{ kind: "q-learning", rate: "constant" }] };
    const rounds = [];
    // They take turns, so that a change in the machine's load falls on both.
    for (let seed = 2; seed < 7; seed++) {
      const paces = [];
      for (const maximum of Object.values(MAXIMA)) paces.push(await loopPace(page, maximum));
      const pace = Math.min(...paces);
      const [own, all] = [
        (await timeLoad(page, eightRuns(seed, one))).ms / 200,
        (await timeLoad(page, eightRuns(seed))).ms,
      ];
      rounds.push({ pace, own, all, speed: pace / own, time: all / 32 / pace });
    }
    const middle = (key) =>
      quantile(
        rounds.map((round) => round[key]),
        0.5,
      );
    print(
      "Walk and one Q-learner",
      `${short(1000 / middle("own"))} M steps/s`,
      `JavaScript: ${short(1000 / middle("pace"))} M steps/s`,
      times(middle("speed")),
    );
    print(
      "Two prizes, all 8 runs",
      `${short(middle("all"))} ms`,
      `JavaScript, 32e6 steps: ${short(32 * middle("pace"))} ms`,
      `${times(middle("time"))} its time`,
    );
  });

export async function pool() {
  const inBrowser = (scenario, cores) => withPlayground((page) => timeLoad(page, scenario), cores);
  const natively = (scenario, cores) => {
    const began = performance.now();
    const report = run(BINARY, ["run", "-", "--json"], { input: JSON.stringify(scenario), env: { GOMAXPROCS: cores } });
    return { ms: performance.now() - began, report };
  };
  for (const [name, measure] of [
    ["Workers", inBrowser],
    ["goroutines", natively],
  ]) {
    const pairs = [];
    // One and two take turns, so that a change in the machine's load falls on both.
    for (let seed = 2; seed < 7; seed++) {
      const scenario = eightRuns(seed, { budget: 2e7 });
      pairs.push([await measure(scenario, 1), await measure(scenario, 2)]);
    }
    const [one, two] = [0, 1].map((i) =>
      quantile(
        pairs.map((pair) => pair[i].ms),
        0.5,
      ),
    );
    const same = pairs.every(([a, b]) => JSON.stringify(a.report) === JSON.stringify(b.report));
    print(
      `8 runs of 2e7 on two ${name}`,
      `${short(two)} ms`,
      `One: ${short(one)} ms`,
      `${times(one / two)}, ${same ? "identical" : "DIFFERENT"} reports`,
    );
  }
}

function python() {
  const folder = join(ROOT, ".tools", "quantecon");
  if (process.env.PYTHON) return process.env.PYTHON;
  if (!existsSync(folder)) run("micromamba", ["create", "-y", "-q", "-p", folder, "-c", "conda-forge", "quantecon"]);
  return join(folder, "bin", "python");
}

export async function solvers() {
  const weights = { up: 1, right: 1.2, down: 1, left: 1.5 };
  const [ms, { report }] = await withPlayground(async (page) => {
    const loaded = await timeLoad(page, { world: openGrid(50), explore: { weights }, runs: 0 });
    return [quantile(await timeEdits(page, "Weight of left", 11, 400), 0.5), loaded];
  });
  const task = {
    values: reportOf({ world: openGrid(100), gamma: 0.99, runs: 0 }).optimal.value,
    policy: report.explore.policy[0],
    shares: report.explore.stationary.map((row) => row.reduce((a, b) => a + b)),
  };
  const { version, optimal, stationary } = JSON.parse(
    run(python(), ["web/bench/baselines.py"], { input: JSON.stringify(task) }),
  );
  const lines = run("go", ["test", "-run=^$", "-bench=Optimal", "-count=3", "./core/exact/plan"]);
  const own = Math.min(...[...lines.matchAll(/([\d.]+) ns\/op/g)].map(([, ns]) => ns / 1e6));
  print(
    "V*, 100×100, native",
    `${short(own)} ms`,
    `QuantEcon ${version}, ${optimal.method}: ${short(optimal.ms)} ms`,
    `${times(optimal.ms / own)} as fast`,
  );
  print(
    "Stationary, 50×50, edit to analysis",
    `${short(ms)} ms`,
    `gth_solve: ${short(stationary.ms)} ms`,
    `${times(stationary.ms / ms)} as fast, within ${stationary.difference.toExponential(0)}`,
  );
}

export const edits = () =>
  withPlayground(async (page) => {
    const worlds = [
      ["Two prizes", eightRuns(2), 18, 400, "16.7 ms a frame"],
      ["64×64 maze", reportOf("#example=big-maze&runs=0").scenario, 9, 500, ""],
      ["Open 64×64", { world: openGrid(64), gamma: 0.99, alpha: 1e-5 }, 9, 500, ""],
    ];
    for (const [world, scenario, count, pause, baseline] of worlds) {
      for (const name of ["Weight of left", "Slip"]) {
        await page.evaluate((own) => {
          window.mixwell.load({ ...own, runs: 8, world: { ...own.world, slip: 0.2 } }).catch(() => {}); // the edits replace it
          return window.until("analysis");
        }, scenario);
        const ms = await timeEdits(page, name, count, pause);
        print(
          `${world}, edit to analysis: ${name}`,
          `${short(quantile(ms, 0.5))} ms`,
          baseline,
          `90% within ${short(quantile(ms, 0.9))} ms`,
        );
      }
    }
  });

export async function start() {
  const wasm = join(ROOT, ".tools", "empty.wasm");
  run("go", ["build", "-ldflags=-s -w", "-o", wasm, "./web/bench/empty"], {
    env: { ...process.env, GOOS: "js", GOARCH: "wasm" },
  });
  const runtime = readFileSync(join(run("go", ["env", "GOROOT"]).trim(), "lib/wasm/wasm_exec.js"));
  const index = `<!doctype html><body><script>${runtime}; const go = new Go();
    WebAssembly.instantiateStreaming(fetch("wasm"), go.importObject).then(({ instance }) => go.run(instance))</script>`;
  const [zippedWasm, zippedIndex] = [gzipSync(readFileSync(wasm)), gzipSync(index)];
  const server = createServer(({ url }, response) =>
    response
      .writeHead(200, {
        "content-encoding": "gzip",
        "content-type": url === "/wasm" ? "application/wasm" : "text/html",
      })
      .end(url === "/wasm" ? zippedWasm : zippedIndex),
  );
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const [empty, cards, grid] = [[], [], []];
  for (let i = 0; i < 7; i++) {
    empty.push(await withPage(`http://127.0.0.1:${server.address().port}/`, (page) => markOf(page, "first-frame")));
    await withPage(site, async (page) => {
      grid.push(await markOf(page, "first-frame"));
      cards.push(await markOf(page, "analysis"));
    });
  }
  server.close().closeAllConnections();
  const [base, first, shown] = [empty, grid, cards].map((values) => quantile(values, 0.5));
  print(
    "First screen: cards",
    `${short(shown)} ms`,
    `Empty Ebiten: ${short(base)} ms`,
    `${times(shown / base)} its time`,
  );
  print(
    "First screen: grid",
    `${short(first)} ms`,
    `Empty Ebiten: ${short(base)} ms`,
    `${times(first / base)} its time`,
  );
}

export const rest = () =>
  withPlayground(async (page) => {
    const after = async (ms) => {
      await page.waitForTimeout(ms);
      return page.evaluate(() => window.traffic);
    };
    const [before, now] = [await after(1000), await after(5000)];
    print(
      "At rest for 5 s",
      `${now.frames - before.frames} frames, ${now.messages - before.messages} Worker messages`,
      "",
      "",
    );
  });
