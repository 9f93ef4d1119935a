// A student does a set and hands it in, and the grader agrees with the page.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { handIn, marksOf, question, startHandIn, statuses } from "./support/homework.mjs";
import { button, code, expect, field, figure, test, type } from "./support/page.mjs";
import { mixwell, ROOT } from "./support/program.mjs";

const STORED = join(ROOT, "core", "cli", "testdata", "version-1");
const SETS = join(ROOT, "docs", "homework");

test("the page's verdicts are the grader's, and the work outlives a closed tab", async ({
  page,
  context,
  notes,
}, info) => {
  mixwell(["build", info.outputPath("site"), "--lessons", SETS]);
  const built = readdirSync(info.outputPath("site"), { recursive: true }).filter((name) => /\.(html|js)$/.test(name));
  for (const secret of [
    "shuffle=17",
    "lambda: 1.0",
    "explore.initial=0.5&explore.step",
    '"answer":0.81',
    '"answer":384',
  ])
    expect(
      built.filter((name) =>
        readFileSync(info.outputPath("site", name), "utf8").replaceAll("\\u0026", "&").includes(secret),
      ),
    ).toEqual([]);

  const address = `${notes.url}site/#lesson=first-course`;
  await page.goto(address);
  await expect(statuses(page)).toHaveText(Array(6).fill("not begun"));
  await type(await question(page, 1), "Answer to value", "0.81");
  const route = await question(page, 2);
  await type(route, "Discount γ", "0.99");
  await expect(figure(route, "verdict")).toHaveText("Not yet.");
  await type(route, "Slip", "0.2");
  await expect(figure(route, "verdict")).toHaveText("Solved.");
  await type(await question(page, 3), "Answer to epsilon", "0.8");
  await (await question(page, 4)).getByRole("button", { name: /allow for/ }).click();
  const lure = await question(page, 5);
  await expect(lure.getByLabel("Kind of policy").locator("option")).toHaveText(["Q-learning"]);
  await type(lure, "Exploration rate ε", "0.3");
  await expect(figure(lure, "verdict")).toHaveText("Not yet.");
  const scripted = await question(page, 6);
  await expect(scripted).toContainText("2 hidden tests");
  await code(page, "def policy(s):\n    return 'a'");
  await expect(scripted.getByRole("alert")).toContainText("does not allow a fixed script");
  const start = JSON.parse(readFileSync(join(SETS, "first-course.md"), "utf8").match(/"source": (".*")/)[1]);
  await code(page, start.replace("defaultdict(float)", "defaultdict(lambda: 2)").replace("< 0.1", "< 0"));
  await expect(figure(scripted, "verdict")).toHaveText("It meets the goal here.");
  expect(
    (await new AxeBuilder({ page }).withTags(["wcag2a", "wcag2aa"]).exclude("iframe.canvas").analyze()).violations,
  ).toEqual([]);
  await page.close();

  const later = await context.newPage();
  await later.goto(address);
  await expect(statuses(later)).toHaveText([
    "answered",
    "solved",
    "answered",
    "answered",
    "begun",
    /hidden tests to come/,
  ]);
  expect(marksOf(await handIn(later), join(SETS, "first-course.md"), info)).toMatchObject({
    Name: "Jo",
    value: "1",
    route: "2",
    epsilon: "0",
    cliff: "1",
    lure: "0",
    explorer: "3",
    total: "7",
  });

  await later.goto(`${notes.url}site/#lesson=the-paper`);
  const trap = await question(later, 2);
  const labels = await trap.locator("input.number").evaluateAll((all) => all.map((box) => box.ariaLabel));
  for (const [i, value] of ["66", "0.95"].entries()) await type(trap, labels[i], value);
  await expect(figure(trap, "verdict")).toHaveText("Solved.");
  const rivers = await question(later, 4);
  await type(rivers, "Weight of right", "6");
  await expect(figure(rivers, "verdict")).toHaveText("Solved.");
  const phased = await question(later, 6);
  await type(phased, "Weight of right", "1.1");
  await expect(figure(phased, "verdict")).toHaveText("Not yet.");
  expect(marksOf(await handIn(later), join(SETS, "the-paper.md"), info)).toMatchObject({
    trap: "1",
    rivers: "2",
    phased: "0",
    total: "3",
  });
});

