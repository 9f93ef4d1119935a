// The notebook that the page gives, in a real JupyterLab.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
// JupyterLab's console is not ours to keep clean, so this is Playwright's own test.
import { test as base, expect } from "@playwright/test";
import { download, figure, open, site } from "./support/page.mjs";
import { mixwell, PYTHON } from "./support/program.mjs";

const test = base.extend({
  /** Opens a notebook in a JupyterLab that has only the test's own folder and settings, and runs all of its cells. */
  runNotebook: async ({ page }, use, info) => {
    const [folder, token] = [info.outputPath("lab"), randomUUID()];
    mkdirSync(folder, { recursive: true });
    const own = Object.fromEntries(
      ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"].map((name) => [name, info.outputPath(name)]),
    );
    const flags = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", `--IdentityProvider.token=${token}`];
    const offline = [
      "--LabApp.news_url=None",
      "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
      "--LabApp.extension_manager=readonly",
    ];
    const lab = spawn(PYTHON, ["-m", "jupyterlab", ...flags, ...offline], {
      cwd: folder,
      env: { ...process.env, ...own, PATH: `${dirname(PYTHON)}:${process.env.PATH}` },
    });
    const address = await new Promise((resolve, reject) => {
      let told = "";
      lab.stderr.on("data", (text) => {
        told += text;
        const found = told.match(/http:\/\/127\.0\.0\.1:[1-9]\d*\/lab/);
        if (found) resolve(found[0]);
      });
      lab.on("error", reject).on("exit", () => reject(new Error(`JupyterLab ended: ${told}`)));
    });
    await use(async (notebook) => {
      writeFileSync(join(folder, "mine.ipynb"), notebook);
      await page.goto(`${address}/tree/mine.ipynb?token=${token}`);
      await expect(page.getByText(/Python 3.* \| Idle/)).toBeVisible();
      await page.getByRole("menuitem", { name: "Run", exact: true }).click();
      await page.getByRole("menuitem", { name: "Run All Cells", exact: true }).click();
      return folder;
    });
    lab.kill();
    await once(lab, "exit");
  },
});

test("the downloaded notebook runs as it is, and shows the live verdict", async ({ page, runNotebook }, info) => {
  await open(page, "#example=frozen-lake&runs=1&budget=1e4");
  const notebook = await download(page, "Use in Python");
  const uploads = [];
  page.on("request", (sent) => sent.url().startsWith(site()) && sent.method() !== "GET" && uploads.push(sent.url()));
  const folder = await runNotebook(notebook);

  const frame = page.locator("iframe[name=mixwell-hosted]");
  await expect(frame).toBeAttached();
  await frame.scrollIntoViewIfNeeded();
  await expect(figure(frame.contentFrame(), "limit")).toBeVisible();
  await expect(page.locator(".jp-OutputArea").getByText("Waiting for Mixwell")).toBeHidden();
  await expect(frame).not.toHaveCSS("height", "480px");
  await frame.scrollIntoViewIfNeeded();
  await page.screenshot({ path: info.outputPath("verdict.png") });

  expect(readFileSync(join(folder, "mixwell.py"), "utf8")).toContain(`SITE = "${site()}`);
  expect(await page.locator(`script[src^="${site()}"]`).count()).toBe(0);
  expect(uploads).toEqual([]);
});

test("with the site out of reach, the output says what to do", async ({ page, runNotebook }) => {
  await page.route(`${site()}**`, (route) => route.abort());
  await runNotebook(mixwell(["export", "bandit", "--notebook"]).replace("env.show()  #", `env.show('${site()}')  #`));
  await expect(page.locator(".jp-OutputArea").getByText(`Waiting for Mixwell at ${site()}`)).toContainText(
    'start `mixwell serve` and run this cell again, or give another address with env.show(site=...), or call env.save("run.json")',
  );
});
