import { readFileSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import {
  button,
  code,
  drawn,
  expect,
  explorer,
  field,
  figure,
  open,
  pick,
  QUICK,
  site,
  test,
  type,
} from "./support/page.mjs";
import { mixwell } from "./support/program.mjs";

const PARTS = "&show=grid,stationary&controls=explore";
const iframe = (src, more = "") => `<iframe src="${src}" width="750" height="450" ${more}></iframe>`;

async function visit(page, notes, body) {
  notes.pages["/index.html"] = `<!doctype html><title>Notes</title>${body}`;
  await page.goto(notes.url);
}

test("the sample chapter works from a second origin", async ({ page, notes, request }) => {
  const chapter = await (await request.get(`${site()}notes/`)).text();
  await visit(page, notes, chapter.replaceAll('src="../', `src="${site()}`));
  const [first, second, third] = [0, 1, 2].map((i) => page.locator("iframe").nth(i));
  await first.scrollIntoViewIfNeeded();
  await drawn(first.contentFrame());
  await expect(figure(first.contentFrame(), "pmin")).toHaveText("4.0 × 10⁻⁵");
  await second.scrollIntoViewIfNeeded();
  await expect(second.contentFrame().locator(".figure-bar b")).toHaveText("Near and far");
  await third.scrollIntoViewIfNeeded();
  await expect(third.contentFrame().locator("[data-chart=error]")).toContainText("Bernstein");
  await expect(third).not.toHaveCSS("height", "480px");
});

test("the whole page works in a sandbox, with no clipboard", async ({ page, notes, errors }) => {
  await visit(page, notes, iframe(site() + QUICK, 'sandbox="allow-scripts" style="width: 1300px; height: 800px"'));
  const frame = page.frameLocator("iframe");
  await drawn(frame);
  await explorer(frame, "Script");
  await field(frame, "Script").fill("def policy(s):\n    return 'up'");
  await expect(figure(frame, "pmin")).toHaveText("0");
  await button(frame, "Share").click();
  await expect(frame.getByText("The text is selected")).toBeVisible();
  await expect(field(frame, "Link")).toHaveValue(/#s=/);
  await expect.poll(() => errors.join()).toContain("Clipboard");
  expect(errors.splice(0).filter((error) => !/Clipboard/.test(error))).toEqual([]);
});

test("an embed works in a sandbox", async ({ page, notes }) => {
  await visit(page, notes, iframe(site() + QUICK + PARTS, 'sandbox="allow-scripts"'));
  await drawn(page.frameLocator("iframe"));
});

test("an embed is a good guest", async ({ page, notes }) => {
  const listener = "<script>heard = []; onmessage = ({ data }) => heard.push(data.subject)</script>";
  await visit(
    page,
    notes,
    `${listener}<input autofocus><br>${iframe(site() + QUICK + PARTS)}<button>after</button><div style="height: 3000px"></div>`,
  );
  const frame = page.frameLocator("iframe");
  const state = () => page.evaluate(() => [history.length, scrollY, document.activeElement.tagName]);
  const [entries] = await state();
  await drawn(frame);
  expect(await state()).toEqual([entries, 0, "INPUT"]);
  expect(await page.evaluate(() => window.heard)).toContain("lti.frameResize");
  expect(await frame.locator("html").evaluate((root) => [root.scrollWidth, root.scrollHeight])).toEqual([750, 450]);
  await type(frame, "Weight of left", "0");
  await expect(figure(frame, "pmin")).toHaveText("0");
  await button(frame, "Reset").click();
  await expect(field(frame, "Weight of left")).toHaveValue("1.25");
  for (let presses = 0; (await state())[2] !== "BUTTON"; presses++) {
    expect(presses).toBeLessThan(50);
    await page.keyboard.press("Tab");
  }
  await frame.getByRole("application").hover();
  await page.mouse.wheel(0, 200);
  await expect.poll(state).toEqual([entries, 200, "BUTTON"]);
});

test("twenty embeds work only while in view, and keep their changes", async ({ page, notes }) => {
  const element =
    '<mixwell-figure example="two-prizes" runs="1" budget="1e4" show="grid,stationary" controls="weights" style="display: block; margin-bottom: 500px"></mixwell-figure>';
  await visit(page, notes, `<script src="${site()}embed.js"></script>${element.repeat(20)}`);
  const nth = async (i) => {
    await page.locator("mixwell-figure").nth(i).scrollIntoViewIfNeeded();
    const frame = page.locator("iframe").nth(i).contentFrame();
    await drawn(frame);
    return frame;
  };
  await type(await nth(0), "Weight of left", "0");
  for (let i = 1; i < 20; i++) await expect(figure(await nth(i), "pmin")).toHaveText("4.0 × 10⁻⁵");
  await expect.poll(() => page.workers().length).toBeLessThanOrEqual(2);
  await expect
    .poll(() => page.frames().filter((frame) => frame.url() === "about:srcdoc").length)
    .toBeLessThanOrEqual(2);
  await expect(figure(await nth(0), "pmin")).toHaveText("0");
});

test("the element takes a file, reports a bad one, and ignores strangers' messages", async ({
  page,
  notes,
  errors,
}) => {
  Object.assign(notes.pages, { "/lake.txt": "SG", "/bad.json": '{"world": {"map": ["G"]}}' });
  const elements = ["lake.txt", "bad.json", "gone.json"].map(
    (src) => `<mixwell-figure src="${src}" show="stationary" height="250"></mixwell-figure>`,
  );
  await visit(
    page,
    notes,
    `<script src="${site()}embed.js"></script>${elements.join("")}<mixwell-figure lesson="rates"></mixwell-figure>`,
  );
  const frames = page.locator("iframe");
  await expect(figure(frames.nth(0).contentFrame(), "pmin")).toHaveText("0.25");
  await expect(frames.nth(1).contentFrame().getByRole("alert")).toContainText("no start");
  await expect(page.getByRole("alert")).toContainText("gone.json: the server answered 404");
  await expect(frames.last().contentFrame().getByRole("heading", { name: "The trouble with 1/t" })).toBeVisible();
  await page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener("message", ({ source }) => source === window && resolve());
        postMessage({ mixwell: "height", height: 130 });
      }),
  );
  expect((await frames.last().boundingBox()).height).toBeGreaterThan(400);
  expect(errors.splice(0)).toEqual([expect.stringContaining("404")]);
});

