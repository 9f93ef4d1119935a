// Runs inside the frame that SavePicture opens: works the embed out, and sends its parent one PNG of the panels.
import type { Signal } from "@preact/signals";
import { chartSheet, compose, element, type Part, type Sheet, styleRules } from "../chart/svg";
import { pngOf } from "../dialogs/files";
import { dark } from "../environment";
import { gridParts } from "../grid/sheet";
import { pause } from "../state/latest";
import type { Playground } from "../state/playground";

const all = <T extends Element>(selector: string): T[] => [...document.querySelectorAll<T>(selector)];

/** The elements tell of an experiment, which has no playground. A caption has no view until its grid is drawn. */
function isWorking(page: Playground): boolean {
  return (
    all(".loading, progress, .chart.stale, .pane.stale, .empty, p.caption:not([data-view])").length > 0 ||
    page.sweep.state.value === "running" ||
    page.race.frames.value.some(({ busy }) => busy) ||
    page.studies().some(({ runs, detailing }) => runs.state.value !== "done" || detailing.value)
  );
}

/** Waits until nothing has been at work for a while, since one result starts the next. Throws what the embed refuses. */
async function finished(page: Playground): Promise<void> {
  for (let quiet = 0; quiet < 4; quiet = isWorking(page) ? 0 : quiet + 1) {
    await pause(100);
    const problem = all("[role=alert]")[0]?.textContent;
    if (problem) throw new Error(problem);
    const states = [page.sweep, ...page.studies().map(({ runs }) => runs)].map(({ state }) => state.value);
    if (states.includes("stopped")) throw new Error("The runs were stopped.");
    // Long runs wait to be asked for, and to ask for the picture is to ask for them.
    if (states.includes("asking")) page.resume();
  }
}

/** The panels that are in sight. */
function sheets(): Sheet[] {
  const width = innerWidth - 40;
  // A letter of a title is about 8 px wide.
  const lines = (text?: string | null): string[] =>
    text?.match(new RegExp(`\\S.{0,${Math.floor(width / 8)}}(?!\\S)|\\S+`, "g")) ?? [];
  // This has the grid put its cells in the page as SVG.
  dispatchEvent(new Event("beforeprint"));
  return all<SVGSVGElement>(".panel.grid, .card [data-chart]").map((panel) =>
    panel.dataset.chart
      ? chartSheet(panel, lines(panel.getAttribute("aria-label")), { width, height: 360, em: 13 })
      : compose(lines(all("p.caption > span")[0]?.textContent), gridParts(panel, all("svg.cells")[0]), []),
  );
}

async function picture(page: Playground): Promise<Blob> {
  // Paper is light. The frame's color-scheme says so, but not every browser passes that on to what is inside.
  (dark as Signal<boolean>).value = false;
  for (const rule of styleRules())
    if (rule instanceof CSSMediaRule && rule.media.mediaText.includes("dark")) rule.media.mediaText = "not all";
  await finished(page);
  const drawn = sheets();
  // The frame is too small for two panels, so the others are behind tabs.
  for (const tab of all<HTMLElement>(".slot > .tabs > button").slice(1)) {
    tab.click();
    await finished(page);
    drawn.push(...sheets());
  }
  if (drawn.length === 0) throw new Error("These panels have nothing to draw.");
  const rows: Part[] = [];
  const column = Math.max(...drawn.map(({ width }) => width));
  // Three rows would not fit a page.
  const abreast = drawn.length > 4 ? 3 : 2;
  while (drawn.length > 0) {
    const some = drawn.splice(0, abreast);
    const row = element("g", {});
    for (const [i, { root }] of some.entries()) row.appendChild(root).setAttribute("x", `${i * column}`);
    rows.push([row, some.length * column, Math.max(...some.map(({ height }) => height))]);
  }
  return pngOf(compose([], rows, []));
}

/** A message, unlike a call, also reaches the parent when the page is opened from a disk. */
export function sendPicture(page: Playground): void {
  const send = (answer: object): void => parent.postMessage({ mixwell: "picture", ...answer }, "*");
  picture(page).then(
    (file) => send({ file }),
    (error) => send({ problem: error.message }),
  );
}