test("a stored hand-in opens, as a link or a file, and leaves the reader's own work alone", async ({
  page,
  notes,
}, info) => {
  mixwell(["build", info.outputPath("site"), "--lessons", STORED]);
  const stored = readFileSync(join(STORED, "hand-in.txt"), "utf8").trim();
  await page.goto(`${notes.url}site/#lesson=quiz`);
  await type(page, "Answer to sum", "7");
  await expect(field(await question(page, 3), "Weight of right")).toHaveValue("7");
  await expect(field(page, "Seed")).toHaveCount(0);

  await page.goto(`${notes.url}site/${new URL(stored).hash}`);
  await expect(page.getByText("This is work that was handed in.")).toBeVisible();
  await expect(field(page, "Answer to sum")).toHaveValue("0.3");
  await expect(field(await question(page, 3), "Weight of right")).toHaveValue("1.2");
  await expect(field(await question(page, 4), "Script")).toContainText("random.choice");
  await expect(figure(await question(page, 5), "verdict")).toHaveText("Solved.");
  await button(page, "Back to my own").click();
  await expect(field(page, "Answer to sum")).toHaveValue("7");
  await page.goto(`${notes.url}site/${new URL(stored).hash}`);
  await expect(field(page, "Answer to sum")).toHaveValue("0.3");
  await button(page, "Back to my own").click();

  await page.locator("article input[type=file]").setInputFiles(join(STORED, "hand-in.txt"));
  await button(page, "Go on from it").click();
  await button(page, "Replace my answers").click();
  await page.reload();
  await expect(field(page, "Answer to sum")).toHaveValue("0.3");
  await expect(statuses(page)).toHaveText(["answered", "answered", "solved", /meets the goal/, "solved"]);
  await expect(button(page, "Share")).toHaveCount(0);
  expect(marksOf(await startHandIn(page), join(STORED, "quiz.md"), info).total).toBe("15.5");
  await expect(page.getByRole("dialog")).not.toContainText("Not yet done");
  await button(page, "Close").click();

  await page.goto(`${notes.url}site/${new URL(stored).hash.slice(0, -30)}`);
  await expect(page.getByRole("alert")).toContainText("cut off");
  await expect(field(page, "Answer to sum")).toHaveValue("0.3");
});

test("a tab shows the answer that another has given since, which is the one that it hands in", async ({
  page,
  context,
  notes,
}, info) => {
  mixwell(["build", info.outputPath("site"), "--lessons", STORED]);
  const other = await context.newPage();
  const setWeight = async (tab, weight) => type(await question(tab, 3), "Weight of right", weight);
  for (const tab of [page, other]) await tab.goto(`${notes.url}site/#lesson=quiz`);
  await setWeight(page, "1.2");
  await expect(statuses(other).nth(2)).toHaveText("solved");
  await expect(field(await question(other, 3), "Weight of right")).toHaveValue("1.2");
  await setWeight(other, "9");
  await expect(field(page, "Weight of right")).toHaveValue("9");
  await expect(figure(await question(page, 3), "verdict")).toHaveText("Not yet.");
  await setWeight(page, "1.1");
  await expect(field(other, "Weight of right")).toHaveValue("1.1");
  expect(marksOf(await handIn(other), join(STORED, "quiz.md"), info).even).toBe("2");
});

const QUIZ = join(STORED, "quiz.md");
const WANDERS = "def choose(s):\n    return random.choice(s.actions)";

async function openQuiz(page, notes, info) {
  mixwell(["build", info.outputPath("site"), "--lessons", STORED]);
  await page.goto(`${notes.url}site/#lesson=quiz`);
}

test("a box that holds no number is no answer", async ({ page, notes }, info) => {
  await openQuiz(page, notes, info);
  const box = field(page, "Answer to sum");
  for (const more of ["^2", "%"]) {
    await box.fill("0.3");
    await expect(statuses(page).first()).toHaveText("answered");
    await box.pressSequentially(more);
    expect(marksOf(await startHandIn(page), QUIZ, info).sum).toBe("0");
    await expect(page.getByRole("dialog")).toContainText("Not yet done: question 1,");
    await button(page, "Close").click();
    await expect(box).toHaveValue(`0.3${more}`);
  }
});

