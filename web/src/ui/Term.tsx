import type { ComponentChildren, JSX } from "preact";
import { terms } from "../../../assets/glossary.json";
import { Popover } from "./Popover";
import { Scripted } from "./Scripted";

export type TermName = keyof typeof terms;

export const meaningOf = (term: TermName): string => terms[term].meaning;

/** A word that explains itself when it is pointed at or pressed. */
export function Explained({ meaning, children }: { meaning: string; children: ComponentChildren }): JSX.Element {
  return (
    <Popover label={children} buttonClass="term" popoverClass="explanation" title={meaning}>
      <Scripted text={meaning} />
    </Popover>
  );
}

export const Term = ({ of, children }: { of: TermName; children: ComponentChildren }): JSX.Element => (
  <Explained meaning={meaningOf(of)}>{children}</Explained>
);

/** Some entries of the glossary, for a menu. */
export function Definitions({ of }: { of: TermName[] }): JSX.Element {
  return (
    <>
      <span class="rubric">What the words mean</span>
      {of.map((name) => (
        <span key={name} class="hint definition">
          <b>{terms[name].term}.</b> <Scripted text={meaningOf(name)} />
        </span>
      ))}
    </>
  );
}

export const PMin = (): JSX.Element => (
  <>
    p<sub>min</sub>
  </>
);
