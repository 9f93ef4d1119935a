// The action of each wedge, written at its rim, where no direction tells it and there is room.
import type { JSX } from "preact";
import { textWidth } from "../chart/text";
import { cellLookOf, SOLID } from "../diagram/looks";
import { wedgeAngle } from "./board";
import { Pill } from "./Pill";
import { onScreen, type PaneProps, placed } from "./pane";
import { shorten } from "./shorten";

/** If any name is too wide, all lose the words that they share: "arm 7" becomes "7". */
function fitted(names: string[], fits: (text: string) => boolean): string[] {
  if (names.every(fits)) return names;
  const short = (name: string): string => shorten(name, names, (text) => fits(text) && !/\w \w/.test(text));
  return names.map((name) => short(name).replace(/^… /, ""));
}

export function WedgeNames(props: PaneProps): JSX.Element | null {
  const { board, camera, size, frame } = props;
  const [count, side, font] = [board.wedges.length, camera.cell, 0.85 * size.em];
  if (!frame || board.arrows || count === 1 || side < Math.max(7, 0.6 * count) * size.em) return null;
  const width = Math.min(0.4, 2.3 / count) * side;
  const pills = fitted(board.wedges, (text) => textWidth(text, font) <= width).map((text, wedge) => {
    const [dx, dy] = [Math.sin(wedgeAngle(count, wedge)), -Math.cos(wedgeAngle(count, wedge))];
    const reach = (side / 2 - font) / Math.max(Math.abs(dx), Math.abs(dy));
    const farthestX = (side - textWidth(text, size.em)) / 2 - 2;
    const x = Math.max(-farthestX, Math.min(farthestX, reach * dx));
    return text && <Pill key={wedge} text={text} size={font} x={x} y={reach * dy} />;
  });
  const cells = [...(board.names?.keys() ?? [])];
  return (
    <>
      {cells
        .filter((cell) => onScreen(props, cell) && cellLookOf(frame.picture, cell).kind > SOLID)
        .map((cell) => (
          <g key={cell} transform={placed(props, cell)}>
            {pills}
          </g>
        ))}
    </>
  );
}
