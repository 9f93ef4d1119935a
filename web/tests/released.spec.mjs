// What the released page stored, and the links that it made, open whole. The fixtures must never be edited.
import { readFileSync } from "node:fs";
import { button, expect, field, figure, scenario, site, test } from "./support/page.mjs";

const { sessionStorage: stored, address } = JSON.parse(
  readFileSync(new URL("fixtures/version-1/playground.json", import.meta.url)),
);

async function expectItsRace(page) {
  await expect(field(page, "Script")).toContainText("def values(s)");
  await expect(page.getByRole("alert")).toContainText("Line 11");
  await expect(figure(page, "pane")).toHaveCount(4);
  await expect(field(page, "Values to sweep")).toHaveValue("0, 3");
  await expect(page.getByLabel("Number to sweep").locator(":checked")).toHaveText(/^Planning/);
}

test("a link with rivals, a sweep and a script that does not run", async ({ page }) => {
  await page.goto(site() + address);
  await expectItsRace(page);
});

test("a tab's saved work, with its other script, its paint and its undo", async ({ page }) => {
  await page.route("**/favicon.ico", (route) => route.fulfill({ body: " " }));
  await page.goto(`${site()}licences.txt`);
  await page.evaluate((items) => Object.assign(sessionStorage, items), stored);
  await page.goto(`${site()}#lesson=walker`);
  await page.getByRole("link", { name: "Playground", exact: true }).click();
  await expectItsRace(page);
  await button(page, "Fixed policy").click();
  await expect(field(page, "lean")).toHaveValue("3.5");
  await expect(button(page, "Clear 3 painted cells")).toBeVisible();
  for (let i = 0; i < 2; i++) await button(page, "Undo").click();
  await expect.poll(async () => (await scenario(page)).explore.source).toContain("greed");
  await expect(field(page, "Script")).not.toContainText("def values(s)");
});
