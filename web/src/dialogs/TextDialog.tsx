// The map, or the whole scenario, as text. They are two views of one edit: a change in either shows in the other.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { OpenParams, Scenario } from "protocol";
import { Cancelled, problemOf } from "../engine/errors";
import { sourceOf } from "../engine/source";
import type { Tiles } from "../state/acts/opener";
import type { Playground } from "../state/playground";
import type { Unapplied } from "../state/view/kit";
import { withEdit } from "../state/work/merge";
import { Tabs } from "../ui/Choice";
import { Dialog } from "../ui/Dialog";
import { usePage, useShown } from "../ui/hooks";

type Part = Unapplied["part"];

const PARTS = [
  ["map", "Map"],
  ["scenario", "Whole scenario"],
] as const;

/** A text box freezes the page with much more than this. */
const LONGEST = 1_000_000;

async function textOf(page: Playground, scenario: Scenario, part: Part): Promise<Unapplied> {
  const { map } = scenario.world;
  if (part === "map" && map) return { part, text: map.join("\n"), rest: scenario };
  const { bytes } = await page.engine.call("export", { source: sourceOf(scenario), what: "scenario" });
  return { part: "scenario", text: bytes.length > LONGEST ? "" : new TextDecoder().decode(bytes) };
}

export function TextDialog({ onClose }: { onClose(): void }): JSX.Element {
  const page = usePage();
  const { scenario } = useShown();
  const [unchanged, setUnchanged] = useState<Unapplied>();
  const [problem, setProblem] = useState<string>();
  const { unapplied } = page.kit.value;
  const [resumed] = useState(unapplied);
  const shown = unapplied ?? unchanged;
  const { part = "map", text = "" } = shown ?? {};

  const attempt = (work: () => Promise<void>): void =>
    void work().then(
      () => setProblem(undefined),
      (error) => error instanceof Cancelled || setProblem(problemOf(error).message),
    );
  const start = (next: Part): void =>
    attempt(async () => setUnchanged({ ...(await textOf(page, scenario, next)), rest: undefined }));
  useEffect(() => start("map"), []);

  const bytes = (): Bytes => new TextEncoder().encode(text);
  // The text may be from before other edits. A map goes onto the scenario as it is now, and of a whole scenario's text
  // only what was changed in it counts.
  const { base = scenario, rest = base } = shown ?? {};
  const against = part === "map" ? scenario : base;
  const params = (tiles: Tiles): OpenParams => ({
    tiles,
    onto: part === "map" ? sourceOf(withEdit(base, rest, scenario)) : undefined,
  });
  const turnTo = (next: Part): void =>
    attempt(async () => {
      const edited = await page.opener.withAnswers((tiles) => page.opener.read(bytes(), params(tiles)));
      const present = withEdit(against, edited.scenario, scenario);
      page.arrange({ unapplied: { ...(await textOf(page, present, next)), base: scenario } });
    });
  const apply = (): void =>
    attempt(async () => {
      await page.opener.withAnswers((tiles) =>
        page.opener.open(bytes(), { ...params(tiles), control: "text", edited: against }),
      );
      page.arrange({ unapplied: undefined });
      onClose();
    });
  const discard = (): void => {
    page.arrange({ unapplied: undefined });
    start(part);
  };

  const tooLong = !unapplied && unchanged?.text === "";
  return (
    <Dialog title="Edit as text" wide onClose={onClose}>
      {scenario.world.map && (
        <Tabs
          name="Part"
          options={PARTS}
          value={part}
          onChange={(next) => next !== part && (unapplied ? turnTo : start)(next)}
        />
      )}
      <p class="hint">
        {part === "map" &&
          "S is a start, # a wall, . floor, G a prize, X a pit, H a hole and C a cliff. The whole scenario defines other letters. "}
        {tooLong && "This scenario is too large to show here; export it and edit the file. "}
        You can also paste anything that Open takes.
      </p>
      {unapplied && unapplied === resumed && <p class="note">This is what you typed before, and did not apply.</p>}
      <textarea
        class="code"
        aria-label={part === "map" ? "Map" : "Scenario"}
        rows={18}
        wrap="off"
        spellcheck={false}
        value={text}
        onInput={(event) => page.arrange({ unapplied: { ...shown, base, part, text: event.currentTarget.value } })}
      />
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      <div class="row">
        <button type="button" class="primary" onClick={unapplied ? apply : onClose}>
          Apply
        </button>
        <button type="button" disabled={!unapplied} onClick={discard}>
          Discard the changes
        </button>
      </div>
    </Dialog>
  );
}
