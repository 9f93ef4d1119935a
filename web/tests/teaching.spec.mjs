// Writing, publishing and marking a homework with no terminal.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inflateRawSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import { handIn, marksOf, pack, question, SARSA_HOMEWORK, sarsaScript, statuses } from "./support/homework.mjs";
import {
  button,
  code,
  expect,
  explorer,
  field,
  open,
  openUnfolded,
  pick,
  settled,
  site,
  test,
  type,
} from "./support/page.mjs";
import { mixwell, ROOT } from "./support/program.mjs";

const STORED = join(ROOT, "core/course/lesson/testdata/version-1/td-control-lesson.txt");

const linkTo = (lesson) => `${site()}#lesson=${lesson.name}&published=${pack({ version: 1, title: "T", ...lesson })}`;
const findings = (page) => page.locator(".findings");

async function write(page, text) {
  await field(page, "Markdown").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

async function choose(page, name, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, name).click()]);
  await chooser.setFiles(files);
}

async function saved(page, name, info) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  await file.saveAs(info.outputPath(file.suggestedFilename()));
  return info.outputPath(file.suggestedFilename());
}

const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).exclude("iframe").analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}

test("a homework goes from the playground to three students, and back as marks", async ({ page, browser }, info) => {
  await openUnfolded(page, "#example=four-by-three&runs=1&budget=1000&gamma=0.5");
  await pick(page, "File", "Copy as a lesson's figure…");
  await expect(field(page, "Block")).toHaveValue(/- '\.#\.X'/);
  await button(page, "Add it to my lesson").click();
  await button(page, "Solve it in the playground").click();
  await type(page, "Discount γ", "0.95");
  await settled(page);
  await pick(page, "File", "Use as the solution…");
  await page.getByRole("radio", { name: /^V\* at the start above 0.2/ }).check();
  await button(page, "Fill it in").click();
  await pick(page, "Add", "A question with a number");
  await pick(page, "Add", "A written answer");
  await page.reload();
  await expect(page.locator("h3.question")).toHaveCount(3);
  await expectAccessible(page);
  await button(page, "Publish").click();
  const link = await field(page, "Link").inputValue();
  const held = String(inflateRawSync(Buffer.from(link.split("published=")[1], "base64url")));
  expect(held).not.toMatch(/"answer"|"solution"|0\.81|0\.95/);
  const lesson = await saved(page, "Save the Markdown", info);
  await button(page, "Close").click();

  const rows = [];
  for (const [name, gamma, number, words] of [
    ["Ana", "0.99", "0.81", "=Because, <b>so</b>"],
    ["Bo", "0.6", "0.81", ""],
    ["Cy", "0.99", "0.9", "No idea"],
  ]) {
    const context = await browser.newContext();
    const student = await context.newPage();
    await student.goto(link);
    await expect(student.locator(".provenance")).toContainText("came from a link");
    await question(student, 1);
    await type(student, "Discount γ", gamma);
    await type(student, "Answer to q2", number);
    await field(student, "Answer to q3").fill(words);
    await expect(statuses(student).first()).toHaveText(gamma === "0.6" ? "begun" : "solved");
    const work = await handIn(student);
    await student.goto("about:blank");
    await student.goto(work); // it names the lesson, which this browser has kept
    await expect(field(student, "Answer to q3")).toHaveValue(words);
    rows.push(`Participant ${rows.length},${name},,2.00,${work},-,`);
    await context.close();
  }
  const sheet = info.outputPath("class.csv");
  const header = "Identifier,Full name,Grade,Maximum Grade,Online text,Last modified (grade),Feedback comments";
  writeFileSync(sheet, [header, ...rows, "Participant 9,Di,,2.00,,-,"].join("\n"));

  await page.getByRole("link", { name: "Mark a class" }).click();
  await choose(page, "Choose the lesson…", lesson);
  await choose(page, "Choose the class's file…", sheet);
  await expect(page.locator(".marks td b")).toHaveText(["2", "1", "1", "–"]);
  await expect(page.locator(".rates td.words")).toHaveText(["2 of 3 (67%)", "2 of 3 (67%)", "2 of 3 wrote an answer"]);
  await expectAccessible(page);
  const requests = [];
  page.on("request", (request) => request.url().startsWith("http") && requests.push(request.url()));
  for (const [format, name] of Object.entries({ csv: "a spreadsheet", moodle: "Moodle", canvas: "Canvas" })) {
    const marks = readFileSync(await saved(page, `Marks for ${name}`, info), "utf8");
    expect(marks).toBe(mixwell(["grade", sheet, "--lesson", lesson, "--format", format]));
  }
  expect(requests).toEqual([]);
  await button(page, "Ana").click();
  await expect(field(page, "Answer to q3")).toHaveValue("=Because, <b>so</b>");
  await expect(field(page, "Discount γ")).toHaveValue("0.99");
});

