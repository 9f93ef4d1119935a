// Makes what the playground shows the solution of a figure in the draft.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Suggestion } from "protocol";
import { go, routeOf } from "../pages/route";
import { Select } from "../ui/Choice";
import { Dialog } from "../ui/Dialog";
import { readable } from "../ui/format";
import { useAnswer, usePage } from "../ui/hooks";
import { Problem } from "../ui/Problem";
import { Scripted } from "../ui/Scripted";
import { source } from "./draft";
import { useTeachingEngine } from "./engine";
import { figureInHand, fillIn } from "./solving";
import { type Read, read, type Source } from "./source";

/** The figures that show a scenario, by their places among the blocks. */
const figuresOf = ({ lesson, lines }: Read): [place: string, label: string][] =>
  lesson.blocks.flatMap(({ figure }, place) => {
    if (!figure || routeOf(figure.link).lab) return [];
    const { id, goal = "no challenge yet" } = figure.challenge ?? {};
    return [[String(place), `Line ${lines[place]}: ${id ? `${id}, ` : ""}${goal.slice(0, 60)}`]];
  });

const valueWords = (value?: number | null): string => (typeof value === "number" ? readable(value) : "never");

function Needs(props: { all: Suggestion[]; chosen?: Suggestion; onChoose(label: string): void }): JSX.Element {
  return (
    <fieldset class="stack needs" aria-label="What the question asks for">
      <p>What should the question ask for? You can change the limit and the wording afterwards.</p>
      {props.all.map(({ need: { label = "", above, below }, start, solved }) => (
        <label key={label} class="check">
          <input
            type="radio"
            name="need"
            checked={label === props.chosen?.need.label}
            onChange={() => props.onChoose(label)}
          />
          <span>
            <Scripted text={label} /> {above === undefined ? `below ${below}` : `above ${above}`}{" "}
            <span class="hint">
              ({valueWords(start)} in the figure, {valueWords(solved)} here)
            </span>
          </span>
        </label>
      ))}
    </fieldset>
  );
}

export function SolutionDialog({ onClose }: { onClose(): void }): JSX.Element {
  const [page, engine] = [usePage(), useTeachingEngine()];
  const [answer] = useState(() => JSON.stringify(page.edits.scenario.peek()));
  const [picked, setPicked] = useState<string>();
  const [metric, setMetric] = useState<string>();
  const [trouble, setTrouble] = useState<string>();
  const { value: draft, problem } = useAnswer([source.value], Boolean(source.value), (signal) =>
    read(engine, source.peek() as Source, signal),
  );
  const figures = draft ? figuresOf(draft) : [];
  const inHand = figures.find(([place]) => draft?.lines[Number(place)] === figureInHand()) ?? figures.at(-1);
  const place = Number(picked ?? inHand?.[0]);
  const figure = draft?.lesson.blocks[place]?.figure;
  const needsOne = figure !== undefined && !figure.challenge;
  const needs = useAnswer(
    [figure],
    needsOne,
    async (signal) => (await engine.call("suggest", { link: figure?.link ?? "", answer }, { signal })).value,
  );
  const offered = needsOne && !needs.stale ? needs.value : undefined;
  const chosen = offered?.find(({ need }) => need.label === metric);
  const fill = async (): Promise<void> => {
    try {
      await fillIn(engine, draft as Read, place, answer, chosen?.need);
      onClose();
      go("#teach=write");
    } catch (error) {
      setTrouble((error as Error).message);
    }
  };
  return (
    <Dialog title="Use as the solution" onClose={onClose}>
      {!draft && !problem && <p role="status">Reading your lesson…</p>}
      {draft && !figure && (
        <p>
          Your lesson has no figure yet. Set up where students are to start, and choose File → Copy as a lesson's
          figure.
        </p>
      )}
      {figure && (
        <>
          <p>What is on show becomes the solution of this figure in “{draft?.lesson.title}”. Students never get it.</p>
          <Select name="Figure" options={figures} value={String(place)} onChange={setPicked} />
          {needsOne && needs.stale && <p role="status">Comparing it with the figure…</p>}
          {offered && <Needs all={offered} chosen={chosen} onChoose={setMetric} />}
          <div class="row">
            <button type="button" class="primary" disabled={needsOne && !chosen} onClick={fill}>
              Fill it in
            </button>
          </div>
        </>
      )}
      <Problem>
        {trouble ?? problem?.message ?? (needsOne && !needs.stale ? needs.problem?.message : undefined)}
      </Problem>
    </Dialog>
  );
}
