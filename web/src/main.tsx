import "./style/index.css";
import { signal } from "@preact/signals";
import { render } from "preact";
import { makeApi } from "./api";
import { newPlayground, tabStore } from "./browser";
import { framed } from "./environment";
import { loadBlob, loadModule } from "./loader";
import { App } from "./pages/App";
import { go, isPlayground, rewrite, route, withOpening } from "./pages/route";
import { Address } from "./state/address";
import type { Playground } from "./state/playground";

function start(root: HTMLElement): void {
  const holds = signal(0);
  const [whole, embedded] = [newPlayground(framed ? 2 : 6), newPlayground(2)];
  const onShow = (): Playground => (route.peek().embedded ? embedded : whole);
  const isShowing = (): boolean => isPlayground(route.peek()) && !route.peek().embedded;
  const greets = !framed && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const address = new Address(whole, { isShowing, replace: rewrite }, tabStore, withOpening, greets);
  addEventListener("beforeunload", (event) => address.tooLarge && event.preventDefault());

  function hold(): () => void {
    holds.value++;
    if (!isPlayground(route.value)) go("#", address.entry, true);
    onShow().awake.value = true;
    return () => holds.value--;
  }
  Object.assign(window, { mixwell: makeApi(onShow, hold) });

  // The downloads start at once. Whatever needs one of them reports its failure.
  if (!framed && isPlayground(route.value)) {
    for (const download of [loadModule("engine.wasm"), loadBlob("canvas.js"), loadBlob("canvas.wasm")])
      download.catch(() => {});
  }
  root.replaceChildren();
  render(<App whole={whole} embedded={embedded} address={address} holds={holds} />, root);
}

// Popovers are the newest thing that the page needs. The HTML holds the words for a browser that lacks them.
const root = document.getElementById("app") as HTMLElement;
if ("popover" in root) start(root);
else (root as HTMLElement).replaceChildren("This browser is too old. ", document.getElementById("browsers") as Node);
