// A few hundred seeded acts at a person's pace, against a model of what undo, Back and a reload must give.
import { inflateRawSync } from "node:zlib";
import {
  button,
  code,
  drawn,
  expect,
  explorer,
  field,
  link,
  more,
  openUnfolded,
  pick,
  site,
  stroke,
  test,
  unfold,
} from "./support/page.mjs";
import { seeded } from "./support/seeded.mjs";

const ACTS = 300;
const PAUSE_MS = 900;
const SCRIPTS = [
  'def policy(s):\n    return {a: slider("lean", 0, 5, 2) if a == "right" else 1 for a in s.actions}',
  "def policy(s):\n    return [1 for a in s.actions]",
  "def policy(s)\n    return 'up'",
];
const NUMBERS = {
  Slip: ["0", "0.1", "0.35", "7"],
  "Discount γ": ["0.5", "0.9", "0.95"],
  "Threshold α": ["0", "0.001", "0.004"],
  Steps: ["3000", "20 k", "5000", "1e9"],
  Runs: ["2", "3", "2", "0"],
  Seed: ["12", "345", "six"],
  "Target regret": ["0.1", "0.25", ""],
  "Weight of left": ["0.5", "2.5"],
  "Failure chance δ": ["0.01", "0.2"],
  "Random ε": ["0.3", "0.05"],
  lean: ["1.5", "100"],
};

/** All that undo covers: the link, without its view. */
async function workOf(page) {
  const parts = new URL(await link(page)).hash.slice(1).split("&");
  const unpacked = (_, key, data) => `${key}${inflateRawSync(Buffer.from(data, "base64url"))}`;
  return parts
    .filter((part) => /^(s|pin|pinNames|colours|goal|draft)=/.test(part))
    .map((part) => part.replace(/^(s=|pin=|draft=)(.*)/, unpacked).replaceAll(",", ",\n"))
    .join("\n");
}

/** The results that are not dimmed, and the settings that they stand beside. */
const undimmed = (page) =>
  page.evaluate(() => {
    const copy = document.querySelector(".playground").cloneNode(true);
    const passing =
      ".stale, .problem, .in-hand, .desk, .timeline, .tools, .stack.spans, .stage, .readout, .note.row, .popover";
    for (const part of copy.querySelectorAll(passing)) part.remove();
    const colours = [...copy.querySelectorAll(".learner i, .curve")].map((part) => part.getAttribute("style"));
    const lagging = copy.className;
    return [lagging, ...colours, ...[...copy.querySelectorAll(".panel")].map((panel) => panel.textContent)];
  });

function actsOf(page, random) {
  const any = (list) => list[random(list.length)];
  const press = async (locator) => {
    const count = await locator.count();
    if (count > 0) await locator.nth(random(count)).click();
  };
  const usable = (name) => page.getByRole("button", { name, disabled: false });
  const typing = async () => {
    const present = [];
    for (const name of Object.keys(NUMBERS)) if (await field(page, name).isVisible()) present.push(name);
    const name = any(present);
    const text = any(NUMBERS[name]);
    await field(page, name).click();
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.press("Backspace");
    const cut = random(text.length + 1);
    await page.keyboard.type(text.slice(0, cut));
    if (random(3) === 0) await page.waitForTimeout(PAUSE_MS);
    await page.keyboard.type(text.slice(cut));
    await expect(field(page, name)).toHaveValue(text);
    if (random(2) === 0) await page.keyboard.press("Enter");
    else await page.locator(".top h1").click();
  };
  const drawing = async () => {
    await button(page, any(["Wall", "Floor", "Prize", "Pit", "Ice"])).click();
    if (random(4) === 0) await press(usable(/^Paint$/));
    await drawn(page);
    await stroke(page, [random(3), 1 + random(3)], [random(3), 1 + random(3)]);
  };
  const writing = async () => {
    if (!(await field(page, "Policy code").isVisible())) {
      if (await button(page, "Paint").isVisible()) return explorer(page, "Code");
      return button(page, "Fixed").click();
    }
    if (random(3) === 0) return pick(page, "Starters", any(["Uniform", "Follow the wall"]));
    await code(page, any(SCRIPTS));
    await page.locator(".top h1").click();
  };
  const removing = async () => {
    const learner = page.locator(".learner").nth(random(4));
    if (!(await learner.isVisible())) return;
    if (!(await button(learner, "Remove this learner").isVisible())) await learner.locator("summary").click();
    await button(learner, "Remove this learner").dblclick();
  };
  const pinning = async () => {
    await button(page.locator(".left"), "Compare").click();
    await press(usable("Pin to compare"));
    await page.keyboard.press("Escape");
  };
  return [
    typing,
    typing,
    typing,
    drawing,
    drawing,
    writing,
    writing,
    removing,
    async () =>
      (await button(page, "Add").isVisible()) &&
      pick(page, "Add", any(["Phased Q-learning, m = 8", "Q-learning, η = 1/t"])),
    () => press(page.getByRole("group", { name: "Sort of explorer" }).getByRole("button")),
    () => page.getByLabel("Kind of explorer").selectOption({ index: random(4) }),
    () => press(page.getByRole("group", { name: "View" }).locator("> [aria-pressed]")),
    () => more(page, any(["Optimal", "Policy", "Own value", "Mixing", "Value iteration", "Theorem 1"])),
    () => press(usable("Close the details")),
    () => press(page.getByRole("group", { name: "Details" }).getByRole("button")),
    () => press(usable(/^Step$/)),
    pinning,
    () => press(usable(/^(Remove|Restore) pin/)),
    () => pick(page, "Examples", any(["FrozenLake 4×4", "Russell and Norvig's 4×3"])),
  ];
}

