import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { TextDialog } from "../dialogs/TextDialog";
import { Tabs } from "../ui/Choice";
import { Field } from "../ui/Field";
import { Fold } from "../ui/Fold";
import { compact, plural, rounded } from "../ui/format";
import { usePage, useShown } from "../ui/hooks";
import { linear, type Range } from "../ui/range";
import { Setting, useRefusal, useWanted } from "../ui/Setting";
import { Explained, Term } from "../ui/Term";

const TOOLS = ["Inspect", "Wall", "Floor", "Start", "Prize", "Pit", "Cliff", "Ice"].map(
  (name) => [name.toLowerCase(), name] as const,
);

const FAMILY_SLIDER_END = 30;

/** Even in the log of the horizon, 1/(1−γ). */
const HORIZON: Range = {
  steps: 80,
  valueAt: (place) => Number((1 - rounded(10 ** (-4 * place), place < 0.25 ? 2 : 1)).toFixed(4)),
  placeOf: (gamma) => -Math.log10(1 - gamma) / 4,
};

export function Gamma(): JSX.Element {
  return (
    <Setting
      name="Discount γ"
      label={<Term of="gamma">Discount γ</Term>}
      value={useWanted().gamma}
      range={HORIZON}
      set={(gamma) => ({ gamma })}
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

export function Drawing(): JSX.Element | null {
  const page = usePage();
  const { board } = useShown().analysis;
  const { tool, brushes } = page.kit.value;
  const brush = tool.kind === "draw" ? tool.brush : tool.kind;
  const value = brushes[brush];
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
          name={brush === "ice" ? "Slip of new ice" : `Reward of a new ${brush}`}
          value={value}
          onChange={(next) => page.arrange({ brushes: { ...brushes, [brush]: next } })}
        />
      )}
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
      {world.family && (
        <Setting
          name="Shuffle"
          label={<Term of="shuffle">Shuffle</Term>}
          whole
          value={world.shuffle ?? 0}
          range={linear(0, 20, 20)}
          set={(shuffle, now) => ({ world: { ...now.world, shuffle } })}
        />
      )}
      <Gamma />
      {world.map && (
        <>
          <StepReward />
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
