// Gives the block of a lesson that shows what the playground does.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Embeddable } from "../pages/Header";
import { go } from "../pages/route";
import { Copyable, Dialog } from "../ui/Dialog";
import { useAnswer } from "../ui/hooks";
import { Problem } from "../ui/Problem";
import { append } from "./draft";
import { Picker } from "./EmbedDialog";
import { useTeachingEngine } from "./engine";

export function FigureDialog({ of, onClose }: { of: Embeddable; onClose(): void }): JSX.Element {
  const engine = useTeachingEngine();
  const [show, setShow] = useState(of.initial.show);
  const [controls, setControls] = useState(of.initial.controls);
  const fragment = `${of.fragment}&show=${show}&controls=${controls.length > 0 ? controls : "none"}`;
  const {
    value: block,
    problem,
    stale,
  } = useAnswer([fragment], true, async (signal) => (await engine.call("figureBlock", fragment, { signal })).value);
  const add = (): void => {
    append(block ?? "");
    onClose();
    go("#teach=write");
  };
  return (
    <Dialog title="Copy as a lesson's figure" onClose={onClose}>
      <Picker
        name="Panels"
        options={of.panels}
        picked={show}
        onChange={(next) => setShow(next.length > 0 ? next : [...show])}
      />
      <Picker name="Controls" options={of.controls} picked={controls} onChange={setControls} />
      <Problem>{problem?.message}</Problem>
      <div class="stack block">
        {block ? <Copyable name="Block" text={block} atOnce /> : !problem && <p role="status">Writing the block…</p>}
      </div>
      <div class="row">
        <button type="button" disabled={stale || !block} onClick={add}>
          Add it to my lesson
        </button>
      </div>
      <p class="hint">
        To make it a question, come back, change the playground until it is solved, and choose File → Use as the
        solution.
      </p>
    </Dialog>
  );
}
