const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;

/** A line of Inter, and the drop from its top to its baseline, in ems. */
export const LINE = 1.25;
export const ASCENT = 0.98;

export function textWidth(text: string, em: number, weight = 600): number {
  ruler.font = `${weight} ${em}px Inter, system-ui, sans-serif`;
  return ruler.measureText(text).width;
}

export const plainWidth = (text: string, em: number): number => textWidth(text, em, 400);

/** Breaks plain text between words, into lines that fit a width. */
export function wrap(text: string, em: number, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ").filter(Boolean)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && plainWidth(longer, em) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}
