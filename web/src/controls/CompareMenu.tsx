import type { JSX } from "preact";
import { freshRival, withRival } from "../state/work/menu";
import { isPinned, withPin } from "../state/work/work";
import { readable } from "../ui/format";
import { usePage, useShown, useWantedWork } from "../ui/hooks";
import { Menu } from "../ui/Popover";
import { PMin } from "../ui/Term";

function Best(): JSX.Element | null {
  const details = usePage().study.ofWorld.value;
  const { worldKey } = useShown().analysis;
  if (details?.best === undefined) return null;
  return (
    <span class={details.worldKey === worldKey ? "hint" : "hint stale"}>
      {details.best === 0 ? (
        "No policy keeps returning to every pair of this world."
      ) : (
        <>
          The one that tries its rarest pair most often. Its <PMin /> is{" "}
          <b data-figure="best">{readable(details.best, 2)}</b>.
        </>
      )}
    </span>
  );
}

export function CompareMenu(): JSX.Element {
  const page = usePage();
  const work = useWantedWork();
  const full = work.pins.length === page.rules.pinNames.length;
  const { selected = 0 } = page.view.value;
  const show = (): void => page.arrange({ tab: "compare" });
  const pin = (): void => {
    void page.edits.act({ control: "page" }, (now) => withPin(now, selected, page.rules));
    show();
  };
  const { knobs, board } = useShown().analysis;
  const [knob] = knobs;
  const race = (): void =>
    void page.edits.act({ control: "best" }, (now) => {
      const rival = freshRival(now.scenario.explore.kind === "uniform" ? "q-learning" : "uniform", page.rules, board);
      return withRival(now, rival, page.rules);
    });
  return (
    <Menu label="Compare">
      {!work.scenario.rivals && (
        <>
          <button type="button" onClick={race}>
            Race a rival
          </button>
          <span class="hint">Runs other exploration policies beside this one.</span>
        </>
      )}
      {knob && (
        <>
          <button type="button" onClick={() => page.sweep.begin(knob)}>
            Sweep a number
          </button>
          <span class="hint">Plots a metric against one setting.</span>
        </>
      )}
      <button type="button" disabled={full || isPinned(work, selected)} onClick={pin}>
        Pin to compare
      </button>
      <span class="hint">
        {full ? "Remove one of the pins first." : "Keeps this result in the cards while you try another."}
      </span>
      {work.pins.length > 0 && (
        <button type="button" onClick={show}>
          Table of the pins
        </button>
      )}
      <button type="button" onClick={() => page.tools.loadBestExplorer()}>
        Best fixed policy
      </button>
      <Best />
    </Menu>
  );
}