test("after any acts, undo, Back and a reload lose nothing, and the page equals a fresh load", async ({
  page,
  browser,
}) => {
  test.setTimeout(1_200_000);
  const random = seeded(Number(process.env.SEED ?? 20_270_101));
  await openUnfolded(page, "#example=four-by-three&runs=2&budget=5000");
  const acts = actsOf(page, random);
  const [past, future, told] = [[], [], []];
  let present = await workOf(page);
  const holds = () =>
    expect.poll(() => workOf(page).catch(String), { message: told.slice(-8).join("\n") }).toBe(present);
  const travel = async (name, from, to) => {
    told.push(name);
    if (from.length === 0) return expect(button(page, name)).toBeDisabled();
    await button(page, name).click();
    to.push(present);
    present = from.pop();
    await holds();
  };
  const equalsFresh = async () => {
    const fresh = await browser.newPage({ viewport: page.viewportSize() });
    await fresh.goto(await link(page));
    await drawn(fresh);
    await unfold(fresh);
    await expect(async () => expect(await undimmed(page)).toEqual(await undimmed(fresh))).toPass({ timeout: 60_000 });
    await fresh.close();
  };
  const detours = [
    () => page.reload(),
    () => page.goto(`${site()}licences.txt`).then(() => page.goBack()),
    async () => {
      await page.getByRole("link", { name: "Lessons" }).click();
      await (random(2) === 0 ? page.goBack() : page.getByRole("link", { name: "Playground", exact: true }).click());
    },
    // Back to the playground's earliest entry, whose address is older than the work.
    async () => {
      await page.getByRole("link", { name: "Lessons" }).click();
      await page.evaluate(() => navigation.traverseTo(navigation.entries()[0].key).committed.then(() => {}));
    },
  ];

  for (let turn = 1; turn <= ACTS; turn++) {
    const choice = random(20);
    if (choice < 3) await travel("Undo", past, future);
    else if (choice < 4) await travel("Redo", future, past);
    else if (choice < 5) {
      const whole = await link(page);
      told.push("a detour");
      await detours[random(detours.length)]();
      await drawn(page);
      await holds();
      expect(await link(page)).toBe(whole);
    } else {
      const act = acts[random(acts.length)];
      told.push(`${turn} ${act.name || act}`.replace(/\s+/g, " "));
      await act();
      const next = await workOf(page);
      if (next !== present) {
        past.push(present);
        future.length = 0;
        present = next;
      }
    }
    if (turn % 25 === 0) await equalsFresh();
  }
  expect(past.length).toBeGreaterThan(50);
  while (past.length > 0) await travel("Undo", past, future);
  await travel("Undo", past, future);
});
