// The textbook's settings: the ten-armed testbed, and V* at γ = 1.
import { execFileSync } from "node:child_process";
import { mixwell, PYTHON, ROOT, reportOf } from "../tests/support/program.mjs";
import { median, print, short, withPlayground } from "./measure.mjs";

const run = (program, args) => execFileSync(program, args, { cwd: ROOT, encoding: "utf8" });

const msOf = (work) =>
  median(5, () => {
    const began = performance.now();
    work();
    return performance.now() - began;
  });

export async function textbook() {
  const race = { ...reportOf("#example=figure-2-2&runs=0").scenario, runs: 2000 };
  const own = await msOf(() => mixwell(["run", "-"], JSON.stringify({ ...race, rivals: undefined })));
  const numpy = await msOf(() => run(PYTHON, ["web/bench/testbed.py"]));
  print("2,000 runs of 1,000 pulls", `${short(own)} ms`, `NumPy: ${short(numpy)} ms`, `${short(numpy / own)}× as fast`);

  const page = await withPlayground((tab) =>
    tab.evaluate(async () => {
      const [began, done] = [performance.now(), window.until("done")];
      location.hash = "example=figure-2-2";
      return (await done) - began;
    }),
  );
  print("Figure 2.2's three curves, on the page", `${short(page)} ms`, "", "");

  const lines = run("go", ["test", "-run=^$", "-bench=StepCost", "-count=3", "./core/exact/plan"]);
  const [discounted, undiscounted] = ["0.99", "1"].map((gamma) =>
    Math.min(
      ...[...lines.matchAll(new RegExp(`/${gamma}(?:-\\d+)?\\s+\\d+\\s+([\\d.]+) ns/op`, "g"))].map(
        ([, ns]) => ns / 1e6,
      ),
    ),
  );
  print(
    "V* at γ = 1, 100×100",
    `${short(undiscounted)} ms`,
    `At 0.99: ${short(discounted)} ms`,
    `${short(undiscounted / discounted)}× its time`,
  );
}
