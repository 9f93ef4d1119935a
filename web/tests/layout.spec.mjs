// The first screen, a lecture and a phone.
import { readFileSync } from "node:fs";
import {
  at,
  button,
  colourAt,
  compare,
  expect,
  field,
  figure,
  load,
  open,
  pick,
  QUICK,
  scenario,
  settled,
  site,
  test,
  type,
  unfold,
} from "./support/page.mjs";

const { terms } = JSON.parse(readFileSync(new URL("../../assets/glossary.json", import.meta.url)));
const smallText = (page) =>
  page.locator(".full").evaluate((panel) =>
    [...panel.querySelectorAll("*:not(.spoken)")]
      .filter(
        (e) => e.checkVisibility() && [...e.childNodes].some((n) => n.nodeType === Node.TEXT_NODE && n.data.trim()),
      )
      .filter((e) => Number.parseFloat(getComputedStyle(e).fontSize) < 20)
      .map((e) => `${e.tagName} ${getComputedStyle(e).fontSize} ${e.textContent}`),
  );

const scrolled = (page, selector) =>
  page
    .locator(selector)
    .evaluateAll((all) =>
      all
        .filter((e) => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)
        .map((e) => e.className),
    );

/** A finger on its middle would touch it. */
const expectUncovered = (part) =>
  expect
    .poll(() =>
      part.evaluate((element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
      }),
    )
    .toBe(true);

test("the first screen has at most 45 controls, no note and no cell's figures", async ({ page }) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  await open(page, "#example=two-prizes");
  const controls = await page
    .locator("a[href], button, input, select, textarea, summary, [tabindex]:not(iframe)")
    .evaluateAll((all) => all.filter((control) => control.getClientRects().length > 0).length);
  expect(controls).toBeLessThanOrEqual(45);
  expect(controls).toBeGreaterThan(30);
  await expect(page.locator("[data-chart=regret]")).toContainText("Q-learning, η = 1/t");
  expect(await scrolled(page, "html, .left, .grid, .right")).toEqual([]);
  await expect(page.locator(".note, .desk, .outline")).toHaveCount(0);
  await page.mouse.click(...(await at(page, 2.5, 2.5)));
  await expect(figure(page, "cell")).toContainText("Row 2, column 2");
  await button(page, "Close the details").click();
  await expect(page.locator(".desk, .outline.selected")).toHaveCount(0);
});

test("the timeline keeps its place when the story opens", async ({ page }) => {
  await open(page);
  const before = await button(page, "Step").boundingBox();
  await button(page, "Step").click();
  await expect(page.locator(".story")).toBeVisible();
  expect(await button(page, "Step").boundingBox()).toEqual(before);
});

test("Best explorer makes the rare room look more explored", async ({ page }) => {
  await open(page, `${QUICK}&view=stationary&alpha=0`);
  const [red] = await colourAt(page, 7.2, 10.5);
  await compare(page, "Best fixed policy");
  await expect.poll(async () => (await colourAt(page, 7.2, 10.5))[0]).toBeLessThan(red - 60);
});

