import AxeBuilder from "@axe-core/playwright";
import {
  at,
  button,
  drawn,
  expect,
  field,
  figure,
  open,
  pick,
  QUICK,
  scenario,
  site,
  test,
  type,
} from "./support/page.mjs";

const caption = (page) => page.locator(".caption[data-view]");
const choose = (page, item) => pick(page, "Options of the timeline", item);
const press = async (page, ...keys) => {
  for (const key of keys) await page.keyboard.press(key);
};

test("the opening yields to Pause, and does not play with reduced motion", async ({ page }) => {
  await page.goto(site());
  await expect(field(page, "Go to step")).toHaveValue(/^[1-9]/);
  await button(page, "Pause").click();
  const step = await field(page, "Go to step").inputValue();
  await expect(page).toHaveURL(new RegExp(`step=${step.replaceAll(",", "")}$`));
  await page.goto("about:blank");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(site());
  await drawn(page);
  expect(await button(page, "Pause").count()).toBe(0);
  await expect(page.locator("svg.overlay .agent").first()).toBeVisible();
});

test("keys and clicks drive the agent, and a reload keeps the walk", async ({ page }) => {
  await open(page, `${QUICK}&slip=0`);
  await button(page, "Drive the agent").click();
  await expect(caption(page)).toContainText("you have tried each state-action pair, in 0 steps");
  await press(page, ..."Down Down Down Down Down Up Down".split(" ").map((way) => `Arrow${way}`));
  await expect(figure(page, "drive")).toContainText(/Step 7: down.*Earned so far: 0.3\./);
  await button(page, "Start again").click();
  await press(page, ...Array(5).fill("ArrowDown"));
  await expect(figure(page, "drive")).toContainText(/Step 5: down. Reward 0.3. The episode ended/);
  await expect(page.locator(".story")).toContainText(/You drive.*moves Q from 0 to 0.3/);
  await page.mouse.click(...(await at(page, 1.5, 2.5)));
  await expect(figure(page, "drive")).toContainText("Step 6: right");
  await page.mouse.click(...(await at(page, 1.15, 2.5)));
  await expect(figure(page, "drive")).toContainText("Step 7: up");
  await expect(page.getByText("not your steps").first()).toBeVisible();
  expect((await new AxeBuilder({ page }).include(".transport").analyze()).violations).toEqual([]);
  await expect(page).toHaveURL(/moves=(down,){5}right,up$/);
  await page.reload();
  await expect(figure(page, "drive")).toContainText("Step 7: up");
  await press(page, "Backspace");
  await expect(figure(page, "drive")).toContainText("Step 6: right");
  await button(page, "Leave").click();
  await expect(caption(page)).toContainText("100,000 steps");
  await expect(button(page, "Drive the agent")).toBeFocused();
});

test("the next reward has its story, and there is none after the last", async ({ page }) => {
  await open(page, `${QUICK}&stepReward=-0.01`);
  await choose(page, "Next reward");
  await expect(page.locator(".story")).toContainText(/reward (0.3|-?1), and the episode ends/);
  await type(page, "Go to step", "99999");
  await choose(page, "Next reward");
  await expect(page.getByText("no reward after step 99,999")).toBeVisible();
});

test("an embed has the timeline of a view with its own time, and drives only by its control", async ({ page }) => {
  await open(page, `${QUICK}&view=sweeps&show=grid&controls=view`);
  await button(page, "Sweep").click();
  await expect(caption(page)).toContainText("after 1 sweep.");
  await page.getByLabel("View", { exact: true }).selectOption("mixing");
  await expect(caption(page)).toContainText("0 steps after leaving");
  await button(page, "Options of the timeline").click();
  await expect(button(page, "Drive the agent")).toHaveCount(0);
  await page.goto("about:blank");
  await open(page, "#example=river-swim&runs=0&show=grid&controls=drive");
  await button(page, "Drive the agent").click();
  await press(page, "ArrowLeft", "ArrowUp", "ArrowRight");
  await expect(figure(page, "drive")).toContainText(/Step 2: right.*a probability of/);
});

test("a tool chosen by keyboard is used at once, and Enter paints with the Drag brush", async ({ page }) => {
  await open(page, `${QUICK}&show=grid&controls=paint`);
  await button(page, "Paint").focus();
  await press(page, "Enter");
  await expect(page.getByRole("application")).toBeFocused();
  await press(page, "ArrowDown", "ArrowDown");
  await expect(page.locator(".tool-keys")).toContainText("Enter doubles “↓ down”");
  await press(page, "Enter");
  const painted = async () => (await scenario(page)).explore.overrides?.["2,1"];
  await expect.poll(painted).toBeDefined();
  const { up, right, down } = await painted();
  expect([down / up, right / up]).toEqual([2, 1]);
  await press(page, "Escape");
  await expect(button(page, "Paint")).toBeFocused();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });

  test("a tap gives a cell's figures or drives, and all fits", async ({ page }) => {
    await open(page, `${QUICK}&show=grid&controls=timeline,drive`);
    await page.touchscreen.tap(...(await at(page, 2.5, 8.5)));
    await expect(figure(page, "cell")).toContainText("Row 2, column 8");
    await expect(figure(page, "cell")).toBeInViewport();
    await button(page, "Close the cell's figures").tap();
    await expect(button(page, "Options of the timeline")).toBeInViewport({ ratio: 1 });
    await button(page, "Drive the agent").tap();
    await expect(figure(page, "drive")).toContainText("You are at row 1, column 1");
    await page.touchscreen.tap(...(await at(page, 1.5, 0.5)));
    await expect(figure(page, "drive")).toContainText("Step 1: left");
    await expect(button(page, "Leave")).toBeInViewport({ ratio: 1 });
  });
});

test("Ctrl+Z takes back a step of the drive, and never the world", async ({ page }) => {
  await open(page);
  await pick(page, "Examples", "Russell and Norvig's 4×3");
  await expect(page.locator(".about b")).toHaveText("Russell and Norvig's 4×3");
  await button(page, "Drive the agent").click();
  for (const action of ["↑ up", "→ right"])
    await page.locator(".transport").getByRole("button", { name: action }).click();
  await expect(page).toHaveURL(/moves=up,right/);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(page).toHaveURL(/moves=up$/);
  for (let i = 0; i < 3; i++) await page.keyboard.press("ControlOrMeta+z");
  await expect(page).toHaveURL(/drive=1$/);
  expect((await scenario(page)).title).toBe("Russell and Norvig's 4×3");
});