test("a broken script loses its tick, and its text outlives another tab and a hand-in", async ({
  page,
  context,
  notes,
}, info) => {
  await openQuiz(page, notes, info);
  const other = await context.newPage();
  await other.goto(page.url());
  const [block, mirror] = [await question(page, 4), await question(other, 4)];
  await code(page, WANDERS);
  await expect(statuses(page).nth(3)).toHaveText(/meets the goal/);
  await code(page, `${WANDERS}\ndef half(`);
  await expect(block.locator(".challenge")).toContainText("Not yet. The script has a mistake at line");
  await expect(statuses(page).nth(3)).toHaveText("begun");
  await expect(field(other, "Script")).toContainText("def half(");
  await field(mirror, "Script").click();
  await type(other, "Answer to sum", "1");
  await expect(field(page, "Answer to sum")).toHaveValue("1");
  await page.reload();
  await expect(field(await question(page, 4), "Script")).toContainText("def half(");
  const link = await handIn(page);
  expect(marksOf(link, QUIZ, info).agent).toBe("0");
  await other.goto(link);
  await expect(other.getByText("This is work that was handed in.")).toBeVisible();
  await expect(field(await question(other, 4), "Script")).toContainText("def half(");
});

test("inside another site's frame it says where the work lasts, and offers a link that keeps it", async ({
  page,
  notes,
}, info) => {
  mixwell(["build", info.outputPath("site"), "--lessons", STORED]);
  notes.pages["/course.html"] =
    `<iframe title="Quiz" width="900" height="800" src="${notes.url}site/#lesson=quiz&show=lesson"></iframe>`;
  const frame = page.frameLocator("iframe");
  await page.goto(`${notes.url}course.html`);
  await expect(frame.locator(".checklist")).toContainText("saved only inside this page");
  // A private window, as this is, bars the storage of another site's frame.
  await page.goto(`${notes.url.replace("127.0.0.1", "localhost")}course.html`);
  await expect(frame.locator(".checklist")).toContainText("can't save your work here");
  await type(frame, "Answer to sum", "0.3");
  await button(frame, "Get a link that keeps it").click();
  const [tab] = await Promise.all([page.waitForEvent("popup"), frame.getByRole("link", { name: /own/ }).click()]);
  await button(tab, "Go on from it").click();
  await tab.reload();
  await expect(field(tab, "Answer to sum")).toHaveValue("0.3");
  await expect(tab.locator(".checklist")).toContainText("This browser saves your work");
});

test("what the first release kept in the browser opens whole", async ({ page, notes }, info) => {
  mixwell(["build", info.outputPath("site"), "--lessons", SETS]);
  const stored = JSON.parse(readFileSync(join(ROOT, "web", "tests", "fixtures", "version-1", "lessons.json"), "utf8"));
  await page.goto(`${notes.url}site/licences.txt`);
  await page.evaluate((items) => void Object.assign(localStorage, items), stored);
  await page.goto(`${notes.url}site/#lesson=first-course`);
  await expect(page.locator(".contents .done")).toHaveCount(2);
  await expect(statuses(page)).toHaveText(["answered", "solved", "answered", "answered", "begun", "begun"]);
  await expect(field(page, "Answer to epsilon")).toHaveValue("0.8");
  await expect(field(await question(page, 2), "Slip")).toHaveValue("0.2");
  await expect(field(await question(page, 5), "Exploration rate ε")).toHaveValue("0.3");
  const scripted = await question(page, 6);
  await field(scripted, "Script").press("ControlOrMeta+End");
  await expect(field(scripted, "Script")).toContainText("def unfinished(s:");
  await button(scripted, "Undo").click();
  await expect(figure(scripted, "verdict")).toHaveText("It meets the goal here.");
  expect(marksOf(await handIn(page), join(SETS, "first-course.md"), info).total).toBe("7");

  const blocks = page.locator("[data-block]");
  await page.goto(`${notes.url}site/#lesson=walker`);
  await expect(page.locator(".predict [role=status] > b")).toHaveText(["Not quite.", "Right."]);
  await blocks.nth(7).scrollIntoViewIfNeeded();
  await expect(field(blocks.nth(7), "Threshold α").first()).toHaveValue("0.004");
  await blocks.last().scrollIntoViewIfNeeded();
  await expect(figure(page, "verdict")).toHaveText("Solved.");
  await button(blocks.last(), "Undo").click();
  await expect(field(blocks.last(), "Weight of right")).toHaveValue("1.5");
  await page.goto(`${notes.url}site/#lesson=backups`);
  await page.reload();
  await blocks.last().scrollIntoViewIfNeeded();
  await expect(blocks.last().locator("input.number")).toHaveValue("21");
  await expect(figure(page, "verdict")).toHaveText("Solved.");
});
