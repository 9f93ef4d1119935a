import "./style/index.css";
import "lent";
import { effect, signal } from "@preact/signals";
import { render } from "preact";
import { makeApi } from "./api";
import { newPlayground, tabStore } from "./browser";
import { framed, PICTURE_FRAME } from "./environment";
import { catalog, loadEngine, preferEngine, scriptUrl } from "./loader";
import { App } from "./pages/App";
import { go, isPlayground, rewrite, route, withOpening } from "./pages/route";
import type { Playground } from "./state/playground";
import { Address } from "./state/storage/address";
import { loadTeaching } from "./ui/Teaching";

/** A visit to the bare address shows the build's picture of the opening scenario, until it has a frame or moves on. */
function showStill(page: Playground): void {
  const [arrival, { still }] = [route.value, catalog];
  if (arrival.fragment !== "#" || arrival.entry) return;
  page.still.value = { ...still, picture: Uint8Array.from(atob(still.picture), (byte) => byte.charCodeAt(0)) };
  effect(() => {
    if (page.frames.drawn.value || route.value !== arrival) page.still.value = undefined;
  });
}

function start(root: HTMLElement): void {
  const holds = signal(0);
  const [whole, embedded] = [newPlayground(framed ? 2 : 6), newPlayground(2)];
  const onShow = (): Playground => (route.peek().embedded ? embedded : whole);
  const isShowing = (): boolean => isPlayground(route.peek()) && !route.peek().embedded;
  const greets = !framed && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const reloaded = load?.type === "reload" ? route.value.fragment : undefined;
  const address = new Address(whole, { isShowing, replace: rewrite, reloaded }, tabStore, withOpening, greets);
  addEventListener("beforeunload", (event) => address.tooLarge && event.preventDefault());

  function hold(): () => void {
    holds.value++;
    if (!isPlayground(route.value)) go("#", address.entry, true);
    onShow().awake.value = true;
    return () => holds.value--;
  }
  Object.assign(window, { mixwell: makeApi(onShow, hold) });
  if (window.name === PICTURE_FRAME) void loadTeaching().then(({ sendPicture }) => sendPicture(onShow()));

  // The engine's download starts at once. Whatever needs it reports its failure.
  if (route.value.lab !== undefined) preferEngine("full.wasm");
  if (!framed && isPlayground(route.value)) Promise.all([loadEngine(), scriptUrl("worker.js")]).catch(() => {});
  showStill(whole);
  root.replaceChildren();
  render(<App whole={whole} embedded={embedded} address={address} holds={holds} />, root);
}

// Popovers are the newest thing that the page needs. The HTML holds the words for a browser that lacks them.
const root = document.getElementById("app") as HTMLElement;
if ("popover" in root) start(root);
else (root as HTMLElement).replaceChildren("This browser is too old. ", document.getElementById("browsers") as Node);
