import type { JSX } from "preact";
import { Select } from "../ui/Choice";
import { usePage, useShown } from "../ui/hooks";
import { chosenLearner } from "./series";

const EXPLORER = "explorer";

/** Picks the learner that the grid, the cell's figures and the pins are about. The grid may show the explorer's own values. */
export function LearnerSelect({ short }: { short?: boolean }): JSX.Element | null {
  const page = usePage();
  const { learners, hasValues } = useShown().analysis;
  const options = learners.map((names, i): [string, string] => [String(i), short ? names.short : names.label]);
  const offersAgent = hasValues && !short;
  if (offersAgent) options.unshift([EXPLORER, "The agent's own Q"]);
  if (options.length === 0) return null;
  const showsAgent = offersAgent && (page.view.value.explorer || learners.length === 0);
  return (
    <Select
      name={short ? "Learner compared" : "Learner shown"}
      options={options}
      value={showsAgent ? EXPLORER : String(chosenLearner(page))}
      onChange={(next) =>
        page.look(next === EXPLORER ? { explorer: true, learner: 0 } : { explorer: undefined, learner: Number(next) })
      }
    />
  );
}

/** Picks a second learner, whose values stand beside the first's. */
export function BesideSelect(): JSX.Element | null {
  const page = usePage();
  const { learners, hasValues } = useShown().analysis;
  const options = learners.map(({ label }, i): [string, string] => [String(i), `beside ${label}`]);
  if (hasValues) options.unshift([EXPLORER, "beside the agent's own Q"]);
  if (options.length < 2) return null;
  return (
    <Select
      name="Learner beside it"
      options={[["", "alone"], ...options]}
      value={page.view.value.beside ?? ""}
      onChange={(next) => page.look({ beside: next || undefined })}
    />
  );
}