test("mistakes show at their line, stop Publish, and leave the figures as they were", async ({ page, errors }) => {
  const figure = (limit) =>
    "```figure\nscenario: {world: {map: [S..G]}, gamma: 0.5, runs: 0}\nlink: show=grid&controls=gamma\n" +
    `challenge: {id: a, points: 1, goal: Wait., needs: [{figure: optimal, above: ${limit}}]}\n\`\`\`\n`;
  await page.goto(`${site()}#teach=write`);
  await write(page, `# Week 1\n\n${figure(0.6)}`);
  await type(page, "Discount γ", "0.9");
  await expect(page.locator(".challenge")).toContainText("Solved");
  await write(page, `# Week 1\n\n$\\bad$ ![](gone.png)\n\n${figure(0.6)}\n\`\`\`ask\nid: b\npoints: x\n\`\`\``);
  await expect(findings(page).locator("li")).toHaveText([/Line 3 the image/, /Line 3 the formula/, /Line 13 points/]);
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(2);
  await expect(field(page, "Discount γ")).toHaveValue("0.9");
  await button(page, "Publish").click();
  await expect(page.getByRole("dialog")).toContainText("Mend the lesson first");
  await button(page, "Close").click();

  await write(page, `# Week 1\n\n${figure(0.6)}`);
  await expect(findings(page)).toContainText("No mistakes");
  expect([...new Set(errors.splice(0))]).toEqual([expect.stringContaining("404")]); // the preview looked for the image
  await button(page, "Check fairness").click();
  await expect(findings(page)).toContainText('Line 3 the question is not fair: it has no "solution"');
  await button(page, "Use as the solution").click();
  await expect(field(page, "Markdown")).toContainText("solution: {gamma: 0.9}");
  await button(page, "Check fairness").click();
  await expect(findings(page)).toContainText("Every challenge is fair");

  await choose(page, "Open…", file("2-other.md", "\ufeff# Other\r\n"));
  await expect(page.locator(".shown h2")).toHaveText("Other");
  await field(page, "Markdown").press("ControlOrMeta+z"); // the other draft's history is its own
  await expect(field(page, "Markdown")).toHaveText("# Other");
  await page.reload();
  await pick(page, "Unsaved drafts", "1. week-1.md");
  await expect(field(page, "Markdown")).toContainText("solution: {gamma: 0.9}");
});