test("the Embed dialog's snippets give the figure that it previews", async ({ page, notes }) => {
  await open(page, `${QUICK}&title=${encodeURIComponent('"><script>{{x}}')}&alpha=0.003`);
  await pick(page, "File", "Embed…");
  await expect(page.getByRole("dialog")).toContainText("loopback");
  await page.getByRole("checkbox", { name: "Sub-MDP" }).check();
  await expect(
    figure(page.frameLocator(".preview"), "kept")
      .or(button(page.frameLocator(".preview"), "Sub-MDP"))
      .first(),
  ).toBeVisible();
  const snippets = [];
  for (const platform of ["HTML", "Self-sizing"]) {
    await button(page, platform).click();
    snippets.push(await field(page, "Snippet").inputValue());
  }
  for (const snippet of snippets) {
    await visit(page, notes, snippet);
    await expect(page.locator("iframe")).toHaveAttribute("title", 'Mixwell: "><script>{{x}}');
    await expect(field(page.frameLocator("iframe"), "Threshold α")).toHaveValue("0.003");
  }
});

const ON_PAPER = ["Quarto", "MyST, Jupyter Book"];

async function snippetOf(page, platform) {
  await button(page, platform).click();
  return field(page, "Snippet").inputValue();
}

/** Presses the dialog's button. Gives the file, its corner's colour, and the share of coloured pixels in each half. */
async function savePicture(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Save the picture").click()]);
  const png = readFileSync(await file.path());
  expect(png.toString("latin1", 1, 4)).toBe("PNG");
  const seen = await page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const coloured = [0, image.width / 2].map((x) => {
      const { data } = context.getImageData(x, 0, image.width / 2, image.height);
      return data.filter((red, i) => i % 4 === 0 && Math.abs(red - data[i + 2]) > 60).length / (data.length / 4);
    });
    return { corner: [...context.getImageData(0, 0, 1, 1).data], coloured };
  }, png.toString("base64"));
  return { name: file.suggestedFilename(), png, ...seen };
}

test("the Quarto and MyST snippets name the picture that the dialog saves", async ({ page }) => {
  await open(page);
  await pick(page, "File", "Embed…");
  await expect(button(page, "Save the picture")).toBeHidden();
  const [quarto, myst] = [await snippetOf(page, ON_PAPER[0]), await snippetOf(page, ON_PAPER[1])];
  const { name, png, corner, coloured } = await savePicture(page);
  const caption = `[Mixwell: Two prizes (live version)](<${await page.locator(".preview").getAttribute("src")}>)`;
  expect(name).toMatch(/^two-prizes-\w+\.png$/);
  expect(quarto).toContain(`![${caption}](${name})`);
  expect(myst).toContain(`{figure} ${name}\n`);
  expect(myst).toContain(caption);
  expect(corner).toEqual([255, 255, 255, 255]);
  expect(coloured[0]).toBeGreaterThan(0.2);
  expect(coloured[1]).toBeGreaterThan(0.005);

  // Neither a dark screen nor play in the preview changes the picture.
  await page.emulateMedia({ colorScheme: "dark" });
  await type(page.frameLocator(".preview"), "Weight of left", "0");
  expect((await savePicture(page)).png.equals(png)).toBe(true);

  // Other panels, or other settings under the same title, make another file.
  await page.getByRole("checkbox", { name: "Sub-MDP" }).check();
  await expect(field(page, "Snippet")).not.toHaveValue(new RegExp(name));
  await button(page, "Close").click();
  await type(page, "Weight of left", "2");
  await pick(page, "File", "Embed…");
  expect((await snippetOf(page, "Quarto")).match(/two-prizes-\w+\.png/)[0]).not.toBe(name);
});

