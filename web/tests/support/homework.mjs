// The ways in which a student does a homework and hands it in, and an instructor marks it.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { button, field } from "./page.mjs";
import { mixwell, ROOT } from "./program.mjs";

/** A value as a link holds it. */
export const pack = (value) => deflateRawSync(JSON.stringify(value)).toString("base64url");

export const SARSA_HOMEWORK = join(ROOT, "docs/homework/td-control.md");

/** That homework's own solution. */
export function sarsaScript() {
  const [, script, indent] = readFileSync(SARSA_HOMEWORK, "utf8").match(
    /solution:[\s\S]*?source: \|\n(( +).*\n(?:\2.*\n|\n)*)/,
  );
  return script.replace(new RegExp(`^${indent}`, "gm"), "");
}

export const statuses = (page) => page.locator(".checklist li span:last-child");

/** Goes to a question by the checklist, and gives its block. */
export async function question(page, number) {
  await page
    .locator(".checklist li button")
    .nth(number - 1)
    .click();
  return page.locator("[data-block]:has(> h3.question)").nth(number - 1);
}

/** Leaves the dialog open, and gives its link. */
export async function startHandIn(page) {
  await button(page, "Hand in").first().click();
  return field(page, "Link").inputValue();
}

export async function handIn(page) {
  const link = await startHandIn(page);
  await button(page, "Close").click();
  return link;
}

/** The row that `grade` gives a link, by heading. Only its notes may hold a comma. */
export function marksOf(link, lesson, info) {
  writeFileSync(info.outputPath("class.csv"), `Name,Link\nJo,${link}\n`);
  const [header, row] = mixwell(["grade", info.outputPath("class.csv"), "--lesson", lesson]).split("\n");
  return Object.fromEntries(header.split(",").map((name, i) => [name, row.split(",")[i]]));
}
