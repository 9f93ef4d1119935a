// An embed's messages with the page around it.
import type { Playground } from "../state/playground";

/**
 * Whether <mixwell-figure> will send the scenario itself. It says so in the frame's name, since a redirect may drop
 * an address's query. The embed.js of version 1, which a page may have copied or cached, says so in the query.
 */
export const isHosted = window.name === "mixwell-hosted" || new URLSearchParams(location.search).has("hosted");

/** Asks the parent for the scenario, and gives the fragment that opens it with the address's own settings. */
export async function hostedFragment(page: Playground, settings: string): Promise<string> {
  const bytes = await new Promise<ArrayBuffer>((resolve) => {
    const listen = ({ source, data }: MessageEvent): void => {
      if (source !== parent || data?.mixwell !== "scenario" || !(data.bytes instanceof ArrayBuffer)) return;
      removeEventListener("message", listen);
      resolve(data.bytes);
    };
    addEventListener("message", listen);
    parent.postMessage({ mixwell: "ready" }, "*");
  });
  const { value: opened } = await page.engine.call("open", {}, { bytes: new Uint8Array(bytes) });
  const source = opened.scenario && { scenario: opened.scenario };
  return `#${(await page.engine.call("link", { source, view: {} })).value}&${settings.slice(1)}`;
}

/** The height that the strip of controls lacks, in a frame that is too low for it. */
function missingHeight(strip: HTMLElement): number {
  const { maxHeight, position } = getComputedStyle(strip);
  const borders = strip.offsetHeight - strip.clientHeight;
  const wanted = Math.min(strip.scrollHeight + borders, Number.parseFloat(maxHeight) || Number.POSITIVE_INFINITY);
  return position === "absolute" ? wanted : wanted - strip.offsetHeight;
}

/** The height at which the embed shows best, or 0 while there is nothing to measure. */
function wantedHeight(root: HTMLElement): number {
  const lesson = root.querySelector<HTMLElement>(".embedded-lesson");
  if (lesson) return lesson.offsetHeight;
  const room = root.querySelector<HTMLElement>(":scope > .fitted > .room");
  if (!room?.dataset.ideal) return 0;
  const strip = root.querySelector<HTMLElement>(":scope > .fitted > .strip");
  const around = (room.parentElement as HTMLElement).scrollHeight - room.offsetHeight;
  return around + (strip ? missingHeight(strip) : 0) + Number(room.dataset.ideal);
}

/** Tells the parent the height at which the embed shows best, whenever that changes. */
export function reportHeight(root: HTMLElement): () => void {
  let told = 0;
  const tell = (): void => {
    const height = Math.ceil(wantedHeight(root));
    if (height === 0 || Math.abs(height - told) <= 2 || root.querySelector(".full")) return;
    told = height;
    parent.postMessage({ mixwell: "height", height }, "*");
    parent.postMessage({ subject: "lti.frameResize", height }, "*");
  };
  // The height follows the sizes of the parts, which parts there are, and the room's ideal height.
  const sizes = new ResizeObserver(tell);
  let watched: unknown[] = [];
  const watch = (): void => {
    const parts = [...root.querySelectorAll(".fitted > .room, .fitted > .strip, .strip > *, .embedded-lesson")];
    const now = [...parts, ...parts.map((part) => part.getAttribute("data-ideal"))];
    if (now.length === watched.length && now.every((item, i) => item === watched[i])) return;
    watched = now;
    sizes.disconnect();
    for (const part of parts) sizes.observe(part);
    tell();
  };
  const changes = new MutationObserver(watch);
  changes.observe(root, { subtree: true, childList: true, attributeFilter: ["data-ideal"] });
  watch();
  return () => {
    sizes.disconnect();
    changes.disconnect();
  };
}

/** What fills the window gets at least this height, where the frame has it. */
const LEAST_SEEN = 480;

/**
 * A frame that sizes itself may be many screens high. At each press, this notes the part of it that the reader sees,
 * as --seen-top and --seen-bottom, so that whatever the press opens can be put there.
 */
export function followSeenPart(root: HTMLElement): () => void {
  const sight = new IntersectionObserver(([entry]) => {
    sight.disconnect();
    if (!entry?.isIntersecting) return;
    const height = Math.min(innerHeight, Math.max(entry.intersectionRect.height, LEAST_SEEN));
    const top = Math.min(entry.intersectionRect.top, innerHeight - height);
    root.style.setProperty("--seen-top", `${top}px`);
    root.style.setProperty("--seen-bottom", `${innerHeight - top - height}px`);
  });
  const look = (): void => {
    if (!root.querySelector(".full, dialog[open]")) sight.observe(root);
  };
  const listening = new AbortController();
  for (const type of ["pointerdown", "keydown", "click"])
    root.addEventListener(type, look, { capture: true, signal: listening.signal });
  return () => {
    listening.abort();
    sight.disconnect();
  };
}
