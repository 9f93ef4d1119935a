// What a visit downloads from a plain host, and the grid as SVG.
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import {
  code,
  colourAt,
  download,
  drawn,
  expect,
  explorer,
  field,
  figure,
  open,
  QUICK,
  settled,
  site,
  test,
  type,
} from "./support/page.mjs";
import { mixwell } from "./support/program.mjs";

const names = (sent) => sent.splice(0).flatMap(([path]) => path.match(/(\w+)-wasm/)?.[1] ?? []);

/** Holds the engine back until the function that it returns is called. */
async function withoutEngine(page, name = "engine") {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(`**/${name}-wasm.*`, (route) => released.then(() => route.continue()));
  return release;
}

test("a first visit is under 5.21 MB, nothing is fetched twice, and scripts come when they are used", async ({
  page,
  notes,
}, info) => {
  mixwell(["build", info.outputPath("site")]);
  await page.goto(`${notes.url}site/`);
  await drawn(page);
  await settled(page);
  expect(notes.sent.reduce((sum, [, size]) => sum + size, 0)).toBeLessThan(5.21e6);
  expect(names(notes.sent)).toEqual(["engine", "canvas"]);
  await page.goto(`${notes.url}site/notes/`);
  for (const frame of await page.locator("iframe").all()) {
    await frame.scrollIntoViewIfNeeded();
    await expect(frame.contentFrame().locator(".stage.drawn, .curve[d*=M]").first()).toBeVisible();
  }
  // Its last figure is an experiment.
  const ofChapter = names(notes.sent);
  expect(ofChapter.filter((name) => name !== "full")).toEqual([]);
  await page.goto(`${notes.url}site/${QUICK}`);
  await explorer(page, "Script");
  await code(page, "def policy(s): return 'up'");
  await expect(figure(page, "pmin")).toHaveText("0");
  expect([...ofChapter, ...names(notes.sent)]).toEqual(["full"]);
});

test("the lessons come once, when one is opened, and a failed download can be tried again", async ({
  page,
  errors,
}) => {
  const asked = [];
  page.on("request", (request) => request.url().includes("lessons-json") && asked.push(request));
  await open(page);
  expect(asked).toHaveLength(0);
  await page.route("**/lessons-json.*", (route) => route.abort(), { times: 1 });
  await page.getByRole("link", { name: "Lessons", exact: true }).click();
  await expect(page.getByRole("alert")).toContainText("could not download lessons.json");
  expect(errors.splice(0)).toEqual([expect.stringContaining("ERR_FAILED")]);
  for (const name of ["Follow the agent", "Deep exploration"]) {
    await page.getByRole("link", { name, exact: true }).click();
    await expect(page.locator(".lesson > h2")).toHaveText(name);
  }
  expect(asked).toHaveLength(2);
  await page.goto("about:blank");
  await page.goto(`${site()}#lesson=nope`);
  await expect(page.getByRole("alert")).toHaveText("There is no lesson named “nope”.");
});

test("a lesson opens from a disk, from the single file and in a sandbox", async ({ page, notes }, info) => {
  mixwell(["build", info.outputPath("site")]);
  mixwell(["build", info.outputPath("single"), "--single-file"]);
  for (const folder of ["site", "single"]) {
    await page.goto(`${pathToFileURL(info.outputPath(folder, "index.html"))}#lesson=diagnosis`);
    await expect(page.locator(".lesson > h2")).toHaveText("Why doesn't my agent learn?");
    await drawn(page);
  }
  const frame =
    '<iframe sandbox="allow-scripts" width="900" height="700" src="site/#lesson=diagnosis&controls=none"></iframe>';
  writeFileSync(info.outputPath("boxed.html"), frame);
  await page.goto(`${notes.url}boxed.html`);
  await drawn(page.frameLocator("iframe"));
});

test("before the engine has come, the page shows its own opening scenario as the engine will", async ({
  page,
  notes,
}, info) => {
  const source = "def policy(s): return {'right': 3, 'left': 1, 'down': 1}";
  const own = {
    title: "My <corridor>",
    world: { map: ["S..#", "...G"] },
    explore: { kind: "script", source },
    budget: 5000,
  };
  writeFileSync(info.outputPath("own.json"), JSON.stringify(own));
  mixwell(["build", info.outputPath("site"), "--scenario", info.outputPath("own.json")]);
  await page.emulateMedia({ reducedMotion: "reduce" });
  const release = await withoutEngine(page);
  await page.goto(`${notes.url}site/`);
  await expect(page.locator(".panel.grid")).toContainText(/My <corridor>.*5,000 steps/s);
  const points = [
    [0.5, 1.85],
    [0.5, 1.15],
    [0.15, 1.5],
    [1.85, 0.5],
    [0.5, 3.5],
  ];
  const colours = async () => {
    const found = [];
    for (const point of points) found.push(await colourAt(page, ...point));
    return found;
  };
  const early = await colours();
  expect(new Set(early.map(String)).size).toBe(5);
  release();
  await drawn(page);
  await settled(page);
  await expect.poll(colours).toEqual(early);
});

test("a link's visitor is not shown the opening scenario meanwhile", async ({ page }) => {
  const release = await withoutEngine(page);
  await page.goto(`${site()}#example=frozen-lake`);
  await expect(page.getByText("Loading Mixwell")).toBeVisible();
  await expect(page.locator(".panel.grid")).not.toContainText("Two prizes");
  release();
  await drawn(page);
});

/** The share of pixels at which two PNGs plainly differ. An edge in the middle of a pixel may go to either side. */
const shareApart = (page, ...shots) =>
  page.evaluate(
    async (pngs) => {
      const [a, b] = await Promise.all(
        pngs.map(async (png) => {
          const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
          const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
          context.drawImage(image, 0, 0);
          return context.getImageData(0, 0, image.width, image.height).data;
        }),
      );
      let apart = 0;
      const differ = (i, j) => [0, 1, 2].some((c) => Math.abs(a[i + c] - b[j + c]) > 70);
      for (let i = 0; i < a.length; i += 4) apart += [i - 4, i, i + 4].every((j) => differ(i, j));
      return (4 * apart) / a.length;
    },
    shots.map((shot) => shot.toString("base64")),
  );

test("what is printed and exported is what the canvas paints, arrows and all", async ({ page }) => {
  for (const fragment of [
    `${QUICK}&view=learned&step=3000`,
    "#example=deep-sea&view=policy",
    "#example=bandit&view=policy",
  ]) {
    await page.goto("about:blank");
    await open(page, fragment);
    const stage = page.locator(".stage");
    const painted = await stage.screenshot();
    await page.locator("iframe.canvas").evaluate((canvas) => canvas.style.setProperty("visibility", "hidden"));
    expect(await shareApart(page, painted, await stage.screenshot())).toBeGreaterThan(0.02);
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    expect(await shareApart(page, painted, await stage.screenshot())).toBeLessThan(0.0005);
    const file = String(await download(page, "Grid (SVG)"));
    expect([file.includes("<image"), file.includes('class="cells"')]).toEqual([false, true]);
  }
});

test("what is typed into an experiment before the engine has come is kept, beside the link's settings", async ({
  page,
}) => {
  const release = await withoutEngine(page, "full");
  await page.goto(`${site()}#lab=sample-rate&set=seed=7`);
  await type(page, "Largest number of samples of each pair", "300");
  release();
  await expect(page.locator("[data-state=done]")).toBeVisible();
  await expect(field(page, "Largest number of samples of each pair")).toHaveValue("300");
  await expect(field(page, "Seed")).toHaveValue("7");
});
