// Which page the address names, and the way from one to another. Only the engine reads the rest of a fragment.
import { signal } from "@preact/signals";
import { framed } from "../environment";
import { catalog } from "../loader";
import type { Entry } from "../state/storage/address";

export interface Route {
  fragment: string;
  lesson?: string;
  /** For a lesson that is no part of the site: its ID, or "" if the address holds the lesson itself. */
  from?: string;
  lab?: string;
  /** An instructor's page: "write" or "mark". */
  teach?: string;
  show?: string[];
  controls?: string[];
  embedded: boolean;
  entry?: Entry;
}

const keysOf = (fragment: string): URLSearchParams => new URLSearchParams(fragment.slice(1).toLowerCase());

export function routeOf(fragment: string): Route {
  const keys = keysOf(fragment);
  const [show, controls] = [keys.get("show")?.split(","), keys.get("controls")?.split(",")];
  const [lesson, lab] = [keys.get("lesson") ?? undefined, keys.get("lab") ?? undefined];
  const [from, teach] = [keys.has("published") ? "" : (keys.get("from") ?? undefined), keys.get("teach") ?? undefined];
  return { fragment, lesson, from, lab, teach, show, controls, embedded: Boolean(show ?? controls) };
}

/** An address that names no scenario means the one that the site was built to open on. */
export function withOpening(fragment: string): string {
  const { opening } = catalog;
  const keys = keysOf(fragment);
  if (!opening || ["s", "example", "lesson", "lab", "teach"].some((key) => keys.has(key))) return fragment;
  return fragment === "#" ? opening : `#${opening.slice(1).split("&")[0]}&${fragment.slice(1)}`;
}

function current(): Route {
  const fragment = location.hash || "#";
  return { ...routeOf(withOpening(fragment)), fragment, entry: history.state ?? undefined };
}

export const route = signal(current());
export const isPlayground = ({ lesson, lab, teach }: Route): boolean => (lesson ?? lab ?? teach) === undefined;

export const fragmentOf = ({ name, from }: { name: string; from?: string }): string =>
  `#lesson=${encodeURIComponent(name)}${from ? `&from=${from}` : ""}`;

addEventListener("popstate", () => {
  route.value = current();
});

/** Inside someone's iframe it adds nothing to their history. */
export function go(fragment: string, entry?: Entry, replace = framed): void {
  history[replace ? "replaceState" : "pushState"](entry ?? null, "", fragment);
  route.value = current();
}

/** Brings the address up to date with what the page already shows. */
export function rewrite(entry: Entry, fragment: string): void {
  history.replaceState(entry, "", fragment === (location.hash || "#") ? undefined : fragment);
}