test.describe("in a lecture", () => {
  test.use({ viewport: { width: 1280, height: 720 } });

  test("the grid, a card, the chosen controls and the story stand together, in large text", async ({ page }) => {
    await open(page, "#example=cliff-walking&runs=2&budget=1e4&view=optimal");
    await button(page, "Lecture mode").click();
    await expect(page.locator(".overlay .pill")).toHaveCount(37);
    await button(page, "Controls").click();
    await page.getByRole("checkbox", { name: "Exploration policy", exact: true }).uncheck();
    await page.getByRole("checkbox", { name: "γ" }).check();
    await page.keyboard.press("Escape");
    await type(page, "Discount γ", "0.9");
    await settled(page);
    await button(page, "Step").click();
    for (const card of ["submdp", "regret", "earned", "stationary"]) {
      await page.getByLabel("Card", { exact: true }).selectOption(card);
      for (const part of [".stage", `.${card} .chart`, ".story", "input[aria-label='Discount γ']"])
        await expect(page.locator(part)).toBeInViewport({ ratio: 0.99 });
      await expect.poll(() => smallText(page)).toEqual([]);
      expect(await scrolled(page, ".full, .lectern > *, .told")).toEqual([]);
    }
    await button(page, "Back to the page").click();
    await expect(page.getByRole("region", { name: "World", exact: true })).toContainText("γ = 0.9");
  });

  test("rewards, p_min, V* and the agent's key are kept, and the grid can be zoomed", async ({ page }) => {
    await open(page);
    await button(page, "Lecture mode").click();
    await expect(page.locator(".overlay .reward")).toHaveText(["−1", "+0.3", "+1"]);
    await expect(page.locator(".legend .agent")).toBeVisible();
    await expect(figure(page, "pmin")).toBeInViewport({ ratio: 0.99 });
    await page.getByLabel("Card", { exact: true }).selectOption("submdp");
    await expect(page.getByText("V* 0.492")).toBeInViewport({ ratio: 0.99 });
    const side = async () => (await at(page, 0, 1))[0] - (await at(page, 0, 0))[0];
    const before = await side();
    await button(page, "Zoom in").click();
    await expect.poll(side).toBeGreaterThan(1.5 * before);
  });

  test("each card fills the window with large text", async ({ page }) => {
    await open(page, `${QUICK}&target=0.3`);
    for (const name of ["Stationary distribution", "Sub-MDP", "Learner regret"]) {
      await pick(page, `Options of ${name}`, "Fill the window");
      await expect.poll(() => smallText(page)).toEqual([]);
      expect(await scrolled(page, ".full")).toEqual([]);
      await page.keyboard.press("Escape");
    }
  });
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });

  test("the grid stays in sight of its sliders and tools, and a scroll moves no slider", async ({ page, context }) => {
    await open(page);
    const input = await context.newCDPSession(page);
    const slider = page.getByRole("slider", { name: "Weight of up slider" });
    const swipe = async (along, dx, dy) => {
      await slider.evaluate((element) => element.scrollIntoView({ block: "center" }));
      const { x, y, width, height } = await slider.boundingBox();
      for (let i = 0; i <= 8; i++) {
        const touchPoints = [{ x: x + along * width + (dx * i) / 8, y: y + height / 2 + (dy * i) / 8 }];
        await input.send("Input.dispatchTouchEvent", { type: i === 0 ? "touchStart" : "touchMove", touchPoints });
      }
      await page.waitForTimeout(300); // so that it is no fling
      await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await swipe(0.9, 4, -90);
    await settled(page);
    await expect(button(page, "Undo")).toBeDisabled();
    await swipe(0.5, 70, 3);
    await expect.poll(async () => (await scenario(page)).explore.weights.up).toBeGreaterThan(2);
    await expect(page.locator(".stage")).toBeInViewport({ ratio: 1 });
    await slider.tap({ position: { x: 40, y: 12 } });
    await expect.poll(async () => (await scenario(page)).explore.weights.up).toBeLessThan(0.5);

    await unfold(page, ["World"]);
    await button(page, "Wall").tap();
    await expect(page.locator(".stage")).toBeInViewport({ ratio: 1 });
    await expect(page.getByText("Drawing: wall")).toBeInViewport();
    await page.touchscreen.tap(...(await at(page, 0.5, 0.5)));
    await expect.poll(async () => (await scenario(page)).world.map[0][0]).toBe("#");
    await button(page.locator(".in-hand"), "Undo").tap();
    await expect.poll(async () => (await scenario(page)).world.map[0][0]).toBe(".");
    await button(page, "Done").tap();
    await expect(button(page, "Inspect")).toHaveAttribute("aria-pressed", "true");
  });

  test("the pinned grid covers no focused box, refusal, comparison or tapped cell's figures", async ({ page }) => {
    await open(page);
    await unfold(page);
    await field(page, "Discount γ").focus();
    await field(page, "Discount γ").evaluate((box) => scrollBy(0, box.getBoundingClientRect().top - 100));
    await expectUncovered(field(page, "Discount γ"));
    await field(page, "Discount γ").blur();

    await page.touchscreen.tap(...(await at(page, 2.5, 2.5)));
    await expectUncovered(page.locator(".sheet .cell-title"));
    await button(page, "Wall").tap();
    await expect(page.locator(".sheet")).toHaveCount(0);
    await page.touchscreen.tap(...(await at(page, 1.5, 1.5))); // the only start
    await expectUncovered(page.getByRole("alert"));

    await button(page, "Done").tap();
    await compare(page, "Pin to compare");
    await expectUncovered(page.locator(".desk tbody tr").first());
  });

  test("a lesson's race has its values, and five explorers keep their names apart", async ({ page }) => {
    await page.goto(`${site()}#lesson=cliff`);
    const values = page.locator(".figure").nth(2);
    await values.scrollIntoViewIfNeeded();
    await expect(values.locator(".pill")).toHaveCount(2 * 37);
    await page.goto("about:blank");
    await open(page);
    const [explore, ...rivals] = [1, 2, 3, 4, 5].map((i) => ({ label: `My very own way of exploring, take ${i}` }));
    await load(page, { world: { map: ["S..", "...", "..G"] }, explore, rivals, runs: 1, budget: 100 });
    await expect(figure(page, "pane")).toHaveText([/ 1$/, / 2$/, / 3$/, / 4$/, / 5$/]);
  });

  test("values, tables and zoom buttons all fit", async ({ page }) => {
    await open(page, `${QUICK}&view=optimal&pin=four-by-three&cell=2,2`);
    await expect(page.locator(".overlay .pill")).toHaveCount(71);
    for (const tab of ["Compare", "Theorem 1", "Cell"]) {
      await button(page.locator(".desk"), tab).tap();
      await expect(page.locator(".desk tbody tr").first()).toBeVisible();
      expect(await page.locator(".desk .scroller").evaluate((e) => e.scrollWidth - e.clientWidth)).toBe(0);
    }
    await page.goto("about:blank");
    await open(page, "#example=big-maze&runs=0");
    const [right, bottom] = await at(page, 64, 64);
    const { x, y } = await page.locator(".zoom").boundingBox();
    expect(x >= right || y >= bottom).toBe(true);
  });
});

