// What the page and the command line read and write: formulas, maps with numbers, and a race's exports.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { button, download, expect, figure, open, scenario, test } from "./support/page.mjs";
import { mixwell, ROOT } from "./support/program.mjs";

const FORMULAS = String.raw`
  \frac{1}{2} ¦ \frac{1} ¦ \frac{1}{2 ¦ x} ¦ x^ ¦ x^2^3 ¦ x_1_2 ¦ \alpah ¦ \alpha ¦ α ≤ γ ¦ 𝔼[x] ¦ \text{Größe} ¦ a & b ¦ 50\% ¦ a # b
  \left( x ¦ \left( x \right) ¦ \left\{ x \right. ¦ \big x ¦ \sqrt[3]{x} ¦ \sqrt[3 ¦ \operatorname*{arg\,max}_a Q ¦ \mathbb{E} ¦ \hat
  \begin{aligned} a &= b \\ c &= d \end{aligned} ¦ \begin{align} a &= b \end{align} ¦ \begin{cases} 1 \end{matrix} ¦ x \tag{1}
  \begin{nothing} x \end{nothing} ¦ \begin{array}{c|q} 1 & 2 \end{array} ¦ \color{red} x ¦ \color{#12} x ¦ \hspace{1em} x ¦ \hspace{1xx} x
  \def\a{b} \a ¦ \a ¦ \def\a{\a} \a ¦ \newcommand{\R}{x} ¦ \ce{H2O} ¦ \verb|x| ¦ \href{https://example.org}{x} ¦ \underbrace{x}_{y}`
  .trim()
  .split(/\s*[¦\n]\s*/);

test("build refuses exactly the formulas that the page can't typeset", async ({ page, notes }, info) => {
  const cases = FORMULAS.flatMap((tex) => [false, true].map((display) => ({ tex, display })));
  const [lessons, site] = [info.outputPath("lessons"), info.outputPath("site")];
  const build = (some) => {
    const rows = some.map(({ tex, display }) => (display ? `- $$${tex}$$` : `- $${tex}$`));
    writeFileSync(join(lessons, "tex.md"), ["# TeX", ...rows].join("\n"));
    mixwell(["build", site, "--lessons", lessons]);
  };
  mkdirSync(lessons, { recursive: true });
  let refusal = "";
  try {
    build(cases);
  } catch (error) {
    refusal = error.stderr;
  }
  const refused = [...refusal.matchAll(/tex\.md: line (\d+):/g)].map(([, line]) => cases[line - 2]);
  build(cases.filter((one) => !refused.includes(one)));

  await page.goto(`${notes.url}site/#lesson=tex`);
  await page.waitForFunction(() => window.mixwellTypeset);
  const showsMistake = await page.evaluate(
    (all) =>
      all.map(({ tex, display }) => {
        const span = Object.assign(document.createElement("span"), { textContent: tex });
        span.classList.toggle("display", display);
        window.mixwellTypeset(span);
        return /temml-error|b22222|178, 34, 34/.test(span.outerHTML); // Temml's message, or its red
      }),
    cases,
  );
  expect(refused).toEqual(cases.filter((_, i) => showsMistake[i]));
  expect(refused.length).toBeGreaterThan(30);
});

test("the dialog makes a number on a map the reward that ends an episode", async ({ page }) => {
  await open(page);
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles(join(ROOT, "core/format/importer/testdata/numbers-as-rewards.txt"));
  await expect(page.getByLabel("Meaning of 10").locator(":checked")).toHaveText("ends with reward 10");
  await button(page, "Open the map").click();
  await expect
    .poll(async () => Object.values((await scenario(page)).world.tiles ?? {}))
    .toEqual([1, 10, -10].map((reward) => ({ reward, terminal: true })));
});

test("a race with no episodes has no ranking by them", async ({ page }) => {
  await open(page, "#example=river-race&runs=4&budget=500&cost=episodeReward");
  await expect(figure(page, "ranking")).toContainText("No run ended an episode");
  await expect(figure(page, "ranking").getByRole("row")).toHaveCount(0);
});

test("a race's CSV exports hold every explorer, as the command line's trace does", async ({ page }, info) => {
  const link = "#example=river-race&runs=2&budget=200";
  await open(page, link);
  mkdirSync(info.outputPath(), { recursive: true });
  mixwell(["run", link, "--trace", info.outputPath("trace.csv")]);
  expect(String(await download(page, "Trace of the first run (CSV)"))).toBe(
    readFileSync(info.outputPath("trace.csv"), "utf8"),
  );
  for (const item of ["Curves (CSV)", "Table of pairs (CSV)"]) {
    const firstCells = String(await download(page, item)).match(/^[^,\n]+/gm);
    expect([...new Set(firstCells)]).toEqual(["explorer", "Q-learning", "R-max", "MBIE-EB"]);
  }
});
