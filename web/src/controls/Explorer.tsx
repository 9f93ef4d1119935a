import type { JSX } from "preact";
import type { ExploreSpec, Param, Scenario } from "protocol";
import { explorerKind } from "../state/kinds";
import { isPinned, lastKind, paintOf, shelfOf, type Work, withKind, withPin } from "../state/work";
import { Select, Tabs } from "../ui/Choice";
import { actionLabel, figure, plural } from "../ui/format";
import { usePage, useShown, useWantedWork } from "../ui/hooks";
import { Notes, Panel } from "../ui/Panel";
import { logarithmic } from "../ui/range";
import { Refused, Setting, useWanted } from "../ui/Setting";
import { PMin, Term } from "../ui/Term";
import { Code } from "./Code";
import { KindForm, ParamField } from "./KindForm";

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

const editExplorer = (scenario: Scenario, change: (spec: ExploreSpec) => ExploreSpec): Partial<Scenario> => ({
  explore: change(scenario.explore),
});

/** The ε of the present explorer, or else of the noisy expert, which it then becomes. */
export function Epsilon(): JSX.Element {
  const { rules } = usePage();
  const { explore } = useWanted();
  const own = explore.epsilon !== undefined;
  const { params = [] } = explorerKind(own ? explore : { kind: "epsilon-greedy" }, rules);
  const asExpert = (spec: ExploreSpec): ExploreSpec =>
    spec.epsilon !== undefined ? spec : { kind: "epsilon-greedy", overrides: paintOf(spec, rules) };
  return (
    <ParamField
      param={params.find(({ key }) => key === "epsilon") as Param}
      params={params}
      spec={own ? explore : { ...explore, epsilon: 1 }}
      edit={(scenario, change) => ({ explore: change(asExpert(scenario.explore)) })}
    />
  );
}

const SORTS = [
  ["fixed", "Fixed"],
  ["learns", "Learns"],
] as const;

/** The kind of explorer, and that kind's settings. */
export function Kind(): JSX.Element {
  const page = usePage();
  const { edits, rules } = page;
  const { explore } = useWanted();
  const best = explore.label === rules.bestLabel;
  const { name, about, params, fields = [], learns = false } = explorerKind({ kind: shelfOf(explore) }, rules);
  const options = rules.explorers
    .filter((own) => Boolean(own.learns) === learns && own.name === shelfOf({ kind: own.name }))
    .map((own): [string, string] => [own.name, own.title]);
  const choose = (pick: (work: Work) => string): void =>
    void edits.act({ control: "kind" }, (work) => withKind(work, pick(work), rules));
  const turn = (sort: string): void => {
    if ((sort === "learns") === learns) return;
    choose((work) => lastKind(work, !learns, rules));
    page.look({ explorer: learns ? undefined : true, learner: 0 });
  };
  return (
    <>
      <Tabs name="Sort of explorer" options={SORTS} value={learns ? "learns" : "fixed"} onChange={turn} />
      <Select
        name="Kind of explorer"
        options={best ? [["", "Best explorer"], ...options] : options}
        value={best ? "" : name}
        onChange={(next) => choose(() => next)}
      />
      <Refused control="kind" />
      {best ? (
        <p class="hint">It has chances of its own for each state. Choose another kind to leave it.</p>
      ) : (
        <>
          {!fields.includes("weights") && !fields.includes("source") && <p class="hint">{about}</p>}
          {fields.includes("weights") && <Weights />}
          {fields.includes("source") && <Code />}
          <KindForm key={name} spec={explore} params={params} edit={editExplorer} folds />
        </>
      )}
    </>
  );
}

export function Paint(): JSX.Element | null {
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
  if (learns) return null;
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
  const details = page.study.ofWorld.value;
  const { worldKey } = useShown().analysis;
  if (details?.best === undefined) return null;
  const look = details.worldKey === worldKey ? "hint" : "hint stale";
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
    <Panel name="Exploration policy" class="controls" title="Exploration policy">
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
