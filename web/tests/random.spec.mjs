// A few hundred seeded acts at a person's pace, against a model of what undo, Back and a reload must give.
import { inflateRawSync } from "node:zlib";
import {
  button,
  code,
  compare,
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
  type,
  unfold,
} from "./support/page.mjs";
import { seeded } from "./support/seeded.mjs";

const ACTS = 300;
const PAUSE_MS = 900;
const SCRIPTS = [
  'def policy(s):\n    return {a: slider("lean", 0, 5, 2) if a == "right" else 1 for a in s.actions}',
  "def policy(s):\n    return [1 for a in s.actions]",
  "def policy(s)\n    return 'up'",
  "def choose(s):\n    return random.choice(s.actions)",
  "def choose(s):\n    return random.choice(s.actions",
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
  "Failure probability δ": ["0.01", "0.2"],
  "Exploration rate ε": ["0.3", "0.05"],
  lean: ["1.5", "100"],
};

/** All that undo covers: the link, without its view. */
async function workOf(page) {
  const parts = new URL(await link(page)).hash.slice(1).split("&");
  const unpacked = (_, key, data) => `${key}${inflateRawSync(Buffer.from(data, "base64url"))}`;
  return parts
    .filter((part) => /^(s|pin|pinNames|colours|goal|kept)=/.test(part))
    .map((part) => part.replace(/^(s=|pin=|kept=)(.*)/, unpacked).replaceAll(",", ",\n"))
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

/** The scripts and the painted cells that a link holds, wherever they stand in it but in its pins. */
async function madeIn(page) {
  const parts = new URLSearchParams(new URL(await link(page)).hash.slice(1));
  const read = (key) => (parts.has(key) ? JSON.parse(inflateRawSync(Buffer.from(parts.get(key), "base64url"))) : {});
  const [{ explore, rivals = [] }, { explorers = [], spares = [] }] = [read("s"), read("kept")];
  const partsOf = ({ source, overrides = {} }) => [
    ...(source?.includes("# mine") ? [source] : []),
    ...Object.entries(overrides).map((cell) => JSON.stringify(cell)),
  ];
  const byExplorer = [explore, ...rivals].map((spec, place) => {
    const { unfinished = spec.source, earlier = [], paint } = explorers[place] ?? {};
    return {
      inHand: partsOf({ ...spec, source: unfinished }),
      aside: [...earlier, { overrides: paint }].flatMap(partsOf),
    };
  });
  const all = [...byExplorer.flatMap(({ inHand, aside }) => [...inHand, ...aside]), ...spares.flatMap(partsOf)];
  return { all, selected: byExplorer[Number(parts.get("selected"))] };
}

/** The name and the colour of each explorer that is not selected. */
const othersOn = (page, selector = ".entrant > [aria-pressed=false]") =>
  page
    .locator(selector)
    .evaluateAll((rows) =>
      rows.map((row) => `${row.querySelector(".name").textContent} ${row.querySelector("i").style.background}`),
    );

/** An act's `overwrites` names the parts of the selected explorer that it may take away. One that `replaces` all explorers may rename any. */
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
    await drawn(page);
    await stroke(page, [random(3), 1 + random(3)], [random(3), 1 + random(3)]);
  };
  const painting = async () => {
    if (!(await button(page, "Paint").isVisible())) return button(page, "Fixed policy").click();
    if ((await button(page, "Paint").getAttribute("aria-pressed")) === "false") await button(page, "Paint").click();
    await drawn(page);
    await stroke(page, [random(3), random(2)], [random(3), 2 + random(2)]);
    await button(page, "Done").click();
  };
  const adding = async () => {
    if (!(await page.locator(".entrant").first().isVisible())) return compare(page, "Race a rival");
    if ((await page.locator(".entrant").count()) < 4)
      await pick(page, "Add a rival", any(["A copy of the selected one", "Sarsa", "Uniform random"]));
  };
  const selecting = () => press(page.locator(".entrant > [aria-pressed]"));
  const leaving = () => press(page.locator(".entrant:has([aria-pressed=true]) > .icon"));
  const naming = async () => {
    if (await field(page, "Name").isVisible()) await type(page, "Name", any(["Ada", "Bo", ""]));
  };
  // It sometimes leaves its text unapplied, and then the next one applies it after other acts.
  const editingAsText = async () => {
    await button(page, "Edit as text…").click();
    const box = page.getByRole("dialog").getByRole("textbox");
    await expect(box).not.toHaveValue("");
    if (await button(page, "Discard the changes").isDisabled()) {
      const whole = random(2) === 0;
      if (whole) await button(page, "Whole scenario").click();
      await expect(box).toHaveValue(whole ? /^\{/ : /^[^{]/);
      const text = await box.inputValue();
      await box.fill(whole ? text.replace(/"seed": \d+/, `"seed": ${500 + random(99)}`) : `${text}\n....`);
      if (random(2) === 0) return page.keyboard.press("Escape");
    }
    await button(page, "Apply").click();
    await expect(page.getByRole("dialog").or(page.locator(".playground")).first()).toBeVisible();
    await link(page);
    if (await page.getByRole("dialog").getByRole("alert").isVisible()) {
      await button(page, "Discard the changes").click();
      await page.keyboard.press("Escape");
    }
    await expect(page.getByRole("dialog")).toBeHidden();
  };
  const takingBack = async () => {
    if (!(await button(page, "Your earlier scripts").isVisible())) return press(usable(/^Bring back/));
    await button(page, "Your earlier scripts").click();
    await press(usable(/^\d+\. /));
  };
  const writing = async () => {
    if (!(await field(page, "Script").isVisible())) {
      if (await button(page, "Paint").isVisible()) return explorer(page, "Script");
      return button(page, "Fixed policy").click();
    }
    await code(page, `${any(SCRIPTS)}\n# mine ${random(1000)}`);
    await page.locator(".top h1").click();
  };
  const starting = async () => {
    if (!(await button(page, "Starters").isVisible())) return;
    await button(page, "Starters").click();
    await press(page.locator(".menu:popover-open button"));
  };
  writing.overwrites = painting.overwrites = ["inHand"];
  leaving.overwrites = ["inHand", "aside"];
  const replacing = (act) => Object.assign(act, { replaces: true });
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
    painting,
    writing,
    writing,
    writing,
    starting,
    takingBack,
    adding,
    adding,
    selecting,
    selecting,
    leaving,
    naming,
    editingAsText,
    editingAsText,
    () => press(page.getByRole("group", { name: "Fixed or learning" }).getByRole("button")),
    removing,
    async () =>
      (await button(page, "Add").isVisible()) &&
      pick(page, "Add", any(["Phased Q-learning, m = 8", "Q-learning, η = 1/t"])),
    () => press(page.getByRole("group", { name: "Fixed or learning" }).getByRole("button")),
    () => page.getByLabel("Kind of policy").selectOption({ index: random(4) }),
    () => press(page.getByRole("group", { name: "View" }).locator("> [aria-pressed]")),
    () => more(page, any(["Optimal", "Policy", "Policy value V^π", "Mixing", "Value iteration", "Theorem 1"])),
    () => press(usable("Close the details")),
    () => press(page.getByRole("group", { name: "Details" }).getByRole("button")),
    () => press(usable(/^Step$/)),
    pinning,
    replacing(() => press(usable(/^(Remove|Restore) pin/))),
    replacing(() => pick(page, "Examples", any(["FrozenLake 4×4", "Russell and Norvig's 4×3"]))),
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
    // A tool in hand is no part of a link, and takes the whole grid.
    if (await button(page, "Done").isVisible()) await button(page, "Done").click();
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
      const [made, others] = [await madeIn(page), await othersOn(page)];
      await act();
      const next = await workOf(page);
      const message = told.slice(-8).join("\n");
      const overwritten = (act.overwrites ?? []).flatMap((part) => made.selected[part]);
      const kept = made.all.filter((part) => !overwritten.includes(part));
      expect((await madeIn(page)).all, message).toEqual(expect.arrayContaining(kept));
      const after = await othersOn(page, ".entrant > [aria-pressed]");
      if (!act.replaces && after.length > 0) expect(after, message).toEqual(expect.arrayContaining(others));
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
