// Ties the playground to the browser's tab. The address always opens what is shown, and the tab keeps the whole state,
// so that a reload, Back, or a visit to another page loses nothing. No edit adds to the browser's history.
import { effect, signal, untracked } from "@preact/signals";
import type { View } from "protocol";
import { Refusal } from "../../engine/errors";
import type { Playground } from "../playground";
import type { Work } from "../work/work";
import { AddressWriter } from "./addressWriter";
import { pack, type Saved, unpack } from "./saved";
import type { Store } from "./store";

/** What the page notes on an entry of the browser's history. An address from outside has none. */
export interface Entry {
  /** The line of work that the entry showed. Its address may be older than the latest of that line. */
  line?: string;
  view?: View;
  /** The entry is an experiment's, with whatever settings it was last left with. */
  lab?: boolean;
}

export interface Tab {
  /** Whether the browser's present entry is the playground's. */
  isShowing(): boolean;
  replace(entry: Entry, fragment: string): void;
  /** The fragment at which the page was reloaded, if it was. */
  reloaded?: string;
}

/** Browsers drop an address of about two megabytes. */
const LONGEST = 1_000_000;
/** Stands in the address for a scenario that it can't hold. */
const TOO_LARGE = "#&";
const KEY = "playground";

export class Address {
  /** The fragment that opens the playground, as last written. */
  readonly fragment = signal("#");
  /** The work has changed since then. */
  private outdated = true;
  /** The arrival that is being opened. Until it is, the address is not the page's to write. */
  private reading?: object;
  /**
   * A reload that meets a change of address comes back at the older address, and with no entry. Unless a link was being
   * opened, that address stands for the saved work.
   */
  private resumable?: string;
  private readonly writing = new AddressWriter();

  /** `complete` adds to a fragment what it leaves to the site. With `greets`, a first visit plays the opening. */
  constructor(
    private readonly page: Playground,
    private readonly tab: Tab,
    private readonly store: Store,
    private readonly complete: (fragment: string) => string = (fragment) => fragment,
    private greets = false,
  ) {
    const saved = store.read<{ state: Saved; fragment?: string; opening?: boolean }>(KEY);
    if (saved) {
      page.restore(unpack(saved.state, page.rules));
      this.fragment.value = saved.fragment ?? "#";
      this.outdated = saved.fragment === undefined;
      if (!saved.opening) this.resumable = tab.reloaded;
    }
    let last = [page.work.peek(), page.view.peek()];
    effect(() => {
      const now = [page.work.value, page.view.value];
      if (now.every((part, i) => part === last[i])) return;
      last = now;
      this.outdated = true;
      untracked(() => this.write());
    });
    effect(() => page.state.value && untracked(() => this.save()));
  }

  /** Leaving would lose work, as the address can't hold it. */
  get tooLarge(): boolean {
    return this.fragment.peek() === TOO_LARGE;
  }

  /** Takes the person to the work as it is now. */
  get entry(): Entry {
    return { line: this.page.work.value?.line };
  }

  /** Shows what an entry of the browser's history stands for. A link that does not open says so, and loses nothing. */
  async arrive(fragment: string, given?: Entry): Promise<void> {
    const entry = given ?? (fragment === this.resumable ? this.entry : undefined);
    const arrival = {};
    this.resumable = undefined;
    this.reading = arrival;
    this.save();
    this.writing.cancel();
    let opened = false;
    try {
      opened = !(await this.goBack(entry));
      if (opened) await this.page.opener.open(this.complete(fragment), { line: newLine() });
    } catch (error) {
      opened = false;
      if (error instanceof Refusal) await this.standIn(error);
    }
    if (this.reading !== arrival) return;
    this.reading = undefined;
    this.save();
    // A link stays in the address as it came, until something changes.
    if (opened && !this.page.edits.pending) this.take(fragment);
    else if (this.outdated) this.write();
    else this.take(this.fragment.peek());
    const untouched = fragment === "#" && this.fragment.peek() === "#" && !this.outdated && !this.page.edits.pending;
    if (this.greets && untouched) this.page.greet();
    this.greets = false;
  }

  /** Shows the latest work of the entry's line, if the tab still has any. */
  private async goBack(entry?: Entry): Promise<boolean> {
    const { edits, view } = this.page;
    if (edits.pending) await edits.settled();
    const history = edits.history.peek();
    if (!history || !entry?.line) return false;
    const ofLine = (work: Work): boolean => work.line === entry.line;
    const latest = history.past.findLast(ofLine) ?? history.future.find(ofLine);
    const also = (): void => {
      view.value = entry.view ?? {};
    };
    if (ofLine(history.present)) await edits.show();
    else if (latest) await edits.act({ control: "page", also }, () => latest);
    const present = this.page.work.peek();
    return present !== undefined && ofLine(present);
  }

  private async standIn(refusal: Refusal): Promise<void> {
    const { page } = this;
    await page.edits.show();
    const before = page.work.peek();
    if (!before) await page.opener.open(this.complete("#"), { line: newLine() }).catch(() => {});
    const instead = before ? "what you had before" : (page.work.peek()?.scenario.title ?? "the opening scenario");
    page.report(new Error(`This link did not open. ${refusal.message}. You are seeing ${instead} instead.`));
  }

  private write(): void {
    if (this.reading || !this.page.edits.shown.peek() || !this.tab.isShowing()) return;
    this.writing.request(async (signal) => {
      const [work, view] = [this.page.work.peek(), this.page.view.peek()];
      const fragment = this.page.fitsLink ? await this.page.fragment() : TOO_LARGE;
      if (signal.aborted) return;
      this.take(fragment.length > LONGEST ? TOO_LARGE : fragment);
      this.outdated = work !== this.page.work.peek() || view !== this.page.view.peek();
    });
  }

  private take(fragment: string): void {
    this.fragment.value = fragment;
    this.outdated = false;
    if (this.tab.isShowing()) this.tab.replace({ ...this.entry, view: this.page.view.peek() }, fragment);
    this.save();
  }

  private save(): void {
    this.store.write(KEY, () => {
      const whole = this.page.state.peek();
      const state = whole && pack(whole);
      const current = !this.outdated && !this.page.edits.pending;
      return state && { state, fragment: current ? this.fragment.peek() : undefined, opening: Boolean(this.reading) };
    });
  }
}

const newLine = (): string => Math.random().toString(36).slice(2);
