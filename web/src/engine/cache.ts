/** Keeps the most recently used values that fit in its room, in bytes. A value is measured when it is set. */
export class SizedCache<Value> {
  /** The most recently used last. */
  private readonly entries = new Map<string, { value: Value; size: number }>();

  constructor(
    private readonly room: number,
    private readonly sizeOf: (value: Value) => number,
  ) {}

  get(key: string): Value | undefined {
    const entry = this.entries.get(key);
    if (entry && this.entries.delete(key)) this.entries.set(key, entry);
    return entry?.value;
  }

  set(key: string, value: Value): void {
    this.entries.delete(key);
    this.entries.set(key, { value, size: key.length + this.sizeOf(value) });
    let left = this.room;
    for (const [older, { size }] of [...this.entries].reverse()) {
      left -= size;
      if (left < 0) this.entries.delete(older);
    }
  }
}
