// Reads colours and marks from a frame's picture. The bytes are those of package picture.

const [TEXEL, HEADER] = [4, 3];
export const [EMPTY, SOLID, CROSSED] = [0, 1, 3];
const [HATCHED, ARROW, DOT, WRONG, DARK_INK] = [1, 2, 4, 8, 16];

export interface Look {
  colour: string;
  /** Text that can be read on the colour. */
  ink: string;
  pruned: boolean;
  /** How the legend marks an action that the view singles out. */
  mark?: "arrow" | "dot" | "wrong";
  /** Its mark points the way that the action goes. */
  points?: boolean;
}

const BLANK: Look = { colour: "var(--panel)", ink: "var(--text)", pruned: false };

const texelOf = (picture: Bytes, cell: number): number => TEXEL * (HEADER + cell * (1 + (picture[TEXEL] ?? 0)));

export function lookOf(picture: Bytes | undefined, cell: number, wedge: number): Look {
  if (!picture) return BLANK;
  const at = texelOf(picture, cell) + TEXEL * (1 + wedge);
  const [channels, flags] = [[...picture.subarray(at, at + 3)], picture[at + 3] ?? 0];
  return {
    colour: `rgb(${channels.join(", ")})`,
    ink: flags & DARK_INK ? "#000" : "#fff",
    pruned: Boolean(flags & HATCHED),
    mark: flags & WRONG ? "wrong" : flags & ARROW ? "arrow" : flags & DOT ? "dot" : undefined,
    points: Boolean(flags & ARROW),
  };
}

/** A cell's own kind and colour. */
export function cellLookOf(picture: Bytes, cell: number): { kind: number; colour: string } {
  const at = texelOf(picture, cell);
  return { kind: picture[at + 3] ?? EMPTY, colour: `rgb(${picture.subarray(at, at + 3).join(", ")})` };
}

export const isDeadEnd = (picture: Bytes | undefined, cell: number): boolean =>
  picture?.[texelOf(picture, cell) + 3] === CROSSED;
