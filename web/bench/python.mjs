// What a recording costs: to make in Python, to store, and to open on the page. And the speed of a trace.
import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { mixwell, PYTHON, ROOT } from "../tests/support/program.mjs";
import { median, print, short, withMemory, withPlayground } from "./measure.mjs";

const megabytes = (path) => `${short(statSync(path).size / 1e6)} MB`;

/** The ms from choosing a file to its verdict. It ends once the runs have. */
async function timeOpening(page, path) {
  await page.evaluate(() => {
    window.opening = new Promise((resolve) => {
      addEventListener("change", () => resolve(performance.now()), { capture: true, once: true });
    }).then(async (began) => {
      const done = window.until("done");
      while (!document.querySelector("[data-figure=limit]")) await new Promise((wake) => setTimeout(wake, 10));
      const ms = performance.now() - began;
      await done;
      return { ms };
    });
  });
  await page.locator("header input[type=file]").setInputFiles(path);
  return page.evaluate(() => window.opening);
}

async function trace(folder) {
  const [steps, path] = [5e6, join(folder, "trace.csv")];
  const seconds = (...flags) =>
    median(3, () => {
      const began = performance.now();
      mixwell(["run", `#example=two-prizes&runs=1&budget=${steps}`, ...flags]);
      return (performance.now() - began) / 1000;
    });
  const writing = (await seconds("--trace", path)) - (await seconds());
  print("--trace, 5e6 steps", `${short(steps / 1e6 / writing)} M steps/s`, "", megabytes(path));
  rmSync(path);
}

export async function python() {
  const folder = join(ROOT, ".tools", "bench-recordings");
  mkdirSync(folder, { recursive: true });
  const env = { ...process.env, PYTHONPATH: join(ROOT, "assets", "python") };
  const { plain, ratio } = JSON.parse(
    execFileSync(PYTHON, ["-B", join(ROOT, "web/bench/recording.py"), folder], { env }),
  );
  print(
    "Recording a FrozenLake Q-learning loop",
    `${(plain * ratio).toFixed(1)} µs a step`,
    `Unrecorded: ${plain.toFixed(1)} µs`,
    `${short(100 * (ratio - 1))}% slower`,
  );
  const [million, tenMillion] = ["million.json", "ten-million.json"].map((name) => join(folder, name));
  const soon = await median(5, async () => (await withPlayground((page) => timeOpening(page, million))).ms);
  print("A recording of 1e6 steps", `verdict in ${short(soon)} ms`, "", `a file of ${megabytes(million)}`);
  const { ms, memory } = await withPlayground((page) => withMemory(timeOpening(page, tenMillion)));
  print("A recording of 1e7 steps", `verdict in ${short(ms)} ms`, "", `a file of ${megabytes(tenMillion)}, ${memory}`);
  await trace(folder);
}
