import AxeBuilder from "@axe-core/playwright";
import {
  at,
  button,
  code,
  colourAt,
  expect,
  explorer,
  figure,
  more,
  open,
  openUnfolded,
  pick,
  QUICK,
  scenario,
  site,
  test,
  unfold,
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
    const outside = await colourAt(page, -0.2, -0.2);
    expect(outside.every((level) => (colorScheme === "dark" ? level < 90 : level > 200))).toBe(true);
    await audit(page);
    await unfold(page);
    await button(page, "Wall").click();
    await audit(page);
    await pick(page, "File", "Embed…");
    await expect(figure(page.frameLocator(".preview"), "runs")).toBeVisible();
    await audit(page);
    await button(page, "Close").click();
    await explorer(page, "Script");
    await code(page, "# a comment\ndef policy(s):\n    return ['a', 2 ** 2]");
    await expect(page.getByRole("alert")).toBeVisible();
    await button(page, "Paint").click();
    for (const name of ["Theorem 1", "Show as a table"]) await more(page, name);
    await audit(page);
    await button(page, "Lecture mode").click();
    await audit(page);
    await button(page, "Back to the page").click();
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
  await openUnfolded(page);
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
    await openUnfolded(page);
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
