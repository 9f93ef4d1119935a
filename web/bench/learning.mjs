// The explorers that learn, on one Worker.
import { readFileSync } from "node:fs";
import { ROOT } from "../tests/support/program.mjs";
import { tablesOf } from "./loop.mjs";
import { median, print, prizes, quantile, short, timeLoad, withPlayground } from "./measure.mjs";

/** Each pair's outcomes as an alias table: the walk's tables, for a policy that takes only that action. */
function tablesByAction() {
  const only = (action) => prizes.states.map(() => [0, 1, 2, 3].map((own) => Number(own === action)));
  return [0, 1, 2, 3].map((action) => tablesOf({ ...prizes, explore: { policy: only(action) } }));
}

/** The baseline: ε-greedy Q-learning in one fused loop, with ties broken at random, which also counts and sums. */
const SOURCE = `onmessage = ({ data: { tables, steps } }) => {
  const joined = (Type, key) => Type.from(tables.flatMap((table) => table[key]));
  const limit = joined(Int32Array, "limit"), next = joined(Int32Array, "next"), reward = joined(Float64Array, "reward");
  const gamma = +tables[0].gamma, end = tables[0].end | 0, start = tables[0].start | 0, stride = end << 4;
  const q = new Float64Array(4 * end + 4), visits = new Int32Array(4 * end), explore = 0.1 * 2 ** 24;
  let total = 0;
  function walk(count, random) {
    let earned = 0;
    for (let i = 0, s = start; i < count; i++) {
      random ^= random << 13; random ^= random >>> 17; random ^= random << 5;
      const here = s << 2;
      let a = random & 3;
      if ((random >>> 8) >= explore) {
        // The search starts at a random action, so that the first of equals is a random one.
        let best = q[here + a];
        const from = a;
        let b = (from + 1) & 3; if (q[here + b] > best) best = q[here + (a = b)];
        b = (from + 2) & 3; if (q[here + b] > best) best = q[here + (a = b)];
        b = (from + 3) & 3; if (q[here + b] > best) a = b;
      }
      random ^= random << 13; random ^= random >>> 17; random ^= random << 5;
      const column = a * stride + (s << 4) + (random >>> 28), k = here + a;
      const move = 2 * column + ((limit[column] - 1 - (random & 0xfffffff)) >>> 31);
      s = next[move];
      const n = s << 2;
      let v = q[n]; if (q[n + 1] > v) v = q[n + 1]; if (q[n + 2] > v) v = q[n + 2]; if (q[n + 3] > v) v = q[n + 3];
      q[k] += 0.1 * (reward[move] + gamma * v - q[k]);
      earned += reward[move];
      visits[k]++;
      if (s === end) s = start;
    }
    total += earned;
    return random;
  }
  let random = 12345;
  for (let i = 0; i < 200; i++) random = walk(2e4, random);
  total = 0;
  const began = performance.now();
  for (let i = 0; i < steps / 1e6; i++) random = walk(1e6, random);
  postMessage({ ms: performance.now() - began, rate: total / steps });
};`;

const loop = (page, steps) =>
  page.evaluate(
    ([source, tables, steps]) =>
      new Promise((resolve) => {
        const worker = new Worker(URL.createObjectURL(new Blob([source])));
        worker.onmessage = ({ data }) => {
          worker.terminate();
          resolve(data);
        };
        worker.postMessage({ tables, steps });
      }),
    [SOURCE, tablesByAction(), steps],
  );

export const learning = () =>
  withPlayground(async (page) => {
    const steps = 1e8;
    const rounds = [];
    // The two take turns, so that a change in the machine's load falls on both.
    for (let seed = 1; seed <= 5; seed++) {
      const own = { ...prizes.scenario, explore: { kind: "q-learning" }, alpha: 0, learners: [], budget: steps, seed };
      const [base, { ms, report }] = [await loop(page, steps), await timeLoad(page, own)];
      const rate = report.earned.reward[0].at(-1) / steps;
      if (!(Math.abs(Math.log(base.rate / rate)) < 1)) throw new Error(`the baseline earned ${base.rate}, not ${rate}`);
      rounds.push([ms, base.ms, base.ms / ms]);
    }
    const [own, base, ratio] = [0, 1, 2].map((i) =>
      quantile(
        rounds.map((round) => round[i]),
        0.5,
      ),
    );
    const speed = (ms) => `${short(steps / ms / 1000)} M steps/s`;
    print("ε-greedy Q-learning", speed(own), `JavaScript: ${speed(base)}`, `${ratio.toFixed(2)}×`);
    for (const kind of ["r-max", "e3", "mbie-eb", "posterior"]) {
      const runs = (i) => ({ ...prizes.scenario, explore: { kind }, budget: 30_000, runs: 8, seed: i + 1 });
      const timed = (more) => median(3, async (i) => (await timeLoad(page, { ...runs(i), ...more })).ms);
      const [alone, watched] = [await timed({ learners: [] }), await timed({})];
      print(`\`${kind}\`, 8 runs of 30,000`, `${short(alone)} ms`, "", `${short(watched)} ms with the four learners`);
    }
  }, 1);

/** The Q-learning starter, from asking for it to the end of its run. */
export const scripts = () =>
  withPlayground(async (page) => {
    const explore = { kind: "script", source: readFileSync(`${ROOT}assets/starters/q-learning.star`, "utf8") };
    const timed = (budget, runs) =>
      median(3, async (i) => (await timeLoad(page, { ...prizes.scenario, explore, budget, runs, seed: i + 1 })).ms);
    const [steps, usual] = [1e6, await timed(30_000, 8)];
    const speed = (1000 * steps) / (await timed(steps, 1));
    print("Scripted Q-learning", `${short(speed)} steps/s`, "30,000", `${short(usual)} ms for 8 runs of 30,000`);
  }, 1);
