// The blocks of a lesson that take a choice or a number.
import type { JSX } from "preact";
import type { Ask, Prediction } from "protocol";
import { catalog } from "../loader";
import type { Entry } from "../state/course/entry";
import { Field } from "../ui/Field";
import { plural } from "../ui/format";
import { Prose } from "./Prose";

export const pointsWords = (points: number): string =>
  Number.isInteger(points) ? plural(points, "point") : `${points} points`;

export function Predict({ prediction, entry }: { prediction: Prediction; entry: Entry }): JSX.Element {
  const { question, options, answer, why } = prediction;
  const guess = entry.answer.value;
  const mark = (i: number): string => (guess === undefined ? "" : i === answer ? "✓" : i === guess ? "✗" : "");
  return (
    <div class="predict">
      <b>Predict</b>
      <Prose html={question} />
      {options.map((option, i) => (
        <button key={option} type="button" aria-pressed={guess === i} onClick={() => entry.give(i)}>
          <Prose html={option} inline />
          <b>{mark(i)}</b>
        </button>
      ))}
      <div role="status">
        {guess !== undefined && (
          <>
            <b>{guess === answer ? "Right." : "Not quite."}</b>
            <Prose html={why} />
          </>
        )}
      </div>
    </div>
  );
}

function Written({ ask, entry }: { ask: Ask; entry: Entry }): JSX.Element {
  return (
    <div class="predict ask">
      <Prose html={ask.question} />
      <textarea
        aria-label={`Answer to ${ask.id}`}
        placeholder="Your answer, in words"
        rows={4}
        maxLength={catalog.rules.maxText}
        value={(entry.answer.value as string | undefined) ?? ""}
        onInput={({ currentTarget }) => entry.give(currentTarget.value || undefined)}
      />
      <p class="on-paper">{entry.answer.value as string | undefined}</p>
    </div>
  );
}

/** The page does not know the answer, so it gives no verdict. */
export function Asked({ ask, entry }: { ask: Ask; entry: Entry }): JSX.Element {
  if (ask.text) return <Written ask={ask} entry={entry} />;
  const { id, question, options, within } = ask;
  // Its author may have changed its kind since the answer was given.
  const given = typeof entry.answer.value === "number" ? entry.answer.value : undefined;
  const give = (answer?: number): void => entry.give(answer);
  return (
    <div class="predict ask">
      <Prose html={question} />
      {options?.map((option, i) => (
        <button key={i} type="button" aria-pressed={given === i} onClick={() => give(given === i ? undefined : i)}>
          <Prose html={option} inline />
          <b>{given === i && "●"}</b>
        </button>
      )) ?? (
        <Field
          name={`Answer to ${id}`}
          label={within ? `Your answer, to within ${within}` : "Your answer"}
          value={given}
          empty={{ means: "none yet", onClear: () => give() }}
          onChange={(value) => give(value)}
          onInvalid={() => give()}
        />
      )}
    </div>
  );
}
