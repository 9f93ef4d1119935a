import type { JSX } from "preact";
import { addressOf } from "../environment";
import { Copyable, Dialog } from "../ui/Dialog";

/** Mail and course platforms cut longer links. */
export const LONGEST_LINK = 100_000;

/** Warns that nobody else can open this page's address. */
export function Reach(): JSX.Element | null {
  const local = location.protocol === "file:" || /^(127\.|\[::1\]|0\.0\.0\.0)|(^|\.)localhost$/.test(location.hostname);
  if (!local) return null;
  return (
    <p class="note">
      This address is {location.protocol === "file:" ? "a file" : "a loopback one"} on your own computer, so students
      can't reach it. Put the site on a web host with <code>mixwell build</code>, and copy it from there.{" "}
      <code>mixwell run</code> and <code>grade</code> read it anywhere.
    </p>
  );
}

interface Props {
  fragment: string;
  onSave?(): void;
  onClose(): void;
}

export function TooLong({ onSave }: Pick<Props, "onSave">): JSX.Element {
  return (
    <>
      <p>This scenario is past 100 KB, which is too large for a link. Share it as a file.</p>
      {onSave && (
        <div class="row">
          <button type="button" class="primary" onClick={onSave}>
            Save the scenario
          </button>
        </div>
      )}
    </>
  );
}

export function ShareDialog({ fragment, onSave, onClose }: Props): JSX.Element {
  return (
    <Dialog title="Share" onClose={onClose}>
      {fragment.length > LONGEST_LINK ? (
        <TooLong onSave={onSave} />
      ) : (
        <>
          <p>The link holds everything, and gives the same figures wherever it is opened.</p>
          <Copyable name="Link" text={addressOf(fragment)} atOnce />
          <Reach />
        </>
      )}
    </Dialog>
  );
}
