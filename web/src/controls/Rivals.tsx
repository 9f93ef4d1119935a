// The explorers of a race: the list in which one is selected, named or removed, and the menu that adds one.

import type { JSX } from "preact";
import { explorerColour } from "../cards/series";
import { bytesOf } from "../dialogs/files";
import { type Explorer, explorersOf, withoutExplorer } from "../state/work/explorers";
import { explorerKind } from "../state/work/kinds";
import { freshRival, isAllowed, kindsOfSort, withRival } from "../state/work/menu";
import { useFilePicker } from "../ui/FilePicker";
import { usePage, useShown, useTyping, useWantedWork } from "../ui/hooks";
import { IconButton, Notes, once, Panel } from "../ui/Panel";
import { type Item, Items, Menu } from "../ui/Popover";
import { Refused } from "../ui/Setting";
import { Term } from "../ui/Term";
import { CompareMenu } from "./CompareMenu";
import { Kind } from "./Explorer";
import { Paint } from "./Paint";
import { SubjectContext, useSubject } from "./subject";

const PAUSE_MS = 700;

/** An empty box leaves the explorer the name of its kind. */
function Name(): JSX.Element | null {
  const { edits, rules } = usePage();
  const { spec, shown, suffix, edit } = useSubject();
  const control = `Name${suffix}`;
  const typing = useTyping(PAUSE_MS, (text, gesture) =>
    edits.change(
      control,
      (scenario) => edit(scenario, (old) => ({ ...old, label: text.trim() || undefined })),
      gesture,
    ),
  );
  if (spec.label === rules.bestLabel) return null;
  return (
    <label class="field name">
      <span class="label">Name</span>
      <input
        type="text"
        aria-label={control}
        autocomplete="off"
        maxLength={rules.maxLabel}
        placeholder={shown.name}
        value={typing.text.value ?? spec.label ?? ""}
        onInput={(event) => typing.type(event.currentTarget.value)}
        onKeyDown={({ key }) => key === "Enter" && typing.finish()}
        onBlur={() => typing.finish()}
      />
      <Refused control={control} />
    </label>
  );
}

function Row({ explorer: { colour, spec }, removable }: { explorer: Explorer; removable: boolean }): JSX.Element {
  const page = usePage();
  const { edits, rules } = page;
  const selected = useShown().colour === colour;
  const name =
    edits.entrants.value.find((entrant) => entrant.colour === colour)?.name ?? explorerKind(spec, rules).title;
  const broken = edits.mistakes.value?.has(colour) || page.race.studyOf(colour).runs.script.value?.mistake;
  const remove = (): void => void edits.act({ control: "rivals" }, (work) => withoutExplorer(work, colour));
  return (
    <li class="entrant">
      <button type="button" aria-pressed={selected} onClick={() => page.follow(colour)}>
        <i style={{ background: explorerColour(colour) }} />
        <span class="name">{name}</span>
        {broken && <span class="flag">has a mistake</span>}
      </button>
      {removable && <IconButton icon="close" name={`Remove ${name}`} onClick={once(remove)} />}
    </li>
  );
}

function AddRival(): JSX.Element {
  const page = usePage();
  const { edits, rules, task } = page;
  const selected = useShown();
  const explorers = explorersOf(useWantedWork());
  const [pickFile, picker] = useFilePicker(async (file) =>
    page.opener.addRival(await bytesOf(page, file), file.name.replace(/\.\w+$/, "")),
  );
  const most = rules.explorerColours.length;
  if (explorers.length === most) return <span class="hint">A race holds up to {most}.</span>;
  const selectIt = (): void => page.follow(edits.entrants.peek().at(-1)?.colour ?? selected.colour);
  const add = (rival: Omit<Explorer, "colour">) => (): void =>
    void edits.act({ control: "rivals", also: selectIt }, (work) => withRival(work, rival, rules));
  const kinds = (learning: boolean): Item[] =>
    kindsOfSort(learning, rules)
      .filter(([entry]) => isAllowed(entry, task?.challenge.kinds))
      .map(([entry, title]) => [title, add(freshRival(entry, rules, selected.analysis.board))]);
  const copied = explorers.find(({ colour }) => colour === selected.colour);
  return (
    <Menu label="Add a rival" items={copied ? [["A copy of the selected one", add(copied)]] : []}>
      <span class="rubric">Fixed policy</span>
      <Items items={kinds(false)} />
      <span class="rubric">Learning agent</span>
      <Items items={kinds(true)} />
      {page.whole && <Items items={[["A recording, from a file…", pickFile]]} />}
      {page.whole && picker}
    </Menu>
  );
}

/** With `keepsFirst`, the scenario's first explorer can't be removed. */
function List({ keepsFirst }: { keepsFirst?: boolean }): JSX.Element {
  const explorers = explorersOf(useWantedWork());
  return (
    <>
      <ul class="entrants" aria-label="Exploration policies">
        {explorers.map((explorer, place) => (
          <Row key={explorer.colour} explorer={explorer} removable={place > 0 || !keepsFirst} />
        ))}
      </ul>
      <div class="row">
        <AddRival />
      </div>
      <Refused control="rivals" />
    </>
  );
}

/** A figure's control of the rivals. Its first explorer belongs to other controls, which its author may have left out. */
export function RivalsControl(): JSX.Element {
  const { colour } = useShown();
  const place = useWantedWork().identities.findIndex((identity) => identity.colour === colour);
  return (
    <>
      <div class="rivals spans">
        <List keepsFirst />
      </div>
      {place > 0 && (
        <SubjectContext.Provider key={colour} value={{ colour, suffix: ` of rival ${place}` }}>
          <div class="explorer spans">
            <Name />
            <Kind />
          </div>
        </SubjectContext.Provider>
      )}
    </>
  );
}

/** The playground's panel, which shows the form of the selected explorer. */
export function ExplorerPanel(): JSX.Element {
  const { colour, solo, analysis } = useShown();
  const raced = useWantedWork().identities.length > 1;
  return (
    <Panel name="Exploration policy" class="controls" title={<Term of="explorer">Exploration policy</Term>}>
      {raced && <List />}
      <SubjectContext.Provider key={colour} value={{ colour }}>
        {(raced || solo.explore.source || solo.explore.label) && <Name />}
        <Kind />
        <Notes notes={analysis.notes.explorer} />
        <Paint>
          <CompareMenu />
        </Paint>
      </SubjectContext.Provider>
      <Refused control="best" />
    </Panel>
  );
}
