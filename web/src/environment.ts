// What the browser and the system say about where the page is shown.
import { type ReadonlySignal, signal } from "@preact/signals";

function media(query: string): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => {
    matches.value = list.matches;
  });
  return matches;
}

export const dark = media("(prefers-color-scheme: dark)");
export const framed = window.parent !== window;

export const pixelRatio = signal(devicePixelRatio);
(function watchRatio(): void {
  pixelRatio.value = devicePixelRatio;
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchRatio, { once: true });
})();

/** The page's address, with another fragment. */
export function addressOf(fragment: string): string {
  return location.href.replace(/[?#].*$/, "") + fragment;
}

/** The name of a frame that is asked for its picture. */
export const PICTURE_FRAME = "mixwell-picture";
