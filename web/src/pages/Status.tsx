// What every live figure says of itself: loading, working, refused, and the performance marks.
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { TilesDialog } from "../dialogs/TilesDialog";
import { engineArrived } from "../loader";
import { useLasting, usePage, useWindowEvent } from "../ui/hooks";
import { IconButton } from "../ui/Panel";
import { UseInPython } from "../ui/UseInPython";

export function Starting(): JSX.Element {
  const share = engineArrived();
  return (
    <p class="loading" role="status">
      {share < 1 ? "Loading Mixwell" : "Working it out"}
      <progress aria-label="Download" value={share < 1 ? share : undefined} />
    </p>
  );
}

function Busy(): JSX.Element | null {
  const page = usePage();
  const running = page.studies().filter((study) => study.runs.state.value === "running");
  const analysing = page.edits.pending || Boolean(page.exporting.value);
  const detailing = page.study.detailing.value;
  const sweeping = page.sweep.state.value === "running";
  const lasting = useLasting(page.awake.value && (analysing || detailing || sweeping || running.length > 0), 1200);
  if (!lasting || !page.edits.shown.value) return null;
  const progress = analysing
    ? undefined
    : (running[0]?.runs.progress.value ?? (sweeping ? page.sweep.progress : undefined));
  return (
    <div class="busy">
      {analysing ? "Working" : progress === undefined ? "Finding the mixing time" : "Running"}
      <progress aria-label="Progress" value={progress} />
      <button type="button" class="small" onClick={() => page.cancel()}>
        Cancel
      </button>
    </div>
  );
}

function Marks(): null {
  const page = usePage();
  const shown = page.edits.shown.value;
  const done = page.race.complete ? shown : undefined;
  useLayoutEffect(() => void (shown && performance.mark("mixwell:analysis")), [shown]);
  useLayoutEffect(() => void (done && performance.mark("mixwell:done")), [done]);
  return null;
}

/** With `quietStart`, the grid shows the progress of the download. */
export function Status({ quietStart }: { quietStart?: boolean }): JSX.Element {
  const page = usePage();
  const refusal = page.edits.refusal.value;
  const [assumed, question] = [page.opener.assumed.value, page.opener.question.value];
  useWindowEvent("keydown", ({ key }) => {
    if (key === "Escape" && !document.querySelector(":popover-open")) page.enlarge(undefined);
  });
  const dismiss = (): void => {
    page.edits.refusal.value = undefined;
    page.opener.assumed.value = [];
  };
  return (
    <>
      {refusal?.control === "page" ? (
        <div class="banner problem">
          <p role="alert">{refusal.message}</p>
          <UseInPython advisedBy={refusal.message} />
          {page.edits.shown.value && <IconButton icon="close" name="Dismiss" onClick={dismiss} />}
        </div>
      ) : (
        assumed.length > 0 && (
          <div class="banner note">
            <p role="status">{assumed.join(" ")}</p>
            <IconButton icon="close" name="Dismiss" onClick={dismiss} />
          </div>
        )
      )}
      {!page.edits.shown.value && !refusal && !quietStart && <Starting />}
      {question && <TilesDialog key={question} question={question} />}
      <Busy />
      <Marks />
    </>
  );
}
