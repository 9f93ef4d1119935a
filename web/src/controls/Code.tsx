// The explorer as a script: its editor, sliders, output and reference.
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ExploreSpec, Problem } from "protocol";
import { type Editor, loadEditor } from "../editor/editor";
import { LEARNING_STARTERS, STARTERS } from "../editor/starters";
import { explorersOf, textOf, withExplorer, withText } from "../state/work/explorers";
import { entryOf } from "../state/work/kinds";
import { withScript } from "../state/work/menu";
import { actionLabel, compact, plural } from "../ui/format";
import { usePage, useTyping, useWantedWork } from "../ui/hooks";
import { Scroller } from "../ui/Panel";
import { Menu } from "../ui/Popover";
import { UseInPython } from "../ui/UseInPython";
import { CheckRule } from "./CheckRule";
import { ScriptSliders } from "./ScriptSliders";
import { useSubject } from "./subject";

const REFERENCE: [code: string, meaning: string][] = [
  ["def policy(s):", "runs once for each state, before the run"],
  ['return {"up": 1, "left": 3}', "weights by action; or a list in the order of s.actions; or one action's name"],
  ["s.row, s.col, s.tile", "where the state is, on a map"],
  ["s.name, s.actions", "its name and its actions"],
  ["s.q", "Q* by action. Using it gives the answer away"],
  ["tile(row, col), rows, cols", 'the map; "#" beyond its edge'],
  ['slider("pull", 0, 5, 1)', "a live control: name, low, high, default"],
  ["math.exp, math.pow, print", "Starlark looks like Python, but has no imports"],
  ["def choose(s):", "in place of policy, makes it a script that learns"],
];

const LEARNING_REFERENCE: typeof REFERENCE = [
  ["def choose(s):", "runs before each step, and returns an action's name, or weights by action"],
  ["def learn(s, action, reward, next):", "runs after each step. At the end of an episode, next is None"],
  ["def values(s):", "returns numbers by action, for the Learned view"],
  ["def new_episode():", "runs before each episode, if you write it"],
  ["Q = defaultdict(float)", "top-level lists and dicts last for one run. A state can be a key"],
  ["s.name, s.actions, s.row, s.col", "its name and actions, and its place on a map"],
  ["s.visits[a], s.step, gamma", "times that a was taken here; steps so far; the discount"],
  ["random.random, random.choice", "seeded by the run. Also uniform, randint, gauss, betavariate"],
  ['slider("epsilon", 0, 1, 0.1)', "a live control: name, low, high, default"],
  ['plot("error", x)', "draws your own number as a curve: choose it on the card of online performance"],
  ["math.sqrt, math.log, print", "Starlark looks like Python, but has no classes, global or NumPy"],
];

/** What the editor's text printed, and its mistake: one that keeps it from starting, or else one that ended a run. */
function useOutcome(): { mistake?: Problem; printed?: string[]; started: boolean } {
  const { edits, race } = usePage();
  const { colour, analysis } = useSubject().shown;
  const [refused, script] = [edits.mistakes.value?.get(colour), race.studyOf(colour).runs.script.value];
  const ran = script?.runKey === analysis.runKey ? script : undefined;
  const mistake = refused ?? ran?.mistake;
  return { mistake, printed: mistake ? mistake.printed : (ran?.printed ?? analysis.printed), started: !refused };
}

const PAUSE_MS = 300;

function Source(): JSX.Element {
  const page = usePage();
  const { colour, suffix } = useSubject();
  const host = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<Editor>();
  const typing = useTyping(PAUSE_MS, (text, gesture) =>
    page.edits.act({ control: "code", gesture }, (work) => withExplorer(work, colour, (old) => withText(old, text))),
  );
  const { mistake } = useOutcome();
  useEffect(() => {
    let made: Editor | undefined;
    loadEditor().then((makeEditor) => {
      const histories = page.editors.get(colour) ?? new Map();
      page.editors.set(colour, histories);
      if (host.current) made = makeEditor(host.current, `Script${suffix}`, histories, (typed) => typing.type(typed));
      setEditor(made);
    }, page.report);
    return () => made?.destroy();
  }, []);
  // It reads the state as it is when it runs. A text from an earlier render could be older than the editor's own.
  const follow = (): void => {
    const work = page.edits.wanted.peek()?.present;
    const explorer = work && explorersOf(work).find((other) => other.colour === colour);
    const text = explorer && textOf(explorer);
    if (explorer && text !== undefined && typing.text.peek() === undefined)
      editor?.show(entryOf(explorer, page.rules), text);
  };
  useLayoutEffect(follow, [editor, useWantedWork()]);
  useEffect(
    () => editor?.mark(mistake?.line ? [{ line: mistake.line, message: mistake.detail ?? "" }] : []),
    [editor, mistake],
  );
  return <div ref={host} class="editor" onFocusOut={() => typing.finish()} />;
}

