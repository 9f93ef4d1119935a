// How the panels of an embed share its room. Those that don't fit become tabs, so nothing has to scroll.

const WIDE = 600;
const CARD = { width: 300, height: 235, tall: 330 };
const GRID_HEIGHT = 400;
/** On a phone the grid is lower, so that it and the strip of controls fit one screen. */
const NARROW_GRID_HEIGHT = 360;
/** In a race the grids stand above one another there, and need this much more if their values are to be written. */
const RIVALS_GRIDS_HEIGHT = 130;
/** The ranking of a race, which would otherwise take its room from the chart of online performance. */
const RANKING = { head: 50, row: 22 };

export interface Arrangement {
  direction: "row" | "column";
  /** Each slot shows one of its panels at a time. */
  slots: string[][];
  /** The slots after the first are stacked beside it. */
  beside: boolean;
}

/** The height at which the panels show best. It depends on the width and the number of rivals alone. */
export function idealHeight(panels: string[], width: number, rivals = 0): number {
  if (rivals > 0) {
    const grids = panels.includes("grid") && width < WIDE ? RIVALS_GRIDS_HEIGHT : 0;
    const ranking = panels.includes("earned") ? RANKING.head + (rivals + 1) * RANKING.row : 0;
    return idealHeight(panels, width) + grids + ranking;
  }
  const cards = panels.filter((panel) => panel !== "grid").length;
  const grid = panels.length - cards;
  if (width < WIDE) return grid * NARROW_GRID_HEIGHT + cards * CARD.tall;
  if (grid > 0) return Math.max(cards > 0 ? GRID_HEIGHT : 1.15 * GRID_HEIGHT, cards * (CARD.height + 45));
  return width >= cards * CARD.width ? CARD.tall : cards * CARD.tall;
}

export function arrange(panels: string[], width: number, height: number): Arrangement {
  const cards = panels.filter((panel) => panel !== "grid");
  const each = (some: string[]): string[][] => some.map((panel) => [panel]);
  if (width >= WIDE && cards.length > 0 && cards.length < panels.length) {
    return {
      direction: "row",
      beside: true,
      slots: [["grid"], ...(height >= cards.length * CARD.height ? each(cards) : [cards])],
    };
  }
  if (width >= panels.length * CARD.width) return { direction: "row", beside: false, slots: each(panels) };
  // The grid comes next to the controls, so that it is in sight while they are used.
  const stack = cards.length < panels.length ? ["grid", ...cards] : cards;
  return {
    direction: "column",
    beside: false,
    slots: height >= 0.8 * idealHeight(panels, 0) ? each(stack) : [stack],
  };
}
