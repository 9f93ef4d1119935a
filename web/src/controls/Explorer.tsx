import type { JSX } from "preact";
import type { ExploreSpec, Scenario } from "protocol";
import { STARTERS } from "../editor/starters";
import { isPinned, paintOf, shelfOf, withKind, withPin } from "../state/work";
import { Tabs } from "../ui/Choice";
import { actionLabel, figure, plural } from "../ui/format";
import { usePage, useShown, useWantedWork } from "../ui/hooks";
import { Notes, Panel } from "../ui/Panel";
import { linear, logarithmic } from "../ui/range";
import { Refused, Setting, useWanted } from "../ui/Setting";
import { PMin, Term } from "../ui/Term";
import { Code } from "./Code";

const KINDS = [
  ["weights", "Bias"],
  ["epsilon-greedy", "ε-greedy"],
  ["softmax", "Softmax"],
  ["script", "Code"],
] as const;

export const exploring = (scenario: Scenario, change: Partial<ExploreSpec>): Partial<Scenario> => ({
  explore: { ...scenario.explore, ...change },
});

export function Weights(): JSX.Element {
  const { rules } = usePage();
  const actions = useShown().analysis.board.wedges;
  const weightsOf = ({ weights }: ExploreSpec): Record<string, number> =>
    Object.fromEntries(
      actions.map((name) => [name, !weights ? 1 : Object.hasOwn(weights, name) ? (weights[name] ?? 0) : 0]),
    );
  const weights = weightsOf(useWanted().explore);
  return (
    <>
      {actions.map((action) => (
        <Setting
          key={action}
          name={`Weight of ${action}`}
          label={actionLabel(action)}
          narrow
          value={weights[action]}
          range={logarithmic(0.1, 10, 80, true)}
          set={(weight, { explore }) => ({
            explore: {
              kind: "weights",
              weights: { ...weightsOf(explore), [action]: weight },
              overrides: paintOf(explore, rules),
            },
          })}
        />
      ))}
    </>
  );
}

export function Epsilon(): JSX.Element {
  const { rules } = usePage();
  return (
    <Setting
      name="Randomness ε"
      label={<Term of="epsilon">Random ε</Term>}
      value={useWanted().explore.epsilon ?? 1}
      range={linear(0, 1)}
      set={(epsilon, { explore }) => ({
        explore: { kind: "epsilon-greedy", epsilon, overrides: paintOf(explore, rules) },
      })}
    />
  );
}

function Temperature(): JSX.Element {
  const scale = 10 ** Math.round(Math.log10(Math.abs(useShown().analysis.optimal) || 1));
  return (
    <Setting
      name="Temperature"
      label={<Term of="temperature">Temperature</Term>}
      value={useWanted().explore.temperature}
      range={logarithmic(0.001 * scale, 10 * scale)}
      set={(temperature, scenario) => exploring(scenario, { temperature })}
    />
  );
}

const FRESH: Record<string, ExploreSpec> = {
  weights: { kind: "uniform" },
  "epsilon-greedy": { kind: "epsilon-greedy", epsilon: 0.5 },
  softmax: { kind: "softmax", temperature: 0.1 },
  script: { kind: "script", source: STARTERS.Uniform },
};

/** The kind of explorer, and that kind's settings. */
export function Kind(): JSX.Element {
  const { edits, rules } = usePage();
  const { explore } = useWanted();
  const kind = explore.label === rules.bestLabel ? undefined : shelfOf(explore);
  const choose = (next: string): void =>
    void edits.act({ control: "kind" }, (work) => withKind(work, FRESH[next] as ExploreSpec, rules));
  return (
    <>
      <Tabs name="Kind of explorer" options={KINDS} value={kind} onChange={(next) => next !== kind && choose(next)} />
      <Refused control="kind" />
      {!kind && <p class="hint">Best explorer has set each state's chances. Choose a kind above to leave it.</p>}
      {kind === "weights" && <Weights />}
      {kind === "epsilon-greedy" && <Epsilon />}
      {kind === "softmax" && <Temperature />}
      {kind === "script" && <Code />}
    </>
  );
}

export function Paint(): JSX.Element {
  const page = usePage();
  const { wedges, arrows } = useShown().analysis.board;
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
  return (
    <div class="stack spans">
      <div class="row">
        <button type="button" aria-pressed={tool.kind === "paint"} onClick={toggle}>
          Paint
        </button>
        {painted === 0 && <span class="hint">push the policy cell by cell</span>}
        {painted > 0 && (
          <button
            type="button"
            onClick={() => page.edits.change("kind", (now) => exploring(now, { overrides: undefined }))}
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

function Best(): JSX.Element | null {
  const page = usePage();
  const details = page.study.details.value;
  if (details?.best === undefined) return null;
  const look = page.study.fresh ? "hint" : "hint stale";
  if (details.best === 0) return <p class={look}>No policy keeps returning to every pair of this world.</p>;
  return (
    <p class={look}>
      <Term of="best">
        Best possible <PMin />
      </Term>{" "}
      <b data-figure="best">{figure(details.best, 2)}</b>
    </p>
  );
}

export function ExplorerPanel(): JSX.Element {
  const page = usePage();
  const { analysis } = useShown();
  const work = useWantedWork();
  const full = work.pins.length === page.rules.pinNames.length;
  const pin = (): void => {
    void page.edits.act({ control: "page" }, (now) => withPin(now, page.rules));
    page.arrange({ tab: "compare" });
  };
  return (
    <Panel
      name="Exploration policy"
      class="controls"
      title={<Term of="explorer">Exploration policy π</Term>}
      aside="it never learns"
    >
      <Kind />
      <Notes notes={analysis.notes.explorer} />
      <Paint />
      <div class="row">
        <button
          type="button"
          disabled={full || isPinned(work)}
          title={full ? "Remove one of the pins first" : undefined}
          onClick={pin}
        >
          Pin to compare
        </button>
        <button type="button" onClick={() => page.tools.loadBestExplorer()}>
          Best explorer
        </button>
      </div>
      <Best />
      <Refused control="best" />
    </Panel>
  );
}
