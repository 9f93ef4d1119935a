import type { ComponentChildren, JSX } from "preact";
import { withExplorer, withSpec } from "../state/work/explorers";
import { paintOf } from "../state/work/kinds";
import { type Paint as Cells, paintFits, withNothingLost } from "../state/work/spares";
import { Tabs } from "../ui/Choice";
import { actionLabel, plural } from "../ui/format";
import { usePage, useWantedWork } from "../ui/hooks";
import { useSubject } from "./subject";

/** The children stand beside its button. */
export function Paint({ children }: { children?: ComponentChildren }): JSX.Element | null {
  const page = usePage();
  const { edits, rules } = page;
  const { spec, colour, shown } = useSubject();
  const { board, learns } = shown.analysis;
  const { actions, arrows } = board;
  const cells = (paint: Cells): string => plural(Object.keys(paint).length, "painted cell");
  const painted = paintOf(spec, rules) ?? {};
  const spares = useWantedWork().spares.flatMap(({ overrides }) =>
    overrides && paintFits(overrides, board) ? [overrides] : [],
  );
  /** Paint that is cleared is gone, but paint that gives way to a spare becomes one. */
  const repaint = (overrides?: Cells): void =>
    void edits.act({ control: "kind" }, (work) => {
      const changed = withExplorer(work, colour, (old) => withSpec(old, { ...old.spec, overrides }, rules));
      return overrides ? withNothingLost(work, changed, rules) : changed;
    });
  const tool = page.kit.value.tool;
  const brushes = [undefined, ...actions.slice(0, 8), ""];
  const labelOf = (action?: string): string =>
    action === undefined ? "Drag" : action === "" ? "Erase" : actionLabel(action);
  const take = (index: string): void => {
    page.arrange({ tool: { kind: "paint", action: brushes[Number(index)] } });
  };
  const toggle = (): void => {
    page.follow(colour);
    page.arrange({ tool: { kind: tool.kind === "paint" ? "inspect" : "paint" } });
    if (tool.kind !== "paint") page.look({ view: "policy" });
  };
  if (learns) return children ? <div class="row">{children}</div> : null;
  return (
    <div class="stack spans">
      <div class="row">
        <button
          type="button"
          title="Change the action weights cell by cell"
          aria-pressed={tool.kind === "paint"}
          onClick={toggle}
        >
          Paint
        </button>
        {children}
        {Object.keys(painted).length > 0 && (
          <button type="button" onClick={() => repaint()}>
            Clear {cells(painted)}
          </button>
        )}
        {spec.label !== rules.bestLabel &&
          spares.map((spare, i) => (
            <button key={i} type="button" title="You painted these before" onClick={() => repaint(spare)}>
              Bring back {cells(spare)}
            </button>
          ))}
      </div>
      {tool.kind === "paint" && (
        <>
          <Tabs
            name="Brush"
            options={brushes.map((action, i) => [String(i), labelOf(action)] as const)}
            value={String(brushes.indexOf(tool.action))}
            onChange={take}
          />
          <p class="hint">
            {tool.action === ""
              ? "Drag over cells to give them back to the policy above."
              : tool.action === undefined
                ? `${arrows ? "Drag the way that the agent should go, or tap" : "Tap"} an action. Each stroke doubles its weight.`
                : "Drag over cells. Each stroke doubles that action's weight."}
          </p>
        </>
      )}
    </div>
  );
}
