// Turns what is on screen into an SVG file that stands alone. Text goes in as text nodes, never as markup.
import { render } from "preact";
import type { Size } from "../ui/hooks";
import { type Entry, redrawings } from "./Chart";
import { textWidth } from "./text";

const NS = "http://www.w3.org/2000/svg";
const STYLES = `fill fill-opacity stroke stroke-width stroke-dasharray stroke-linecap stroke-linejoin opacity
  paint-order font-size font-weight shape-rendering`.split(/\s+/);
const MARGIN = 14;
const LINE = 20;

export function element(tag: string, attributes: Record<string, string | number>, text = ""): SVGElement {
  const made = document.createElementNS(NS, tag) as SVGElement;
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  // XML can't hold control characters.
  made.textContent = text.replace(/\p{Cc}/gu, " ").toWellFormed();
  return made;
}

/** A copy with the page's styles written into it. */
export function styledCopy(svg: SVGSVGElement): SVGElement {
  const copy = svg.cloneNode(true) as SVGElement;
  const originals = svg.querySelectorAll("*");
  for (const [i, part] of [...copy.querySelectorAll("*")].entries()) {
    const style = getComputedStyle(originals[i] as Element);
    const { transform } = (part as SVGElement).style;
    if (transform) part.setAttribute("transform", transform.replaceAll("px", ""));
    part.removeAttribute("style");
    for (const name of STYLES)
      part.setAttribute(name, style.getPropertyValue(name).replace(/url\("[^#]*(#.*)"\)/, "url($1)"));
  }
  for (const part of copy.querySelectorAll(".surface, .readout")) part.remove();
  copy.removeAttribute("data-legend");
  return copy;
}

export const themeColour = (colour: string): string =>
  colour.replace(/var\((.*)\)/, (_, name) => getComputedStyle(document.body).getPropertyValue(name));

export interface Sheet {
  svg: Blob;
  /** The same drawing, to put on another sheet. */
  root: SVGElement;
  width: number;
  height: number;
}

export type Part = [drawing: SVGElement, width: number, height: number];

/** The rules of the page's style sheets. A sandbox may not read them, and then gets none. */
export const styleRules = (): CSSRule[] =>
  [...document.styleSheets].flatMap((sheet) => {
    try {
      return [...sheet.cssRules];
    } catch {
      return [];
    }
  });

/** Stacks the lines of a title, some drawings and a legend. */
export function compose(title: string[], parts: Part[], legend: Entry[]): Sheet {
  const ink = themeColour("var(--text)");
  const inner = Math.max(
    ...title.map((line) => 1.1 * textWidth(line, 15)), // room for a viewer that ignores the font
    ...parts.map(([, width]) => width),
    ...legend.map((e) => textWidth(e.label, 12) + 44),
  );
  const children = title.map((line, i) =>
    element("text", { x: MARGIN, y: MARGIN + 12 + LINE * i, fill: ink, "font-size": 15, "font-weight": 600 }, line),
  );
  let y = MARGIN + 4 + LINE * title.length;
  for (const [drawing, , height] of parts) {
    const group = element("g", { transform: `translate(${MARGIN},${y})` });
    group.append(drawing);
    children.push(group);
    y += height;
  }
  let x = Number.POSITIVE_INFINITY;
  for (const { label, colour, dash = "none" } of legend) {
    const width = textWidth(label, 12) + 44;
    if (x + width > MARGIN + inner) [x, y] = [MARGIN, y + LINE];
    const stroke = { stroke: themeColour(colour), "stroke-width": 2, "stroke-dasharray": dash };
    children.push(element("line", { x1: x, x2: x + 24, y1: y - 4, y2: y - 4, ...stroke }));
    children.push(element("text", { x: x + 30, y, fill: ink, "font-size": 12 }, label));
    x += width;
  }
  const [width, height] = [Math.ceil(inner + 2 * MARGIN), Math.ceil(y + MARGIN)];
  const root = element("svg", {
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    "font-family": "Inter, system-ui, sans-serif",
  });
  // The page's fonts are inline. Without them the viewer uses its own.
  const fonts = styleRules()
    .map((rule) => (rule instanceof CSSFontFaceRule ? rule.cssText : ""))
    .join("");
  root.append(
    element("style", {}, fonts),
    element("rect", { width, height, fill: themeColour("var(--panel)") }),
    ...children,
  );
  return {
    svg: new Blob([new XMLSerializer().serializeToString(root)], { type: "image/svg+xml" }),
    root,
    width,
    height,
  };
}

/** Draws the chart again at the given size, however small it is on screen. */
export function chartSheet(shown: SVGSVGElement, title: string[], size: Size): Sheet {
  const box = document.body.appendChild(Object.assign(document.createElement("div"), { className: "chart" }));
  box.style.fontSize = `${size.em}px`;
  render(redrawings.get(shown.parentElement as Element)?.(size), box);
  const copy = styledCopy(box.firstElementChild as SVGSVGElement);
  render(null, box);
  box.remove();
  return compose(title, [[copy, size.width, size.height]], JSON.parse(shown.dataset.legend ?? "[]"));
}

/** The chart at a size that suits a report. */
export function chartFile(shown: SVGSVGElement, scenarioTitle?: string): Blob {
  const title = [scenarioTitle, shown.getAttribute("aria-label")].filter(Boolean).join(". ");
  return chartSheet(shown, [title], { width: 680, height: 400, em: 13 }).svg;
}
