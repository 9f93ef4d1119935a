declare module "*.css" {
  const text: string;
  export default text;
}
declare module "lent";
declare module "go-runtime";
declare module "*.star" {
  const source: string;
  export default source;
}

/** From the Go toolchain's wasm_exec.js. */
declare class Go {
  importObject: WebAssembly.Imports & { gojs: Record<string, (stack: number) => void> };
  exit: (code: number) => void;
  run(instance: WebAssembly.Instance): Promise<void>;
}

type Bytes = Uint8Array<ArrayBuffer>;
