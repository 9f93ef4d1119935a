// Text on a backing, at a size that fits its cell.
import type { JSX } from "preact";
import { textWidth } from "../chart/text";

/** A cell's side, and the smallest text that may be written in it. In a lecture, what can't be large is left out. */
export interface Room {
  side: number;
  least: number;
}

export function fontToFit(text: string, width: number, wanted: number, least: number): number | undefined {
  const size = Math.min(Math.max(wanted, least), (10 * width) / textWidth(text, 10));
  return size >= least ? size : undefined;
}

interface PillProps {
  text: string;
  /** With none, there is no room for it. */
  size: number | undefined;
  x?: number;
  y?: number;
  kind?: string;
}

export const pillFont = (text: string, { side, least }: Room, width: number): number | undefined =>
  fontToFit(text, width, Math.min(20, Math.max(9, least, 0.12 * side + 4.5)), least);

export function Pill({ text, size, x = 0, y = 0, kind = "" }: PillProps): JSX.Element | null {
  if (!size) return null;
  const width = textWidth(text, size) + 0.2 * size;
  return (
    <g class={`pill ${kind}`} transform={`translate(${x},${y})`}>
      <rect x={-width / 2} y={-0.55 * size} width={width} height={1.1 * size} rx={0.3 * size} />
      <text font-size={size}>{text}</text>
    </g>
  );
}
