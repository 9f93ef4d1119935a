// Drawing on the world and painting the policy. The engine makes each change; this collects the strokes.
import type { ReadonlySignal } from "@preact/signals";
import type { EditParams, Scenario, Touch } from "protocol";
import type { Engine } from "../../engine/engine";
import { sourceOf, withPartsOf } from "../../engine/source";
import type { Kit } from "../view/kit";
import { explorersOf, withExplorer, withSpec, withSpecs } from "../work/explorers";
import { withNothingLost } from "../work/spares";
import { type Work, withScenario } from "../work/work";
import type { Edits, How } from "./edits";
import type { Gesture } from "./gesture";
import { finishTyping } from "./typing";

type Edit = Omit<EditParams, "source">;

export class Tools {
  private stroke?: { gesture: Gesture; touches: Touch[] };

  constructor(
    private readonly engine: Engine,
    private readonly edits: Edits,
    private readonly kit: ReadonlySignal<Kit>,
  ) {}

  begin(): void {
    finishTyping(); // which may be the brush's value
    this.stroke = { gesture: { dragged: true }, touches: [] };
  }

  /** Heading is the action in whose direction the pointer goes. */
  touch(cell: number, heading: string | undefined): void {
    const { tool, brushes, windWay } = this.kit.peek();
    if (!this.stroke || tool.kind === "inspect") return;
    const action = tool.kind === "paint" ? (tool.action ?? heading) : "";
    if (action === undefined) return;
    const { gesture, touches } = this.stroke;
    touches.push({ cell, action });
    const values = { ...this.edits.rules.brushes, ...brushes }; // a tab that an earlier release saved has fewer
    const brush = tool.kind === "draw" ? { tool: tool.brush, value: values[tool.brush] ?? 0, way: windWay } : undefined;
    this.apply({ control: tool.kind, gesture }, () => ({ brush, stroke: touches }));
  }

  resize(side: "rows" | "cols", length: number): void {
    this.apply({ control: side }, ({ world: { map = [] } }) => ({
      size: side === "rows" ? [length, [...(map[0] ?? "")].length] : [map.length, length],
    }));
  }

  loadBestExplorer(): void {
    this.apply({ control: "best" }, () => ({ best: true }));
  }

  /** The engine changes the whole scenario for a new world, and otherwise the selected explorer's alone. */
  private apply(how: How, edit: (scenario: Scenario) => Edit): void {
    const { rules } = this.edits;
    const colour = this.edits.shown.peek()?.colour;
    void this.edits.ask(how, async (given, signal) => {
      const work = given as Work;
      const change = edit(work.scenario);
      const ask = async (scenario: Scenario): Promise<Scenario> =>
        (await this.engine.call("edit", { ...change, source: sourceOf(scenario) }, { signal })).value;
      if (change.brush || change.size)
        return withScenario(work, withPartsOf(work.scenario, await ask(work.scenario)), rules);
      const explorer = explorersOf(work).find((other) => other.colour === colour);
      if (!explorer) return work;
      const { explore } = await ask(withSpecs(work.scenario, [explorer.spec]));
      const changed = withExplorer(work, explorer.colour, () => withSpec(explorer, explore, rules));
      return change.best ? withNothingLost(work, changed, rules) : changed;
    });
  }
}
