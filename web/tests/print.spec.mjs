// Course notes and lessons on paper, where a race's every grid has its colours and no drawing is cropped.
import { expect, site, test } from "./support/page.mjs";

/** The width of A4 within usual margins, in CSS pixels. */
const PAPER = 700;

/** Runs in a figure's page. Gives, for each grid of a race, the number of colours that its cells are printed in. */
function coloursByGrid(figure) {
  return [...figure.querySelectorAll(".cells > g")].map((grid) => grid.querySelectorAll("g > g > path").length);
}

/** Runs in a figure's page. Gives the text that lies outside its panel, or outside the paper. */
function croppedText(figure) {
  const outside = (text) => {
    const [own, panel] = [text.getBoundingClientRect(), text.closest(".panel").getBoundingClientRect()];
    const right = Math.min(panel.right, document.documentElement.clientWidth);
    return own.left < panel.left || own.right > right || own.bottom > panel.bottom;
  };
  return [...figure.querySelectorAll("svg text")].filter(outside).map((text) => text.textContent);
}

/** Lays the figures out as a printer does: at the paper's width, with no script running in between. */
async function putOnPaper(page) {
  await page.emulateMedia({ media: "print" });
  await page.setViewportSize({ width: PAPER, height: 1000 });
  for (const frame of page.frames().filter((frame) => frame.url().startsWith("http")))
    await frame.evaluate(() => dispatchEvent(new Event("beforeprint")));
}

async function readThrough(figure, agents) {
  await expect(figure.locator(".stage.drawn, [data-chart] .name").first()).toBeVisible();
  await expect(figure.locator(".stale, .busy").or(figure.getByText(/runs? (have not )?ended/))).toHaveCount(0);
  await expect(figure.locator(".pane .agent")).toHaveCount(agents);
}

test.beforeEach(({ context }) =>
  context.addInitScript(() => {
    const Observer = ResizeObserver;
    window.ResizeObserver = class extends Observer {
      constructor(callback) {
        super((...report) => matchMedia("print").matches || callback(...report));
      }
    };
  }),
);

test("a chapter with a race prints every grid and the whole of its chart", async ({ page, notes }, info) => {
  notes.pages["/index.html"] = `<!doctype html><title>Chapter</title><script src="${site()}embed.js"></script>
    <body style="max-width: 1000px"><h1>On and off the policy</h1>
    <mixwell-figure example="sarsa-cliff" runs="2" show="grid,earned" controls="none"></mixwell-figure>
    <p id="end" style="margin-top: 1200px">The end.</p>`;
  await page.goto(notes.url);
  const figure = page.frameLocator("iframe").locator(".figure");
  await readThrough(figure, 2);
  await page.locator("#end").scrollIntoViewIfNeeded();
  await expect(figure.locator("iframe.canvas")).toHaveCount(0);
  await page.pdf({ path: info.outputPath("chapter.pdf") });
  await putOnPaper(page);
  expect((await figure.evaluate(coloursByGrid)).filter((colours) => colours > 10)).toHaveLength(2);
  await expect(figure.locator("[data-chart] .name")).toContainText(["Q-learning", "Sarsa"]);
  expect(await figure.evaluate(croppedText)).toEqual([]);
});

test("a lesson with races prints every grid and the whole of each chart", async ({ page }, info) => {
  await page.goto(`${site()}#lesson=cliff`);
  const figures = page.locator(".figure");
  const agentsByFigure = [2, 0, 2, 0, 1, 2];
  await expect(figures).toHaveCount(agentsByFigure.length);
  for (const [i, agents] of agentsByFigure.entries()) {
    await figures.nth(i).scrollIntoViewIfNeeded();
    await readThrough(figures.nth(i), agents);
  }
  await page.pdf({ path: info.outputPath("lesson.pdf") });
  await putOnPaper(page);
  const lesson = page.locator(".lesson");
  expect((await lesson.evaluate(coloursByGrid)).filter((colours) => colours > 10)).toHaveLength(7);
  await expect(page.locator("[data-chart]")).toHaveCount(4);
  expect(await lesson.evaluate(croppedText)).toEqual([]);
});
