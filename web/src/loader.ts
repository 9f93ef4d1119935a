// The one source of every asset, which is gzipped: fetched, inline in the page, or held by a script where fetch is barred.
import { signal } from "@preact/signals";
import type { Catalog, Course } from "protocol";
import { policyProblem } from "./policy";

interface Asset {
  url?: string;
  holder?: string;
  size: number;
}

const manifest: { catalog: Catalog; assets: Record<string, Asset> } = JSON.parse(
  document.getElementById("manifest")?.textContent ?? "",
);

export const catalog = manifest.catalog;
export const isSingleFile = !manifest.assets["full.wasm"];

/** The share of each asset that has arrived. */
const arrived = signal<Record<string, number>>({});

const cannotFetch = location.protocol === "file:" || window.origin === "null";
const held = new Map<string, string>();
Object.assign(window, { mixwellHold: (name: string, base64: string) => held.set(name, base64) });

function addScript(src: string): Promise<void> {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src });
    script.onload = () => resolve();
    script.onerror = () => reject(new Error("it did not arrive"));
    document.head.append(script);
  });
}

async function body(url: string): Promise<ReadableStream<Bytes>> {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  return response.body;
}

async function open(name: string, asset: Asset): Promise<ReadableStream<Bytes>> {
  if (asset.url && !cannotFetch) return body(asset.url);
  if (asset.holder) await addScript(asset.holder);
  const base64 = held.get(name) ?? document.getElementById(`inline-${name}`)?.textContent;
  held.delete(name);
  return body(`data:application/gzip;base64,${base64}`);
}

/** Makes a function that loads an asset once. The response has the right type, whatever the host said. */
function loader<T>(type: string, read: (response: Response) => Promise<T>): (name: string) => Promise<T> {
  const loaded = new Map<string, Promise<T>>();
  async function load(name: string): Promise<T> {
    const asset = manifest.assets[name] as Asset;
    let bytes = 0;
    const counter = new TransformStream<Bytes, Bytes>({
      transform(chunk, next) {
        bytes += chunk.length;
        arrived.value = { ...arrived.peek(), [name]: bytes / asset.size };
        next.enqueue(chunk);
      },
    });
    try {
      const stream = (await open(name, asset)).pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
      return await read(new Response(stream, { headers: { "content-type": type } }));
    } catch (error) {
      loaded.delete(name);
      throw new Error(
        (await policyProblem()) ??
          `Mixwell could not download ${name} (${(error as Error).message}). Reload the page to try again.`,
      );
    }
  }
  return (name) => loaded.get(name) ?? (loaded.set(name, load(name)).get(name) as Promise<T>);
}

export const loadBlob = loader("text/javascript", (response) => response.blob());
const loadModule = loader("application/wasm", (response) => WebAssembly.compileStreaming(response));
export const scriptUrl = loader("text/javascript", async (response) => URL.createObjectURL(await response.blob()));
export const runScript = loader("text/javascript", async (response) =>
  addScript(URL.createObjectURL(await response.blob())),
);

const loadJson = loader("application/json", (response) => response.json());

/** The lessons in full. The catalog has only their titles. */
export const loadCourse = (): Promise<Course> => loadJson("lessons.json");

/** Each has all that the one before has. The second adds scripts, experiments and importers, and the third writes and marks lessons. */
const ENGINES = ["engine.wasm", "full.wasm", "teaching.wasm"] as const;
type EngineName = (typeof ENGINES)[number];

let usualEngine: EngineName = isSingleFile ? "teaching.wasm" : "engine.wasm";

const atLeast = (name: EngineName): EngineName =>
  ENGINES.indexOf(name) > ENGINES.indexOf(usualEngine) ? name : usualEngine;

export const loadEngine = (full = false): Promise<WebAssembly.Module> =>
  loadModule(atLeast(full ? "full.wasm" : "engine.wasm"));

/** Makes every later Worker one of that engine, which also saves the download of a lesser one. */
export function preferEngine(name: EngineName): void {
  usualEngine = atLeast(name);
}

/** The share that has arrived of the engine that is on its way, or 1 if none is. */
export function engineArrived(): number {
  const { [usualEngine]: usual = 0, "full.wasm": full = 1 } = arrived.value;
  return Math.min(usual, full);
}
