// The grid or the diagram as a picture that can be saved.
import { selectedLook } from "../cards/series";
import { compose, element, type Part, type Sheet, styledCopy } from "../chart/svg";
import type { Playground } from "../state/playground";
import type { Drawn } from "../state/results/frames";

/** Pictures that stand side by side have titles of their own. A single one says whose it is, if there is a race. */
function titleOf(page: Playground, frame: Drawn): string {
  const parts =
    page.race.frames.value.length > 1
      ? [frame.sharedCaption || frame.caption]
      : new Set([selectedLook(page)?.label, frame.learner, frame.caption]);
  return [frame.of.scenario.title, ...parts].filter(Boolean).join(". ");
}

/** All that is on screen: every picture of a race, with its labels, the agent and the legend. */
export function gridParts(panel: Element | null, cells?: Element | null): Part[] {
  const charts = [...(panel?.querySelectorAll<SVGSVGElement>(".profiles svg") ?? [])];
  const diagram = panel?.querySelector<SVGSVGElement>("svg.diagram");
  const overlay = diagram ?? panel?.querySelector<SVGSVGElement>("svg.overlay");
  const legend = panel?.querySelector<SVGSVGElement>(".legend svg");
  if (charts.length > 0) return charts.map((chart) => [styledCopy(chart), chart.clientWidth, chart.clientHeight + 8]);
  if (!(diagram || cells) || !overlay || !legend)
    throw new Error("The grid is not being drawn, so there is no picture to export.");
  const grid = element("g", {});
  if (cells && !diagram) grid.append(cells.cloneNode(true));
  grid.append(styledCopy(overlay));
  return [
    [grid, overlay.clientWidth, overlay.clientHeight + 8],
    [styledCopy(legend), legend.clientWidth, legend.clientHeight],
  ];
}

export function gridSheet(page: Playground, panel: Element | null): Sheet {
  const frame = page.frames.drawn.peek();
  if (!frame || frame.of !== page.edits.shown.peek() || page.edits.pending || panel?.querySelector(".pane.stale"))
    throw new Error("The grid is still that of earlier settings. Export again once it is no longer dimmed.");
  return compose([titleOf(page, frame)], gridParts(panel, page.cells.current?.()), []);
}
