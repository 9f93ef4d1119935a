export type ToWorker =
  | { kind: "start"; module: WebAssembly.Module; memoryLimit: number }
  | { kind: "call"; id: number; method: string; json: string; bytes?: Bytes }
  | { kind: "supply"; id: number; bytes: Bytes }
  | { kind: "cancel"; id: number };

export type Reply = { kind: "event" | "request" | "result" | "problem"; id: number; json: string; bytes?: Bytes };

export type FromWorker = Reply | { kind: "ready" | "alive" | "dead" };
