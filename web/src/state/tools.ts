// Drawing on the world and painting the policy. The engine makes each change; this collects the strokes.
import type { ReadonlySignal } from "@preact/signals";
import type { EditParams, Scenario, Touch } from "protocol";
import type { Engine } from "../engine/engine";
import { sourceOf, withRowsOf } from "../engine/source";
import type { Edits, How } from "./edits";
import type { Gesture } from "./gesture";
import type { Kit } from "./kit";
import { finishTyping } from "./typing";
import { type Work, withScenario } from "./work";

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
    const { tool, brushes } = this.kit.peek();
    if (!this.stroke || tool.kind === "inspect") return;
    const action = tool.kind === "paint" ? (tool.action ?? heading) : "";
    if (action === undefined) return;
    const { gesture, touches } = this.stroke;
    touches.push({ cell, action });
    const brush = tool.kind === "draw" ? { tool: tool.brush, value: brushes[tool.brush] ?? 0 } : undefined;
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

  private apply(how: How, edit: (scenario: Scenario) => Edit): void {
    void this.edits.ask(how, async (work, signal) => {
      const { scenario } = work as Work;
      const { value } = await this.engine.call("edit", { ...edit(scenario), source: sourceOf(scenario) }, { signal });
      return withScenario(work as Work, withRowsOf(scenario, value), this.edits.rules);
    });
  }
}
