import assert from "node:assert/strict";
import { test } from "node:test";
import { Address } from "../../src/state/storage/address";
import { pack, unpack } from "../../src/state/storage/saved";
import { Store } from "../../src/state/storage/store";
import { fakeStorage, fragmentOf, newPage, openPage, SCENARIO } from "./fake.mjs";

/** A browser's tab: its entries, and the page that is loaded in it. */
class FakeTab {
  entries = [];

  constructor(storage = fakeStorage()) {
    this.storage = storage;
    this.load();
  }

  get here() {
    return this.entries.at(-1);
  }

  get seed() {
    return this.page.work.value.scenario.seed;
  }

  load() {
    this.store?.flush();
    const page = newPage();
    const isShowing = () => this.page === page && this.here?.fragment !== "#lesson";
    const replace = (entry, fragment) => Object.assign(this.here, { entry, fragment });
    this.page = page;
    this.store = new Store(() => this.storage, "");
    this.address = new Address(page, { isShowing, replace }, this.store);
  }

  async arrive() {
    if (this.here.fragment !== "#lesson") await this.address.arrive(this.here.fragment, this.here.entry);
  }

  visit(fragment, entry) {
    this.entries.push({ fragment, entry });
    return this.arrive();
  }

  back() {
    this.entries.pop();
    return this.arrive();
  }

  reload() {
    this.load();
    return this.arrive();
  }

  edit(change) {
    this.page.edits.change("page", () => change);
    return this.page.edits.settled();
  }

  async written(words) {
    while (!this.here.fragment.includes(words)) await new Promise((resolve) => setTimeout(resolve, 5));
  }
}

test("a link stays in the address until something changes", async () => {
  const tab = new FakeTab();
  await tab.visit("#");
  await tab.reload();
  assert.equal(tab.here.fragment, "#");
  await tab.edit({ seed: 2 });
  await tab.written('"seed":2');
});

test("a reload keeps the history, the kit, and an act that was still being worked out", async () => {
  const tab = new FakeTab();
  await tab.visit("#");
  await tab.edit({ seed: 2 });
  tab.page.arrange({ speed: "fast" });
  tab.page.engine.gate = new Promise(() => {});
  void tab.edit({ seed: 3 });
  await tab.reload();
  assert.deepEqual([tab.seed, tab.page.kit.value.speed, tab.page.edits.history.value.past.length], [3, "fast", 2]);
  await tab.written('"seed":3');
});

test("a reload during an act that is refused goes back to the one before", async () => {
  const tab = new FakeTab();
  await tab.visit("#");
  await tab.edit({ seed: 2 });
  tab.page.engine.gate = new Promise(() => {});
  void tab.edit({ gamma: 1 });
  await tab.reload();
  assert.deepEqual([tab.seed, tab.page.edits.shown.value.scenario.gamma], [2, 0.9]);
});

test("Back across a visit to the lessons keeps the newer work", async () => {
  const tab = new FakeTab();
  await tab.visit("#");
  await tab.edit({ seed: 2 });
  await tab.written('"seed":2');
  await tab.visit("#lesson");
  await tab.visit(tab.address.fragment.value, tab.address.entry);
  await tab.edit({ seed: 3 });
  await tab.back();
  await tab.reload();
  await tab.back();
  assert.equal(tab.seed, 3);
  await tab.written('"seed":3');
});

test("Back from another link returns to the work from before it, and undo to the link", async () => {
  const tab = new FakeTab();
  await tab.visit("#");
  await tab.edit({ seed: 2 });
  await tab.visit(fragmentOf({ ...SCENARIO, seed: 9 }));
  assert.equal(tab.seed, 9);
  await tab.back();
  assert.equal(tab.seed, 2);
  tab.page.edits.travel("undo");
  await tab.page.edits.settled();
  assert.equal(tab.seed, 9);
});

test("a damaged link loses nothing, with storage or without", async () => {
  for (const storage of [fakeStorage(), fakeStorage(0)]) {
    const tab = new FakeTab(storage);
    await tab.visit("#");
    await tab.edit({ seed: 2 });
    await tab.visit("#damaged");
    assert.match(tab.page.edits.refusal.value.message, /did not open.*what you had before/);
    await tab.written('"seed":2');
    await tab.reload();
    assert.equal(tab.seed, 2);
  }
});

test("a saved history holds each world once, and drops its oldest steps to fit", async () => {
  const page = await openPage();
  page.edits.change("page", () => ({ world: { map: ["S".repeat(5000)] } }));
  for (let seed = 2; seed <= 50; seed++) page.edits.change("page", () => ({ seed }));
  await page.edits.settled();
  const state = page.state.value;
  const plain = (value) => JSON.parse(JSON.stringify(value));
  assert.deepEqual(unpack(plain(pack(state))), plain(state));
  assert.equal(pack(state).worlds.length, 2);
  const { past } = unpack(pack(state, 8000)).history;
  assert.ok(past.length > 2 && past.length < 20);
  assert.deepEqual(past, plain(state.history.past.slice(-past.length)));
  assert.equal(pack(state, 4000), undefined);
});

test("a value that no longer fits does not leave an older one in its place", () => {
  const storage = fakeStorage(5);
  const store = new Store(() => storage, "");
  for (const value of ["old", "far too long"]) {
    store.write("key", () => value);
    store.flush();
  }
  assert.deepEqual([store.read("key"), storage.getItem("key")], ["far too long", null]);
});
