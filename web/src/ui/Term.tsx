import type { ComponentChildren, JSX } from "preact";
import { Popover } from "./Popover";

export const GLOSSARY = {
  slip: "The chance that a move goes to one side or the other, instead of where it was meant.",
  shuffle: "Above 0, the actions are named a and b, and this number decides for each state which of them goes right.",
  gamma: "A reward t steps from now counts γ^t times as much as one now.",
  alpha:
    "The pruning threshold: a pair is kept if its share of steps is at least α. It is not a step size: that is η here.",
  pair: "A pair is a state together with one of its actions: one triangle of the grid.",
  mixing: "The steps after which the walk, from any start, is within 1/4 of stationary in total variation.",
  pmin: "The long-run share of steps of the rarest pair. A walk needs about 1/p_min steps to see it once.",
  wait: "The expected steps until the walk takes a pair, for the worst pair and the worst starting state.",
  deadEnd: "A state that has lost all its actions. It is given the lowest value that any policy could have.",
  optimal: "The most discounted reward that any policy can expect from the start.",
  learners: "Each turns the same steps into values Q. The steps come from the walk, or from every pair in turn.",
  detect: "How learners come by the kept set: told it exactly, from counts in the first tenth, or as they go.",
  steps: "The length of each run.",
  runs: "Independent repeats, which give the median and the band.",
  seed: "The same seed gives the same runs, on any machine.",
  target: "A regret to aim for. It draws a line, and gives the steps after which each learner stays under it.",
};

/** A word that explains itself when it is pointed at or pressed. */
export function Explained({ meaning, children }: { meaning: string; children: ComponentChildren }): JSX.Element {
  return (
    <Popover label={children} buttonClass="term" popoverClass="explanation" title={meaning}>
      {meaning}
    </Popover>
  );
}

export const Term = ({ of, children }: { of: keyof typeof GLOSSARY; children: ComponentChildren }): JSX.Element => (
  <Explained meaning={GLOSSARY[of]}>{children}</Explained>
);

export const PMin = (): JSX.Element => (
  <>
    p<sub>min</sub>
  </>
);
