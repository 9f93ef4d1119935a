// Usage: node web/bench/main.mjs [GROUP ...]. Prints each measurement beside its baseline, as Markdown.
import { availableParallelism, cpus } from "node:os";
import { learning, scripts } from "./learning.mjs";
import { examples, experiments, growth, limits, mixing, race } from "./limits.mjs";
import { marking } from "./marking.mjs";
import { browser, close, print } from "./measure.mjs";
import { python } from "./python.mjs";
import { edits, engine, pool, rest, solvers, start } from "./speed.mjs";
import { textbook } from "./textbook.mjs";
import { visit } from "./visit.mjs";

const groups = {
  engine,
  learning,
  scripts,
  python,
  textbook,
  marking,
  pool,
  solvers,
  edits,
  start,
  visit,
  rest,
  limits,
  race,
  mixing,
  growth,
  examples,
  experiments,
};
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(groups);
try {
  console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Chromium ${browser.version()}\n`);
  print("Work", "Mixwell", "Baseline", "Result");
  print("---", "---", "---", "---");
  for (const name of chosen) {
    if (!groups[name]) throw new Error(`there is no group ${name}; use ${Object.keys(groups).join(", ")}`);
    await groups[name]();
  }
} finally {
  await close();
}
