// A student does a set and hands it in, and the grader agrees with the page.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { button, code, expect, field, figure, test, type } from "./support/page.mjs";
import { mixwell, ROOT } from "./support/program.mjs";

const STORED = join(ROOT, "core", "cli", "testdata", "version-1");
const SETS = join(ROOT, "docs", "homework");

async function question(page, number) {
  const block = page
    .locator("[data-block]")
    .filter({ has: page.getByRole("heading", { name: `Question ${number} ` }) });
  await button(page.getByRole("navigation", { name: "Checklist" }), new RegExp(`Question ${number}$`)).click();
  return block;
}

async function handIn(page) {
  await button(page, "Hand in").click();
  const link = await field(page, "Link").inputValue();
  await button(page, "Close").click();
  return link;
}

function marksOf(link, lesson, info) {
  writeFileSync(info.outputPath("class.csv"), `Name,Link\nJo,${link}\n`);
  const [header, row] = mixwell(["grade", info.outputPath("class.csv"), "--lesson", lesson]).split("\n");
  return Object.fromEntries(header.split(",").map((name, i) => [name, row.split(",")[i]]));
}

const statuses = (page) => page.locator(".checklist li span:last-child");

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
  await expect(lure.getByLabel("Kind of explorer").locator("option")).toHaveText(["Q-learning"]);
  await type(lure, "Random ε", "0.3");
  await expect(figure(lure, "verdict")).toHaveText("Not yet.");
  const own = await question(page, 6);
  await expect(own).toContainText("2 hidden tests");
  await code(page, "def policy(s):\n    return 'a'");
  await expect(own.getByRole("alert")).toContainText("does not allow a fixed script");
  const start = JSON.parse(readFileSync(join(SETS, "first-course.md"), "utf8").match(/"source": (".*")/)[1]);
  await code(page, start.replace("defaultdict(float)", "defaultdict(lambda: 2)").replace("< 0.1", "< 0"));
  await expect(figure(own, "verdict")).toHaveText("It meets the goal here.");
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
  await expect(field(await question(page, 4), "Policy code")).toContainText("random.choice");
  await expect(figure(await question(page, 5), "verdict")).toHaveText("Solved.");
  await button(page, "Back to my own").click();
  await expect(field(page, "Answer to sum")).toHaveValue("7");

  await page.locator("input[type=file]").setInputFiles(join(STORED, "hand-in.txt"));
  await button(page, "Go on from it").click();
  await button(page, "Replace my answers").click();
  await page.reload();
  await expect(field(page, "Answer to sum")).toHaveValue("0.3");
  expect(marksOf(await handIn(page), join(STORED, "quiz.md"), info).total).toBe("15.5");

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
