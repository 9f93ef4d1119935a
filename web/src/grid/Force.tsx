// The marks of the tiles that move the agent: wind, teleports and exits.
import type { JSX } from "preact";
import type { Mark } from "protocol";
import { signed } from "../ui/format";
import { fontToFit, Pill, pillFont, type Room } from "./Pill";

/** Stronger wind has this many chevrons too. */
const MOST_CHEVRONS = 3;

/** A white line under a dark one, which shows on any colour of cell. */
const Outlined = ({ d, transform, dashed }: { d: string; transform?: string; dashed?: boolean }): JSX.Element => (
  <g class="force" transform={transform}>
    <path class="halo" d={d} />
    <path class={dashed ? "dashed" : undefined} d={d} />
  </g>
);

/** A chevron that points along the x axis, with its tip at x. */
const chevron = (x: number, size: number): string => `M${x - size},${-size}l${size},${size}l${-size},${size}`;

export function Force({ mark, room, cornered }: { mark: Mark; room: Room; cornered: boolean }): JSX.Element {
  const { side, least } = room;
  const [down = 0, across = 0] = mark.by ?? [];
  const turn = `rotate(${(180 / Math.PI) * Math.atan2(down, across)})`;
  if (mark.kind === "wind") {
    const [count, size] = [Math.min(MOST_CHEVRONS, Math.max(Math.abs(down), Math.abs(across))), 0.075 * side];
    const d = Array.from({ length: count }, (_, i) => chevron((1.2 * (i - (count - 1) / 2) + 0.5) * size, size)).join(
      "",
    );
    return <Outlined d={d} transform={`translate(${0.34 * side},${-0.32 * side}) ${turn}`} />;
  }
  const text = signed(mark.reward);
  const size = pillFont(text, room, 0.9 * side) ?? fontToFit(text, 0.9 * side, least, 0);
  const [edge, far] = [0.43 * side, (Math.hypot(down, across) - 0.3) * side];
  // The arrow bows, to pass beside the values of the cells on its way.
  const arrow = `M${0.3 * side},${0.3 * side}Q${far / 2},${0.5 * side} ${far},${0.3 * side}`;
  return (
    <>
      <Outlined d={`M${-edge},${-edge}H${edge}V${edge}H${-edge}z`} dashed={mark.kind === "teleport"} />
      {mark.kind === "teleport" && (
        <>
          <Outlined d={arrow} transform={turn} dashed />
          <Outlined d={chevron(far, 0.08 * side)} transform={`${turn} translate(0,${0.3 * side})`} />
        </>
      )}
      <Pill text={text} size={size} y={cornered ? 0.34 * side : 0} kind="bonus" />
    </>
  );
}
