// The choices that the page makes about a diagram: which layout to show, and where a key leads.
import type { Diagram, Drawing, Node } from "protocol";

/** Text is never smaller than this many pixels. A box with no room for that scrolls. */
const LEAST_TEXT = 7;

/** A page that can grow makes room for text of this many pixels. */
const WANTED_TEXT = 9;

export interface Fitted {
  drawing: Drawing;
  /** Pixels to a unit of the drawing. */
  scale: number;
}

/** The clearest layout whose text is about as large as the page's, or else the one with the largest text. */
export function fitted(diagram: Diagram, { width, height, em }: Record<"width" | "height" | "em", number>): Fitted {
  const all = diagram.layouts.map((drawing) => ({
    drawing,
    scale: Math.min(width / drawing.bounds.width, height / drawing.bounds.height),
  }));
  const { drawing, scale } =
    all.find((one) => one.scale * diagram.fontSize >= Math.max(10, em - 2)) ??
    all.reduce((best, one) => (one.scale > 1.05 * best.scale ? one : best));
  return { drawing, scale: Math.max(LEAST_TEXT, Math.min(1.6 * em, scale * diagram.fontSize)) / diagram.fontSize };
}

/** The least height at which a box of that width gives the wanted text, or the largest that the width allows. */
export function heightNeeded({ layouts, fontSize }: Diagram, width: number): number {
  const scale = Math.min(WANTED_TEXT / fontSize, Math.max(...layouts.map(({ bounds }) => width / bounds.width)));
  const fitting = layouts.filter(({ bounds }) => width / bounds.width >= scale);
  return Math.ceil(scale * Math.min(...fitting.map(({ bounds }) => bounds.height)));
}

/** The nearest state in a direction, where a step to the side counts double. */
export function stateTowards(drawing: Drawing, from: Node, [dx, dy]: [number, number]): Node | undefined {
  const ahead = ({ centre }: Node): number => (centre.x - from.centre.x) * dx + (centre.y - from.centre.y) * dy;
  const aside = ({ centre }: Node): number => (centre.x - from.centre.x) * dy - (centre.y - from.centre.y) * dx;
  const distance = (node: Node): number => ahead(node) + 2 * Math.abs(aside(node));
  return drawing.nodes.filter((node) => node.cell >= 0 && ahead(node) > 1).sort((a, b) => distance(a) - distance(b))[0];
}

/** The wedges of a state's actions, in order. */
export function wedgesAt(drawing: Drawing, cell: number): number[] {
  const all = drawing.arrows.filter((arrow) => arrow.from === cell).flatMap((arrow) => arrow.wedges);
  return [...new Set(all)].sort((a, b) => a - b);
}
