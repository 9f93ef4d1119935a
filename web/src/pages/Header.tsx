import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { ShareDialog } from "../dialogs/ShareDialog";
import { catalog } from "../loader";
import type { Address, Entry } from "../state/storage/address";
import type { Options } from "../ui/Choice";
import { Teaching } from "../ui/Teaching";
import { fragmentOf, go } from "./route";

interface GoProps {
  to: string;
  entry?: Entry;
  current?: boolean;
  children: ComponentChildren;
}

/** A link within the page. One that is opened in another tab is left to the browser. */
export function Go({ to, entry, current, children }: GoProps): JSX.Element {
  const follow = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (!current) go(to, entry);
  };
  return (
    <a href={to} aria-current={current ? "page" : undefined} onClick={follow}>
      {children}
    </a>
  );
}

/** The address of the lesson, and the name of the experiment, that were open last. */
export interface Places {
  lessonAt?: string;
  lab?: string;
}

interface Props {
  section: "playground" | "lessons" | "experiments" | "teaching";
  address: Address;
  places: Places;
  children: ComponentChildren;
}

export function Header({ section, address, places, children }: Props): JSX.Element {
  const first = catalog.lessons[0];
  const { lessonAt = first && fragmentOf(first), lab = catalog.experiments[0]?.name } = places;
  return (
    <header class="top">
      <h1 title={catalog.version}>Mixwell</h1>
      <nav aria-label="Sections">
        <Go to={address.fragment.value} entry={address.entry} current={section === "playground"}>
          Playground
        </Go>
        {lessonAt && (
          <Go to={lessonAt} current={section === "lessons"}>
            Lessons
          </Go>
        )}
        <Go to={`#lab=${lab}`} entry={{ lab: true }} current={section === "experiments"}>
          Experiments
        </Go>
      </nav>
      <div class="actions">{children}</div>
    </header>
  );
}

/** What can be embedded from the page that is open. */
export interface Embeddable {
  title: string;
  /** Without show and controls. */
  fragment: string;
  panels: Options<string>;
  controls: Options<string>;
  initial: { show: string[]; controls: string[] };
  /** The frame's height until the preview is measured. A lesson, which has no panels, keeps it and scrolls. */
  height: number;
}

interface SharingProps {
  describe(purpose: "share" | "embed"): Promise<Embeddable>;
  onSave?(): void;
  onError(error: unknown): void;
  /** Gives a menu that takes the place of the Embed button. */
  menu?(embed: () => void): JSX.Element;
  /** Takes the place of the Share button. */
  children?: ComponentChildren;
}

/** The Embed and Share buttons, with their dialogs. */
export function Sharing({ describe, onSave, onError, menu, children }: SharingProps): JSX.Element {
  const [open, setOpen] = useState<{ purpose: string; of: Embeddable }>();
  const show = (purpose: "share" | "embed") => (): void =>
    void describe(purpose).then((of) => setOpen({ purpose, of }), onError);
  const onClose = (): void => setOpen(undefined);
  return (
    <>
      {menu?.(show("embed")) ?? (
        <button type="button" onClick={show("embed")}>
          Embed
        </button>
      )}
      {children || (
        <button type="button" class="primary" onClick={show("share")}>
          Share
        </button>
      )}
      {open?.purpose === "embed" && (
        <Teaching>{({ EmbedDialog }) => <EmbedDialog of={open.of} onSave={onSave} onClose={onClose} />}</Teaching>
      )}
      {open?.purpose === "share" && <ShareDialog fragment={open.of.fragment} onSave={onSave} onClose={onClose} />}
    </>
  );
}
