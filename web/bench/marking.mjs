// A class of 300, each with a Sarsa of their own, on the page and on the command line.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pack, SARSA_HOMEWORK, sarsaScript } from "../tests/support/homework.mjs";
import { mixwell } from "../tests/support/program.mjs";
import { print, short, site, withMemory, withPage } from "./measure.mjs";

const STUDENTS = 300;

async function markOnThePage(page, sheet) {
  await page.locator(".homework-file input").first().setInputFiles(SARSA_HOMEWORK);
  const began = performance.now();
  await page.locator(".class-file input").first().setInputFiles(sheet);
  await page.locator(".marks").waitFor({ timeout: 0 });
  return { ms: performance.now() - began };
}

export async function marking() {
  const folder = mkdtempSync(join(tmpdir(), "mixwell-bench-"));
  const sheet = join(folder, "class.csv");
  const rows = Array.from({ length: STUDENTS }, (_, i) => {
    const answers = { sarsa: { explore: { source: `${sarsaScript()}# ${i}` } } };
    return `Student ${i},#lesson=td-control&work=${pack({ version: 1, answers })}`;
  });
  writeFileSync(sheet, ["Name,Link", ...rows].join("\n"));
  try {
    const began = performance.now();
    mixwell(["grade", sheet, "--lesson", SARSA_HOMEWORK]);
    print(`${STUDENTS} scripts, by grade`, `${short((performance.now() - began) / 1000)} s`, "", "");
    // The page takes the most memory where it is told of the most cores.
    const marked = (page) => withMemory(markOnThePage(page, sheet));
    const { ms, memory } = await withPage(`${site}#teach=mark`, marked, 16);
    print(`${STUDENTS} scripts, on the page with all its Workers`, `${short(ms / 1000)} s`, "", memory);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
