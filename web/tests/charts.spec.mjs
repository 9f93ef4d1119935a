// No text of a chart covers another, lies under the α handle or its line, or is cut off; and no curve goes unnamed.
import { at, download, expect, figure, load, open, settled, site, test } from "./support/page.mjs";

/** Runs in the page. Boxes are measured by the browser, and not by the code that placed them. */
function faultsOf(svg) {
  const frame = svg.getBoundingClientRect();
  const boxOf = (part, name) => {
    const [{ x, y, width, height }, { e, f }] = [part.getBBox(), part.getScreenCTM()];
    return { name, left: x + e, top: y + f, right: x + e + width, bottom: y + f + height };
  };
  const all = (selector, name) =>
    [...svg.querySelectorAll(selector)].map((p) => boxOf(p, name ?? `“${p.textContent}”`));
  const texts = all("text:not(.handle text, .readout text)");
  const [knobs, lines] = [
    all(".knob", "the handle"),
    [...all(".threshold", "the α line"), ...all(":scope > .axis", "the axis")],
  ];
  // A text's box has about two pixels of air above and below its letters, and none at its sides.
  const meet = (a, b) =>
    a.left < b.right + 1 && b.left < a.right + 1 && a.top < b.bottom - 1.5 && b.top < a.bottom - 1.5;
  const faults = [];
  for (const [i, text] of texts.entries())
    for (const other of [...texts.slice(i + 1), ...knobs, ...lines])
      if (meet(text, other)) faults.push(`${text.name} meets ${other.name}`);
  for (const { name, left, top, right, bottom } of [...texts, ...knobs])
    if (left < frame.left - 1 || right > frame.right + 1 || top < frame.top - 2 || bottom > frame.bottom + 2)
      faults.push(`${name} is cut off`);
  const names = all(".name");
  for (const curve of svg.querySelectorAll(".curve:not(.halo)")) {
    const corners = [...curve.getAttribute("d").matchAll(/([-\d.]+),([-\d.]+)/g)].map(([, x, y]) => [+x, +y]);
    const points = corners.slice(1).flatMap(([x, y], i) => {
      const [dx, dy] = [corners[i][0] - x, corners[i][1] - y];
      const length = Math.ceil(Math.hypot(dx, dy));
      return Array.from({ length }, (_, at) => ({ x: x + (dx * at) / length, y: y + (dy * at) / length }));
    });
    for (const { name, left, top, right, bottom } of names) {
      const inside = ({ x, y }) =>
        left + 2 < x + frame.left &&
        x + frame.left < right - 2 &&
        top + 3 < y + frame.top &&
        y + frame.top < bottom - 3;
      if (points.some(inside)) faults.push(`a curve runs through ${name}`);
    }
  }
  if (svg.dataset.chart === "regret" && names.length !== svg.querySelectorAll(".curve").length)
    faults.push("a curve has no name");
  return faults.map((fault) => `${svg.dataset.chart}: ${fault}`);
}

const faults = async (page) =>
  (await Promise.all((await page.locator("[data-chart]").all()).map((chart) => chart.evaluate(faultsOf)))).flat();

const SIZES = [
  [1366, 768],
  [1100, 620],
  [390, 800],
  [320, 640],
];

async function expectClean(page, ready) {
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    await ready();
    const fitted = () =>
      [...document.querySelectorAll("[data-chart]")].every(
        (svg) =>
          svg.clientWidth === svg.parentElement.clientWidth && svg.clientHeight === svg.parentElement.clientHeight,
      );
    await page.waitForFunction(fitted);
    await expect(page.locator("[data-chart]").first()).toBeAttached();
    expect.soft(await faults(page), `${width}×${height}`).toEqual([]);
  }
}

const SHORT = "runs=2&budget=1e5";
const NEVER_TRIED = "#explore.kind=q-learning&budget=30000&step=3000";

for (const fragment of [
  `#example=two-prizes&${SHORT}&cost=reward`,
  `#example=two-prizes&${SHORT}&alpha=0&metric=qError&sampling=parallel`,
  `#example=dyna-maze&${SHORT}&alpha=1&axis=linear&pin=four-by-three`,
  `#example=river-swim&${SHORT}&alpha=0&chart=mixing&cost=tried`,
  `#example=cliff-walking&${SHORT}&cost=reward&scale=log`,
  `#example=two-prizes&${SHORT}&explore.weights.left=0&alpha=0`,
  NEVER_TRIED,
])
  test(`the cards' charts are clean on ${fragment}`, async ({ page }) => {
    await page.goto(site() + fragment);
    await expectClean(page, () => settled(page));
    if (fragment === NEVER_TRIED) await expect(page.locator("[data-chart=stationary] .name")).toHaveText("never tried");
  });

test("an experiment's charts are clean", async ({ page }) => {
  for (const lab of ["sample-rate&set=calls=300", "value-iteration"]) {
    await page.goto(`${site()}#lab=${lab}`);
    await expectClean(page, () => page.locator("[data-state=done]").waitFor());
  }
});

test("labels with no clean place go to a key, on a chart too low for them", async ({ page }) => {
  await page.setViewportSize({ width: 300, height: 200 });
  await page.goto(`${site()}#example=dyna-maze&${SHORT}&show=regret&pin=dyna-maze&pin=four-by-three`);
  await settled(page);
  await expect(page.locator("[data-chart] .sample").first()).toBeAttached();
  expect(await faults(page)).toEqual([]);
  // The measure itself must notice labels that are piled up over the edge.
  // A pin's runs may end later and lay the labels out afresh, so the two steps are tried together.
  await expect(async () => {
    await page.locator("[data-chart] .name").evaluateAll((names) => {
      for (const name of names) name.setAttribute("x", "-9");
    });
    expect((await faults(page)).join()).toMatch(/meets.*is cut off/);
  }).toPass({ timeout: 30_000 });
});

