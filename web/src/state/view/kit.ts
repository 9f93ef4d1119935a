// How a person has set out a figure: what is in hand and what is open. It outlives a reload, but is no part of a
// link or of undo.
import type { Opened, Scenario } from "protocol";

export type Tool =
  | { kind: "inspect" }
  | { kind: "draw"; brush: string }
  /** An action's name; "" erases; undefined follows the drag. */
  | { kind: "paint"; action?: string };

export type Speed = "slow" | "medium" | "fast";
export type DeskTab = "cell" | "story" | "bounds" | "compare";

/** What was typed in "Edit as text" and not applied. */
export interface Unapplied {
  part: "map" | "scenario";
  text: string;
  /** The scenario that was on show when the typing began. Only what differs from it is applied. */
  base?: Scenario;
  /** The edited scenario that the map belongs to, if the whole of it was edited too. */
  rest?: Scenario;
}

export interface Kit {
  tool: Tool;
  /** The reward of each brush, or its slip or strength. */
  brushes: Record<string, number>;
  /** The action in whose direction new wind blows. */
  windWay?: string;
  speed: Speed;
  /** The action in whose direction the last arrow key pointed, which Enter paints with the Drag brush. */
  heading?: string;
  /** The details under the grid are closed while there is none. */
  tab?: DeskTab;
  asTable?: boolean;
  /** The panels that have been folded or opened by hand. */
  folded?: Record<string, boolean>;
  /** What stands beside the grid in a lecture, by the names of a link's `show` and `controls`. */
  lecture?: { card?: string; controls?: string[] };
  unapplied?: Unapplied;
}

/** The details that a link opens on. */
export function tabOf({ pins = [], view: { view, cell, step, drive } }: Opened): DeskTab | undefined {
  if (pins.length > 0) return "compare";
  if (cell && view !== "mixing") return "cell";
  return step !== undefined || drive ? "story" : undefined;
}
