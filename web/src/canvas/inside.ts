// The script of the canvas's iframe. It runs canvas.wasm, and lets it draw only when something has changed.
import "go-runtime";
import type { FromCanvas, Placed, ToCanvas } from "./messages";

const post = (message: FromCanvas): void => parent.postMessage(message, "*");

let show: ((boards: Placed[]) => void) | undefined;
let parked: FrameRequestCallback | undefined;
let owed = false;

// Ebiten asks for frames for ever. Its request is parked until one is owed.
const requestFrame = window.requestAnimationFrame.bind(window);
window.requestAnimationFrame = (callback) => {
  parked = callback;
  if (owed) wake();
  return 0;
};

// The shader smooths its own edges, so multisampling would only cost time.
const { getContext } = HTMLCanvasElement.prototype;
Object.assign(HTMLCanvasElement.prototype, {
  getContext(this: HTMLCanvasElement, kind: string, options?: object): RenderingContext | null {
    return getContext.call(this, kind, { ...options, antialias: false, depth: false, stencil: false });
  },
});

function wake(): void {
  const draw = parked;
  owed = true;
  parked = undefined;
  if (!draw) return;
  const frame = (time: number): void => {
    owed = false;
    draw(time);
  };
  requestFrame(frame);
}

Object.assign(window, {
  mixwellHost: {
    ready(onShow: typeof show): void {
      show = onShow;
      post({ kind: "ready" });
    },
    drawn: (): void => post({ kind: "drawn" }),
    failed: (): void => post({ kind: "failed" }),
  },
});

async function start(wasm: Blob, ratio: number): Promise<void> {
  // In a process of its own, the frame may not know the page's ratio.
  Object.defineProperty(window, "devicePixelRatio", { value: ratio });
  const go = new Go();
  const response = new Response(wasm, { headers: { "content-type": "application/wasm" } });
  await go.run((await WebAssembly.instantiateStreaming(response, go.importObject)).instance);
}

addEventListener("resize", wake);
addEventListener("message", ({ source, data }: MessageEvent<ToCanvas>) => {
  if (source !== parent) return;
  if (data.kind === "start") start(data.wasm, data.ratio).catch(() => post({ kind: "failed" }));
  else show?.(data.boards);
  wake();
});

// Ebiten panics without WebGL2, so that is tried first.
const trial = document.createElement("canvas").getContext("webgl2");
trial?.getExtension("WEBGL_lose_context")?.loseContext();
post({ kind: trial ? "loaded" : "failed" });