test("a lesson too long for a link is a file, which keeps its images and footnotes", async ({
  page,
  browser,
}, info) => {
  const noise = Buffer.from(crypto.getRandomValues(new Uint8Array(60_000))).toString("hex");
  const image = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="9"><!--${noise}--></svg>`;
  await page.goto(`${site()}#teach=write`);
  await choose(page, "Open…", [
    file("long.md", "---\ntitle: Long\nauthor: The course\n---\n![A](a.svg) \\(x\\)[^1]\n\n[^1]: Below."),
    file("a.svg", image),
  ]);
  await expect(page.locator(".shown img")).toBeVisible();
  await field(page, "Markdown").press("ControlOrMeta+End");
  await page.keyboard.insertText(" Edited.");
  await choose(page, "Open…", [file("next.md", "# Next\n![B](a.svg)"), file("a.svg", image.replace("40", "50"))]);
  await expect(page.locator(".shown img")).toHaveJSProperty("naturalWidth", 50);
  await page.reload();
  await pick(page, "Unsaved drafts", "1. long.md");
  await button(page, "Publish").click();
  await expect(page.getByRole("dialog")).toContainText("too long for a link");
  const published = await saved(page, "Save as a file", info);

  const student = await (await browser.newContext()).newPage();
  await open(student);
  await button(student, "File").click();
  await choose(student, "Open…", published);
  await expect(student.locator(".provenance")).toContainText(/the file long-lesson.txt.*“The course”/);
  await student.reload();
  await expect(student.locator(".prose img")).toHaveJSProperty("naturalWidth", 40);
  await expect(student.locator(".prose math")).toBeVisible();
  await student.locator(".footnote-ref").click();
  await expect(student.locator(".footnote-backref")).toBeFocused();
  expect(student.url()).toMatch(/#lesson=long&from=\w{24}$/);
  await student.context().close();
});

test("a stranger's lesson runs no JavaScript, and can't reach another lesson's work", async ({ page }) => {
  const evil =
    '<p class="banner" id="app" style="position:fixed" onclick="ran=1">text</p><script>ran=1</script>' +
    '<img src="data:," onerror="ran=1"><a href="javascript:ran=1">link</a><iframe srcdoc="<script>top.ran=1</script>"></iframe>' +
    '<svg onload="ran=1"></svg><form><button>Go</button></form><span class="math">\\href{javascript:ran=1}{x}</span>';
  const ask = { id: "a", points: 1, question: evil, within: 0 };
  const prediction = { question: evil, options: [evil, "b"], answer: 0, why: evil };
  const first = linkTo({ name: "price", blocks: [{ html: evil }, { ask }, { prediction }] });
  await page.goto(first);
  await type(page, "Answer to a", "7");
  await page.locator(".predict button").last().click();
  for (const text of await page.locator(".lesson .prose p, .lesson .prose a").all()) await text.click();
  await expect(page.locator(".lesson .prose").locator("script, iframe, svg, form, [href], .banner, [id]")).toHaveCount(
    0,
  );
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  const id = (await handIn(page)).match(/from=(\w+)/)[1];

  await page.goto(linkTo({ name: "price", from: id, blocks: [{ ask }] }));
  await expect(page.locator(".viewing")).toContainText("answers in another version");
  await expect(field(page, "Answer to a")).toHaveValue("");
  await button(page, "Copy them here").click();
  await expect(field(page, "Answer to a")).toHaveValue("7");
  await type(page, "Answer to a", "8");
  await page.goto(first);
  await expect(field(page, "Answer to a")).toHaveValue("7");
  expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("work/")))).toEqual([]);

  await button(page, "Embed").click();
  await expect(field(page.frameLocator("iframe.preview"), "Answer to a")).toHaveValue("7");
  await button(page, "Close").click();

  await page.goto(first.slice(0, -20));
  await expect(page.getByRole("alert")).toContainText("cut off");
  await page.goto(`${site()}#lesson=price&from=0123`);
  await expect(page.getByRole("alert")).toContainText("Open its own link or file first");
});

