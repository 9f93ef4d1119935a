/** The grid's top left corner and the side of a cell, in CSS pixels. */
export interface Camera {
  x: number;
  y: number;
  cell: number;
}

/** A picture is left out where it has not changed. */
export interface Placed {
  camera: Camera;
  picture?: Bytes;
}

export type ToCanvas = { kind: "start"; wasm: Blob; ratio: number } | { kind: "show"; boards: Placed[] };

export type FromCanvas = { kind: "loaded" | "ready" | "drawn" | "failed" };