function AtCell(): JSX.Element | null {
  const [page, { shown }] = [usePage(), useSubject()];
  const cell = page.frames.cell.value;
  if (!cell?.actions || shown !== page.edits.shown.value) return null;
  return (
    <p class="hint">
      π at {cell.title.toLowerCase()}:{" "}
      {cell.actions.map((action) => `${actionLabel(action.name)} ${compact(action.policy, 2)}`).join(", ")}
    </p>
  );
}

/** A spare script is known by its name, if it had one, and by how it begins. */
function titleOf({ label, source = "" }: ExploreSpec, place: number): string {
  const lines = source.trim().split("\n");
  return `${place + 1}. ${label ?? lines[0]?.slice(0, 32)} (${plural(lines.length, "line")})`;
}

export function Code(): JSX.Element {
  const page = usePage();
  const { spec, colour, scriptLearns, shown, allows } = useSubject();
  const { board } = shown.analysis;
  const { mistake: problem, printed, started } = useOutcome();
  const learning = scriptLearns || page.edits.mistakes.value?.get(colour)?.learns;
  const spares = useWantedWork().spares.filter(({ source }) => source !== undefined);
  const take = (script: ExploreSpec) => (): void =>
    void page.edits.act({ control: "code" }, (work) => withScript(work, colour, script, page.rules));
  const forget = (): void =>
    void page.edits.act({ control: "code" }, (work) => ({
      ...work,
      spares: work.spares.filter(({ source }) => !source),
    }));
  // The page's banner is for a figure with no editor. Here it would say the same, and push the text down.
  const refusal = page.edits.refusal.value;
  useLayoutEffect(() => {
    if (refusal?.control === "page" && problem && refusal.detail === problem.detail && refusal.line === problem.line)
      page.edits.refusal.value = { ...refusal, control: "code" };
  }, [refusal, problem]);
  const starters = Object.entries(learning ? LEARNING_STARTERS : STARTERS).filter(
    ([, source]) => board.isMap || !source.includes("s.row"),
  );
  return (
    <div class="stack spans">
      {allows("source") ? (
        <Source key={colour} />
      ) : (
        <Scroller name="The script" class="printed source">
          <pre>{spec.source}</pre>
        </Scroller>
      )}
      {problem && (
        <p class="problem" role="alert">
          {problem.line ? `Line ${problem.line}: ` : ""}
          {problem.detail ?? problem.message}{" "}
          <span class="hint">
            {started ? "(The runs stopped there.)" : "(The figures are still those of an earlier script.)"}
          </span>{" "}
          <UseInPython advisedBy={problem.message} />
        </p>
      )}
      <ScriptSliders />
      {!learning && <AtCell />}
      {printed && (
        <Scroller name="Printed by the script" class="printed">
          <pre>{printed.join("\n")}</pre>
        </Scroller>
      )}
      <div class="row">
        {!page.task?.strict && (
          <Menu label="Starters" items={starters.map(([name, source]) => [name, take({ kind: "script", source })])} />
        )}
        {spares.length > 0 && allows("source") && (
          <Menu label="Your earlier scripts" items={spares.map((spare, i) => [titleOf(spare, i), take(spare)])}>
            <button type="button" onClick={forget}>
              Delete these
            </button>
          </Menu>
        )}
        {scriptLearns && <CheckRule />}
        <span class="hint">Esc, then Tab, leaves the editor.</span>
      </div>
      <details>
        <summary>Reference</summary>
        <dl class="reference">
          {(learning ? LEARNING_REFERENCE : REFERENCE).map(([code, meaning]) => (
            <div key={code}>
              <dt>
                <code>{code}</code>
              </dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
      </details>
    </div>
  );
}