test("a card with nothing to say folds itself, but never under the hand that moves α", async ({ page }) => {
  const isOpen = (chart) => page.locator(`[data-chart=${chart}]`);
  await open(page, `${QUICK}&alpha=0`);
  await expect(isOpen("sub-mdp")).toHaveCount(0);
  const handle = await page.getByRole("slider", { name: "α on the stationary distribution" }).boundingBox();
  await page.mouse.move(handle.x + handle.width / 2, handle.y + handle.height / 2);
  await page.mouse.down();
  await page.mouse.move(handle.x, handle.y - 20, { steps: 3 });
  await expect.poll(async () => (await scenario(page)).alpha).toBeGreaterThan(0);
  await expect(isOpen("sub-mdp")).toHaveCount(0);
  await page.mouse.up();
  await type(page, "Threshold α", "0");
  await expect(figure(page, "kept")).toHaveText("284");
  await pick(page, "Examples", "A ten-armed bandit");
  await expect(isOpen("earned")).toBeVisible();
  await expect(page.locator("[data-chart]")).toHaveCount(1);
});

test("every chart has a title on each axis, and a card's menu has the glossary's meanings", async ({ page }) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  await open(page, QUICK);
  await expect(page.locator("[data-chart] text.caption")).toHaveText([
    "stationary probability",
    "state-action pairs, most visited first",
    "value lost to pruning",
    "threshold α",
    /^regret/,
    "steps",
  ]);
  await button(page, "Options of Stationary distribution").click();
  await expect(page.locator(".menu:popover-open")).toContainText(terms.mixing.meaning);
});