test("the stored lesson opens, and its Sarsa is marked on the page as by grade", async ({ page }, info) => {
  await page.goto(site() + readFileSync(STORED, "utf8").match(/#.*/)[0]);
  await type(page, "Answer to sarsa-update", "0.95");
  await type(page, "Answer to q-update", "2.3");
  const sarsa = await question(page, 3);
  await expect(sarsa.locator(".challenge")).toContainText(/it is Sarsa: in run 1, after \d+ steps its Q at/);
  await code(page, sarsaScript());
  await expect(statuses(page).nth(2)).toHaveText("meets the goal; hidden tests to come");
  await question(page, 4);
  await type(page, "Step size η", "1");
  await expect(statuses(page).nth(3)).toHaveText("begun, for 1 point so far");
  expect(marksOf(await handIn(page), SARSA_HOMEWORK, info)).toMatchObject({ sarsa: "4", tune: "1", total: "7" });
});

test("the playground tells which algorithm a script is", async ({ page }) => {
  await open(page, "#example=four-by-three&runs=1&budget=2000");
  await explorer(page, "Script", "Learning agent");
  await code(page, sarsaScript());
  await expect(field(page, "Script")).toContainText("planned");
  await button(page, "Check its algorithm…").click();
  await type(page, "Exploration rate ε of the rule", "0.2");
  await type(page, "Step size η of the rule", "0.5");
  await expect(page.locator(".finding")).toContainText("It does not follow Q-learning: after");
  await page.getByLabel("Algorithm", { exact: true }).selectOption("sarsa");
  await expect(page.locator(".finding")).toHaveText("It follows Sarsa.");
});

test("a recording is an answer where the question names it", async ({ page }, info) => {
  const lesson = info.outputPath("walk.md");
  writeFileSync(
    lesson,
    "# Walk\n```figure\nscenario: {world: {map: [S.G]}, explore: {source: \"def choose(s): return 'left'\"}, budget: 20, runs: 1}\n" +
      "link: show=grid&controls=code\nchallenge: {id: a, points: 2, goal: Earn., needs: [{figure: reward, above: 9}], " +
      "kinds: [agent, recorded], solution: {explore: {source: \"def choose(s): return 'right'\"}}}\n```",
  );
  await page.goto(`${site()}#teach=write`);
  await choose(page, "Open…", lesson);
  await expect(page.locator(".shown h2")).toHaveText("Walk");
  await button(page, "Publish").click();
  await page.goto(await field(page, "Link").inputValue());
  const steps = (episodes) =>
    file(
      "steps.csv",
      `state,action,reward,next,done\n${'"0,0",right,0,"0,1",0\n"0,1",right,1,end,1\n'.repeat(episodes)}`,
    );
  await choose(page, "Open a recording…", steps(11));
  await expect(page.getByRole("alert")).toContainText("exactly 20 steps");
  await choose(page, "Open a recording…", steps(10));
  await expect(statuses(page)).toHaveText(["solved"]);
  await page.reload();
  await expect(page.locator(".challenge")).toContainText("now 10");
  expect(marksOf(await handIn(page), lesson, info).total).toBe("2");
});

test("marking takes a drop of both files, can be cancelled, and names a bad file", async ({ page }) => {
  const work = (source) => pack({ version: 1, answers: { sarsa: { explore: { source } } } });
  const rows = Array.from(
    { length: 6 },
    (_, i) => `S${i},${site()}#lesson=td-control&work=${work(`${sarsaScript()}# ${i}`)}`,
  );
  const files = {
    "td-control.md": readFileSync(SARSA_HOMEWORK, "utf8"),
    "class.csv": ["Name,Link", ...rows].join("\n"),
  };
  await page.goto(`${site()}#teach=mark`);
  const dataTransfer = await page.evaluateHandle((texts) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(texts)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.locator(".marking").dispatchEvent("drop", { dataTransfer });
  await button(page, "Cancel").click();
  await expect(page.getByRole("status")).toHaveText("The marking was cancelled.");
  await expect.poll(() => page.workers().length).toBe(0);
  await button(page, "Start again").click();
  await expect(page.locator(".marks td b")).toHaveText(Array(6).fill("4"));
  await button(page, "Marks for Moodle").click();
  await expect(page.getByRole("alert")).toContainText("grading worksheet");
  await choose(page, "Choose the class's file…", file("class.zip", "PK\x03\x04 cut"));
  await expect(page.getByRole("alert")).toContainText("cut off or damaged");
  await choose(page, "Choose the class's file…", [file("a.txt", rows[0]), file("b.txt", "\0")]);
  await expect(page.locator(".marks td.words")).toHaveText([/no answer/, /not UTF-8/]);
});