test("rewards that are all negative fill their axis, however small they are", async ({ page }) => {
  await page.goto(`${site()}#example=four-by-three&runs=0&show=earned`);
  await expect(page.locator("[data-chart]")).toBeVisible();
  await load(page, { world: { map: ["S.."], stepReward: -0.001 }, runs: 2, budget: 10 });
  await settled(page);
  const ticks = await page.locator("[data-chart] .rule + text").allTextContents();
  const values = ticks.map((tick) => Number(tick.replaceAll("−", "-")));
  expect([Math.min(...values), Math.max(...values)]).toEqual([-0.01, 0]);
});

test("pruned bars are grey and hatched, and kept ones are not", async ({ page }) => {
  await page.goto(`${site()}#example=two-prizes&runs=0&alpha=0.001&show=stationary`);
  const pruned = page.locator(".bars .pruned");
  const fill = await pruned.evaluate((path) => getComputedStyle(path).fill.match(/\d+/g).map(Number));
  expect(Math.max(...fill) - Math.min(...fill)).toBeLessThan(20);
  const grey = await pruned.boundingBox();
  expect(await page.locator(".bars path[fill^=url]").boundingBox()).toEqual(grey);
  const lastKept = await page.locator(".bars path[fill^='#']").last().boundingBox();
  expect(lastKept.x + lastKept.width).toBeCloseTo(grey.x, 0);
});

const DYNA = "#example=dyna-planning&cost=episodeSteps&show=earned";

test("every explorer's episodes are drawn as far as they are known, and the chart says how far", async ({ page }) => {
  for (const settings of ["runs=20", "runs=30", "runs=4&budget=12000"]) {
    await page.goto("about:blank");
    await page.goto(`${site()}${DYNA}&${settings}`);
    await settled(page);
    await expect(page.locator("[data-chart] .name")).toHaveCount(3);
    await expect(page.locator("[data-chart] .remark")).toHaveText(/^Dotted/);
    const lengths = await page.locator(".curve").evaluateAll((curves) => {
      const byColour = Object.groupBy(curves, (curve) => curve.style.stroke);
      return Object.values(byColour).map((parts) => Math.max(...parts.map((part) => part.getTotalLength())));
    });
    expect(lengths.filter((length) => length > 50)).toHaveLength(3);
    expect(await faults(page)).toEqual([]);
  }
});

test("a curve that can't be drawn says so", async ({ page }) => {
  await page.goto(`${site()}${DYNA}&runs=4&budget=10`);
  await expectClean(page, () => settled(page));
  const remarks = await page.locator("[data-chart] .remark").allTextContents();
  expect(remarks.join(" ")).toMatch(/^No curve for .*= 0; .*= 5; .*= 20: most runs have ended no episode\.$/);
});

test("a curve that leaves the chart is cut and marked, and the chart says how far it goes", async ({ page }) => {
  const fragment = "#example=sarsa-cliff&runs=1&cost=episodeReward";
  await open(page, fragment);
  const rows = String(await download(page, "Episodes (CSV)"))
    .trim()
    .split("\n")
    .map((row) => row.split(","));
  const worst = Math.min(...rows.slice(1).map((row) => Number(row[rows[0].indexOf("episodeReward")])));
  const [, said] = (await page.locator("[data-chart=earned]").textContent()).match(/Off the chart, down to −([\d,]+)/);
  expect(-Number(said.replace(",", ""))).toBeLessThanOrEqual(worst);
  await expect(page.locator("[data-chart=earned] .crossing")).toHaveCount(2);
});

test("a regret that dwarfs V* is drawn in log, down to 0", async ({ page }) => {
  await page.goto(`${site()}#example=sarsa-cliff&show=regret`);
  await settled(page);
  await expect(page.locator("[data-chart] .rule + text")).toContainText(["0", "10", "100"]);
});

test("a bound is rounded outward, and a cell's table can be checked by hand", async ({ page }) => {
  await open(page, "#example=river-swim&runs=0&alpha=0.001&cell=0");
  await expect(figure(page, "loss")).toHaveText("6,038");
  await load(page, { world: { map: ["S.G"], slip: 0 }, explore: { kind: "uniform" }, runs: 0 });
  await page.mouse.click(...(await at(page, 0.5, 0.5)));
  // The walk leaves the start one time in four, and comes back from the next cell one time in two: 2/3 of its steps.
  await expect(figure(page, "cell").locator("tbody td:nth-of-type(2)")).toHaveText(Array(4).fill("0.1667"));
});

test("a chart's superscripts are raised without baseline-shift, which older Firefox ignores", async ({ page }) => {
  await page.goto(`${site()}#example=two-prizes&${SHORT}&show=regret`);
  await settled(page);
  const [shift, rise] = await page.locator("[data-chart] .name:has(.sup)").evaluate((text) => {
    const heightOf = (letter) => text.getStartPositionOfChar(letter).y;
    return [
      getComputedStyle(text.querySelector(".sup")).baselineShift,
      heightOf(0) - heightOf(text.getNumberOfChars() - 1),
    ];
  });
  expect([shift, rise > 3]).toEqual(["0px", true]);
});
