const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;

export function textWidth(text: string, em: number): number {
  ruler.font = `600 ${em}px Inter, system-ui, sans-serif`;
  return ruler.measureText(text).width;
}
