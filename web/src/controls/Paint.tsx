import type { ComponentChildren, JSX } from "preact";
import { paintOf } from "../state/work";
import { Tabs } from "../ui/Choice";
import { actionLabel, plural } from "../ui/format";
import { usePage, useShown } from "../ui/hooks";
import { useWanted } from "../ui/Setting";

/** The children stand beside its button. */
export function Paint({ children }: { children?: ComponentChildren }): JSX.Element | null {
  const page = usePage();
  const { board, learns } = useShown().analysis;
  const { wedges, arrows } = board;
  const painted = Object.keys(paintOf(useWanted().explore, page.rules) ?? {}).length;
  const tool = page.kit.value.tool;
  const brushes = [undefined, ...wedges.slice(0, 8), ""];
  const labelOf = (action?: string): string =>
    action === undefined ? "Drag" : action === "" ? "Erase" : actionLabel(action);
  const take = (index: string): void => {
    page.arrange({ tool: { kind: "paint", action: brushes[Number(index)] } });
  };
  const toggle = (): void => {
    page.arrange({ tool: { kind: tool.kind === "paint" ? "inspect" : "paint" } });
    if (tool.kind !== "paint") page.look({ view: "policy" });
  };
  if (learns) return children ? <div class="row">{children}</div> : null;
  return (
    <div class="stack spans">
      <div class="row">
        <button
          type="button"
          title="Push the policy cell by cell"
          aria-pressed={tool.kind === "paint"}
          onClick={toggle}
        >
          Paint
        </button>
        {children}
        {painted > 0 && (
          <button
            type="button"
            onClick={() =>
              page.edits.change("kind", ({ explore }) => ({ explore: { ...explore, overrides: undefined } }))
            }
          >
            Clear {plural(painted, "painted cell")}
          </button>
        )}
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
                ? `${arrows ? "Drag the way that the walker should go, or tap" : "Tap"} an action. Each stroke doubles its weight.`
                : "Drag over cells. Each stroke doubles that action's weight."}
          </p>
        </>
      )}
    </div>
  );
}
