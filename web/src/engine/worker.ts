// The script of every Worker: it runs engine.wasm and passes messages to and from it.
import "go-runtime";
import type { FromWorker, Reply, ToWorker } from "./messages";

const post = (message: FromWorker, transfer: Transferable[] = []): void => self.postMessage(message, { transfer });

let start: (id: number, method: string, json: string, bytes?: Bytes) => void;
let cancel: (id: number) => void;
let supply: (id: number, bytes: Bytes) => void;
let lastSign = 0;

// A message to ourselves lets the page's messages in first, and is far quicker than a timer. But WebKit passes it
// through the page's thread, which may be busy. So each turn is asked for in both ways, and the first answer gives it.
const turns = new MessageChannel();
let resume: () => void;
let [asked, given] = [0, 0];

function giveTurn(turn: number): void {
  if (turn <= given) return;
  given++;
  resume();
}

Object.assign(self, {
  mixwellHost: {
    ready(onStart: typeof start, onCancel: typeof cancel, onResume: typeof resume, onSupply: typeof supply): void {
      start = onStart;
      cancel = onCancel;
      resume = onResume;
      supply = onSupply;
      turns.port1.onmessage = ({ data }) => giveTurn(data);
      post({ kind: "ready" });
    },
    yield(): void {
      turns.port2.postMessage(++asked);
      setTimeout(giveTurn, 1, asked);
      if (performance.now() - lastSign > 500) {
        lastSign = performance.now();
        post({ kind: "alive" });
      }
    },
    send(id: number, kind: Reply["kind"], json: string, bytes?: Bytes): void {
      post({ kind, id, json, bytes }, bytes ? [bytes.buffer] : []);
    },
  },
});

async function run(module: WebAssembly.Module, memoryLimit: number): Promise<void> {
  const go = new Go();
  // Go calls this just after its memory grows, which is before the new pages are touched.
  const onGrow = go.importObject.gojs["runtime.resetMemoryDataView"];
  go.importObject.gojs["runtime.resetMemoryDataView"] = (stack) => {
    if ((instance.exports.mem as WebAssembly.Memory).buffer.byteLength > memoryLimit) throw new Error("out of memory");
    onGrow?.(stack);
  };
  const instance = await WebAssembly.instantiate(module, go.importObject);
  await go.run(instance);
}

const die = (): void => post({ kind: "dead" });

self.addEventListener("error", (event) => {
  event.preventDefault();
  die();
});

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === "start") run(data.module, data.memoryLimit).then(die, die);
  else if (data.kind === "call") start(data.id, data.method, data.json, data.bytes);
  else if (data.kind === "supply") supply(data.id, data.bytes);
  else cancel(data.id);
};
