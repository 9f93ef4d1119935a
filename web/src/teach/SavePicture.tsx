// The button that saves an embed's picture. A fresh, unseen copy of the embed draws it, since the preview may have been played with.
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { PICTURE_FRAME } from "../environment";
import { useWindowEvent } from "../ui/hooks";

interface Props {
  url: string;
  /** How many the picture has. One takes its whole width. */
  panels: number;
  name: string;
  onMade(file: Blob): void;
}

export function SavePicture({ url, panels, name, onMade }: Props): JSX.Element {
  const frame = useRef<HTMLIFrameElement>(null);
  const [drawing, setDrawing] = useState(false);
  const [outcome, setOutcome] = useState("");
  useWindowEvent("message", ({ source, data }) => {
    if (source !== frame.current?.contentWindow || data?.mixwell !== "picture") return;
    setDrawing(false);
    setOutcome(data.problem ?? "Saved.");
    if (data.file) onMade(data.file);
  });
  const press = (): void => {
    setDrawing(!drawing);
    setOutcome(drawing ? "" : "Running the figure to its end…");
  };
  return (
    <>
      <p class="hint">
        A PDF shows <code>{name}</code>. Put it beside your notes.
      </p>
      <div class="row">
        <button type="button" onClick={press}>
          {drawing ? "Cancel" : "Save the picture"}
        </button>
        <span role="status">{outcome}</span>
      </div>
      {/* An embed computes only while it is in the window, so this one is there, but transparent. */}
      {drawing && (
        <iframe
          ref={frame}
          name={PICTURE_FRAME}
          title={name}
          src={url}
          width={panels > 1 ? 440 : 750}
          height={480}
          inert
          style="position:fixed;top:0;left:0;opacity:0;color-scheme:light"
        />
      )}
    </>
  );
}
