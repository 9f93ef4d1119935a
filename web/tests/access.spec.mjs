import AxeBuilder from "@axe-core/playwright";
import {
  at,
  button,
  code,
  colourAt,
  expect,
  explorer,
  figure,
  open,
  pick,
  QUICK,
  scenario,
  site,
  test,
} from "./support/page.mjs";

async function audit(page) {
  const { violations } = await new AxeBuilder({ page })
    .withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"])
    .exclude("iframe.canvas")
    .analyze();
  expect
    .soft(
      violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
      ),
    )
    .toEqual([]);
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await open(page, `${QUICK}&target=0.3&pin=four-by-three`);
    expect((await colourAt(page, 1, 1)).every((level) => (colorScheme === "dark" ? level < 90 : level > 200))).toBe(
      true,
    );
    await audit(page);
    await explorer(page, "Code");
    await code(page, "# a comment\ndef policy(s):\n    return ['a', 2 ** 2]");
    await expect(page.getByRole("alert")).toBeVisible();
    for (const name of ["Theorem 1", "Paint", "Show as a table"]) await button(page, name).click();
    await audit(page);
    await button(page, "Embed").click();
    await expect(figure(page.frameLocator(".preview"), "runs")).toBeVisible();
    await audit(page);
    await button(page, "Close").click();
    for (const [fragment, ready] of [
      ["#lesson=stationary", "math"],
      ["#lab=value-iteration", "[data-state=done]"],
    ]) {
      await page.goto(site() + fragment);
      await expect(page.locator(ready).first()).toBeVisible();
      await audit(page);
    }
  });
}

test("the keyboard alone draws, drags α and passes through the grid", async ({ page }) => {
  await open(page);
  const tabTo = async (locator, key = "Tab") => {
    for (let presses = 0; !(await locator.evaluate((element) => element === document.activeElement)); presses++) {
      expect(presses).toBeLessThan(90);
      await page.keyboard.press(key);
    }
  };
  await tabTo(button(page, "Wall"));
  expect(await button(page, "Wall").evaluate((element) => getComputedStyle(element).outlineStyle)).toBe("solid");
  await page.keyboard.press("Enter");
  await tabTo(page.getByRole("application"));
  for (const key of ["ArrowUp", "ArrowUp", "Enter", "Shift+ArrowRight"]) await page.keyboard.press(key);
  await expect.poll(async () => (await scenario(page)).world.map[0]).toBe(".##.#......");
  await tabTo(page.getByRole("slider", { name: "α on the loss curve" }));
  await page.keyboard.press("End");
  await expect(figure(page, "kept")).toHaveText("0");
  await expect(page.getByText("The sub-MDP is empty")).toBeVisible();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true, deviceScaleFactor: 3 });

  test("it fits, is sharp, scrolls over the grid, and draws by touch", async ({ page, context }) => {
    await open(page);
    await audit(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    const canvas = page.frameLocator("iframe.canvas").locator("canvas");
    expect(await canvas.evaluate((element) => element.width / element.clientWidth)).toBeCloseTo(3);
    const input = await context.newCDPSession(page);
    const swipe = async ([x, y], [toX, toY]) => {
      for (let i = 0; i <= 8; i++) {
        const touchPoints = [{ x: x + ((toX - x) * i) / 8, y: y + ((toY - y) * i) / 8 }];
        await input.send("Input.dispatchTouchEvent", { type: i === 0 ? "touchStart" : "touchMove", touchPoints });
      }
      await page.waitForTimeout(300); // so that it is no fling
      await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await swipe(await at(page, 6, 5), await at(page, 1, 5));
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(50);
    await button(page, "Wall").tap();
    await page.evaluate(() => scrollTo(0, 0));
    await swipe(await at(page, 3.5, 10.5), await at(page, 0.5, 10.5));
    await expect.poll(async () => (await scenario(page)).world.map.map((row) => row[10]).join("")).toBe("#####...");
    for (const fragment of ["#lesson=pruning", "#lab=log-n&set=states=10"]) {
      await page.goto(site() + fragment);
      await expect(page.locator("[data-chart], .stage").first()).toBeVisible();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    }
  });
});

test("for a lecture, each panel fills the window with large text", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await open(page, `${QUICK}&view=optimal&target=0.3`);
  for (const name of ["Gridworld", "Stationary distribution", "Sub-MDP", "Learner regret"]) {
    if (name === "Gridworld") await button(page, `Fill the window with: ${name}`).click();
    else await pick(page, `Options of ${name}`, "Fill the window");
    const smallText = () =>
      page.locator(".full").evaluate((panel) =>
        [...panel.querySelectorAll("*:not(.spoken)")]
          .filter(
            (e) => e.checkVisibility() && [...e.childNodes].some((n) => n.nodeType === Node.TEXT_NODE && n.data.trim()),
          )
          .filter((e) => Number.parseFloat(getComputedStyle(e).fontSize) < 20)
          .map((e) => `${e.tagName} ${getComputedStyle(e).fontSize} ${e.textContent}`),
      );
    await expect.poll(smallText).toEqual([]);
    expect(await page.locator(".full").evaluate((panel) => [panel.scrollWidth, panel.scrollHeight])).toEqual([
      1280, 720,
    ]);
    await page.keyboard.press("Escape");
  }
});
