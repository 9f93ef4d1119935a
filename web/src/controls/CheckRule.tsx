import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { usePage } from "../ui/hooks";
import { Teaching } from "../ui/Teaching";

/** Offers to compare a script that learns, or a recording, with an algorithm. A lesson's figure has its own needs. */
export function CheckRule(): JSX.Element | null {
  const [open, setOpen] = useState(false);
  if (!usePage().whole) return null;
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        Check its algorithm…
      </button>
      {open && <Teaching>{({ RuleDialog }) => <RuleDialog onClose={() => setOpen(false)} />}</Teaching>}
    </>
  );
}
