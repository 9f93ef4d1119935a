import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Scenario } from "protocol";
import { TextDialog } from "../dialogs/TextDialog";
import { Check, Select, Tabs } from "../ui/Choice";
import { Field } from "../ui/Field";
import { Fold } from "../ui/Fold";
import { actionLabel, compact, plural, rounded } from "../ui/format";
import { usePage, useShown } from "../ui/hooks";
import { linear, type Range } from "../ui/range";
import { Refused, Setting, useRefusal, useWanted } from "../ui/Setting";
import { Explained, Term } from "../ui/Term";

const TOOLS = ["Inspect", "Wall", "Floor", "Start", "Prize", "Pit", "Cliff", "Ice", "Wind", "Exit", "Teleport"].map(
  (name) => [name.toLowerCase(), name] as const,
);

const FAMILY_SLIDER_END = 30;

const HORIZON_STEPS = 80;

/** Even in the log of the horizon, 1/(1−γ), up to 0.9999. One more step is γ = 1. */
const HORIZON: Range = {
  steps: HORIZON_STEPS + 1,
  valueAt(place) {
    const decades = (4 * Math.round(place * (HORIZON_STEPS + 1))) / HORIZON_STEPS;
    return decades > 4 ? 1 : Number((1 - rounded(10 ** -decades, decades < 1 ? 2 : 1)).toFixed(4));
  },
  placeOf: (gamma) => Math.min(1, (-Math.log10(1 - gamma) / 4) * (HORIZON_STEPS / (HORIZON_STEPS + 1))),
};

export function Gamma(): JSX.Element {
  return (
    <Setting
      name="Discount γ"
      label={<Term of="gamma">Discount γ</Term>}
      value={useWanted().gamma}
      range={HORIZON}
      set={(gamma) => (gamma === 1 ? { gamma, alpha: 0 } : { gamma })}
    />
  );
}

export function Slip(): JSX.Element | null {
  const { world } = useWanted();
  if (!world.map) return null;
  return (
    <Setting
      name="Slip"
      label={<Term of="slip">Slip</Term>}
      value={world.slip}
      range={linear(0, 1)}
      set={(slip, now) => ({ world: { ...now.world, slip } })}
    />
  );
}

export function StepReward(): JSX.Element | null {
  const { world } = useWanted();
  if (!world.map) return null;
  return (
    <Setting
      name="Reward of a plain step"
      value={world.stepReward}
      set={(stepReward, now) => ({ world: { ...now.world, stepReward } })}
    />
  );
}

export function BumpReward(): JSX.Element | null {
  const { world } = useWanted();
  if (!world.map) return null;
  const set = (bumpReward: number | undefined, now: Scenario): Partial<Scenario> => ({
    world: { ...now.world, bumpReward },
  });
  return (
    <Setting
      name="Reward of a bump"
      label={<Term of="bumpReward">Reward of a bump</Term>}
      value={world.bumpReward}
      set={set}
      unset={{ means: "same", set: (now) => set(undefined, now) }}
    />
  );
}

const BRUSH_VALUES: Record<string, string> = { ice: "Slip of new ice", wind: "Strength of new wind" };

export function Drawing(): JSX.Element | null {
  const page = usePage();
  const { board } = useShown().analysis;
  const { tool, brushes, windWay = "up" } = page.kit.value;
  const brush = tool.kind === "draw" ? tool.brush : tool.kind;
  const value = brushes[brush] ?? page.rules.brushes[brush];
  if (!board.isMap) return null;
  return (
    <div class="stack spans tools">
      <Tabs
        name="Tool"
        options={TOOLS}
        value={brush}
        onChange={(next) => page.arrange({ tool: next === "inspect" ? { kind: next } : { kind: "draw", brush: next } })}
      />
      {value !== undefined && (
        <Field
          key={brush}
          name={BRUSH_VALUES[brush] ?? `Reward of a new ${brush}`}
          value={value}
          onChange={(next) => page.arrange({ brushes: { ...brushes, [brush]: next } })}
        />
      )}
      {brush === "wind" && (
        <Select
          name="Way of new wind"
          options={board.actions.map((way) => [way, `blows ${actionLabel(way)}`] as const)}
          value={windWay}
          onChange={(way) => page.arrange({ windWay: way })}
        />
      )}
      {brush === "teleport" && <p class="hint">Drag from its cell to the cell that it leads to.</p>}
    </div>
  );
}

function Size({ of }: { of: "rows" | "cols" }): JSX.Element {
  const { tools, rules } = usePage();
  return (
    <Field
      name={of === "rows" ? "Rows" : "Columns"}
      whole
      patient
      least={1}
      most={rules.maxSide}
      value={useShown().analysis.board[of]}
      problem={useRefusal(of)}
      onChange={(size) => tools.resize(of, size)}
    />
  );
}

export function FamilySize(): JSX.Element | null {
  const { world } = useWanted();
  const family = usePage().rules.families.find(({ name }) => name === world.family);
  if (!family) return null;
  return (
    <Setting
      name="Size"
      label={<Explained meaning={family.about}>Size</Explained>}
      whole
      value={world.size}
      range={linear(family.least, FAMILY_SLIDER_END, FAMILY_SLIDER_END - family.least)}
      set={(size, now) => ({ world: { ...now.world, size } })}
    />
  );
}

/** Which member of its family the world is, and whether each run has another. */
function Member(): JSX.Element | null {
  const { edits, rules } = usePage();
  const { world } = useWanted();
  const family = rules.families.find(({ name }) => name === world.family);
  if (!family) return null;
  const [key, name] = family.drawn ? (["draw", "Draw"] as const) : (["shuffle", "Shuffle"] as const);
  const redraw = (on: boolean): void =>
    edits.change("redraw", (now) => ({ world: { ...now.world, redraw: on || undefined } }));
  return (
    <>
      <Setting
        name={name}
        label={<Term of={key}>{name}</Term>}
        whole
        value={world[key] ?? 0}
        range={linear(0, 20, 20)}
        set={(value, now) => ({
          world: { ...now.world, [key]: value, redraw: family.drawn || value > 0 ? now.world.redraw : undefined },
        })}
      />
      {(family.drawn || Boolean(world.shuffle)) && (
        <Check label="A new world for each run" checked={world.redraw ?? false} onChange={redraw} />
      )}
      <Refused control="redraw" />
    </>
  );
}

export function WorldPanel(): JSX.Element {
  const { states, pairs, board } = useShown().analysis;
  const { world, gamma } = useWanted();
  const [editing, setEditing] = useState(false);
  const size = world.map
    ? `${board.rows} × ${board.cols}, slip ${compact(world.slip ?? 0)}`
    : (world.size ? `Size ${world.size}, ` : "") + plural(states, "state");
  return (
    <Fold id="world" name="World" class="controls" summary={`${size}, γ = ${gamma}`}>
      <Drawing />
      <Slip />
      <FamilySize />
      <Member />
      <Gamma />
      {world.map && (
        <>
          <StepReward />
          <BumpReward />
          <div class="pair">
            <Size of="rows" />
            <Size of="cols" />
          </div>
        </>
      )}
      <div class="row apart">
        <span class="hint">
          {plural(states, "state")}, <Term of="pair">{plural(pairs, "pair")}</Term>
        </span>
        <button type="button" class="small" onClick={() => setEditing(true)}>
          Edit as text…
        </button>
      </div>
      {editing && <TextDialog onClose={() => setEditing(false)} />}
    </Fold>
  );
}
