// Keeps values in the browser's storage. Where that is barred or full, they last as long as the page does.
import { signal } from "@preact/signals";

const DELAY_MS = 300;

export class Store {
  /** What is not in the storage, or not yet. */
  private readonly held = new Map<string, () => unknown>();
  private readonly refused = signal(false);
  private timer?: number;

  /** `area` is a function, since a sandbox throws at the mere mention of storage. */
  constructor(
    private readonly area: () => Storage,
    readonly prefix: string,
  ) {}

  /** False where the browser bars storage, or has no room for the latest values. */
  get lasts(): boolean {
    try {
      return this.area().length >= 0 && !this.refused.value;
    } catch {
      return false;
    }
  }

  /** Those that are in the storage. */
  keys(): string[] {
    try {
      return Object.keys(this.area()).flatMap((stored) => this.keyOf(stored) ?? []);
    } catch {
      return [];
    }
  }

  /** The key that is kept under a name in the storage, or undefined if that is another site's. */
  keyOf(stored: string): string | undefined {
    return stored.startsWith(this.prefix) ? stored.slice(this.prefix.length) : undefined;
  }

  read<T>(key: string): T | undefined {
    const held = this.held.get(key);
    if (held) return held() as T;
    try {
      return JSON.parse(this.area().getItem(this.prefix + key) ?? "null") ?? undefined;
    } catch {
      return undefined;
    }
  }

  /** The value is not made until it is needed, so a drag may call this at every move. */
  write(key: string, value: () => unknown): void {
    this.held.set(key, value);
    this.timer ??= setTimeout(() => this.flush(), DELAY_MS);
  }

  flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const [key, value] of this.held) {
      try {
        this.put(this.prefix + key, JSON.stringify(value()));
        this.held.delete(key);
      } catch {
        // It stays held.
      }
    }
    this.refused.value = this.held.size > 0;
  }

  private put(name: string, text: string | undefined): void {
    try {
      if (text === undefined) this.area().removeItem(name);
      else this.area().setItem(name, text);
    } catch (error) {
      this.area().removeItem(name); // the old value must not come back in the place of one that did not fit
      throw error;
    }
  }
}