test("a hostile title stays text in the Quarto and MyST snippets", async ({ page }) => {
  await open(page, `${QUICK}&title=${encodeURIComponent("](x) <b>{{< a >}} $1$ @é \\ ../`a//b`")}`);
  await pick(page, "File", "Embed…");
  for (const platform of ON_PAPER) {
    const snippet = await snippetOf(page, platform);
    expect(snippet).toContain(
      String.raw`[Mixwell: \]\(x\) \<b\>\{\{\< a \>\}\} \$1\$ \@é \\ ../\`a/ /b\` (live version)](<http`,
    );
    expect(snippet).toMatch(/[( ]x-b-a-1-a-b-\w+\.png/);
    expect(snippet).not.toMatch(/<b>|\{\{/);
  }
});

test("on paper an experiment is a picture, and a lesson is a link", async ({ page }) => {
  await page.goto(`${site()}#lab=value-iteration`);
  await page.getByRole("button", { name: /^Embed/ }).click();
  await page.getByRole("checkbox", { name: "Grid" }).check();
  const snippet = await snippetOf(page, "Quarto");
  const { name, coloured } = await savePicture(page);
  expect(snippet).toContain(`](${name})`);
  expect(Math.min(...coloured)).toBeGreaterThan(0.005);
  await button(page, "Close").click();
  await page.goto(`${site()}#lesson=rates`);
  await expect(page.getByRole("heading", { name: "The trouble with 1/t" })).toBeVisible();
  await page.getByRole("button", { name: /^Embed/ }).click();
  for (const platform of ON_PAPER) {
    const snippet = await snippetOf(page, platform);
    expect(snippet).toContain(`\n[Mixwell: The trouble with 1/t (live version)](<${site()}#lesson=rates`);
    expect(snippet).not.toContain(".png");
    await expect(button(page, "Save the picture")).toBeHidden();
  }
});

test("a picture waits for long runs until it is cancelled, and says when there is nothing to draw", async ({
  page,
}) => {
  await page.goto(`${site()}#example=two-prizes&runs=100&budget=1e8`);
  await drawn(page);
  await pick(page, "File", "Embed…");
  await button(page, "Quarto").click();
  await button(page, "Save the picture").click();
  const frame = page.locator("iframe[name=mixwell-picture]");
  await expect(frame.contentFrame().locator(".busy")).toContainText("Running");
  await button(page.getByRole("dialog"), "Cancel").click();
  await expect(frame).toHaveCount(0);
  await button(page, "Close").click();
  await open(page);
  await pick(page, "File", "Embed…");
  await button(page, "Quarto").click();
  for (const name of ["Sweep", "Grid", "Regret"]) await page.getByRole("checkbox", { name, exact: true }).click();
  await button(page, "Save the picture").click();
  await expect(page.getByText("These panels have nothing to draw.")).toBeVisible();
});

test("a built site works from a sub-path of a host with the wrong types", async ({
  page,
  notes,
  request,
  errors,
}, info) => {
  mixwell(["build", info.outputPath("course", "week3"), "--scenario", "four-by-three"]);
  const address = `${notes.url}course/week3/`;
  page.on("request", (sent) => expect(sent.url()).toMatch(new RegExp(`^(blob:|data:|${address})`)));
  await page.goto(address);
  await drawn(page);
  await expect(page.locator(".about")).toContainText("Russell");
  expect(await (await request.get(`${address}licences.txt`)).text()).toMatch(/preact.*ebiten|ebiten.*preact/s);
  await page.route("**/engine-wasm.*", (route) => route.abort());
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("could not download engine.wasm");
  expect(errors.splice(0).filter((error) => !error.includes("ERR_FAILED"))).toEqual([]);
});

test("the single file runs from a disk, with no network", async ({ page, context }, info) => {
  mixwell(["build", info.outputPath(), "--single-file", "--scenario", "river-swim"]);
  expect(statSync(info.outputPath("index.html")).size).toBeLessThanOrEqual(10e6);
  await context.setOffline(true);
  await page.goto(pathToFileURL(info.outputPath("index.html")).href);
  await drawn(page);
  await expect(page.locator(".about b")).toHaveText("RiverSwim");
  await pick(page, "File", "Embed…");
  expect(await snippetOf(page, "Quarto")).toContain((await savePicture(page)).name);
  await button(page, "Close").click();
  await explorer(page, "Script");
  await code(page, "def policy(s):\n    return 'left'");
  await expect(page.getByText("This policy never leaves state 0")).toBeVisible();
  await page.getByRole("link", { name: "Lessons" }).click();
  await page.getByRole("link", { name: "What is a Bellman backup?" }).first().click();
  await expect(page.locator("math").first()).toBeVisible();
});
