import assert from "node:assert/strict";
import { test } from "node:test";
import { computed } from "@preact/signals";
import { Notebook } from "../../src/state/notebook";
import { Store } from "../../src/state/store";
import { fakeStorage } from "./fake.mjs";

const prediction = { question: "Which?", options: ["This", "That"], answer: 1 };
const figure = { link: "#alpha=0", challenge: { goal: "Lower it.", needs: [{ figure: "loss", below: 1 }] } };
const lessonOf = (...blocks) => ({ name: "own", blocks: [{ html: "Words." }, ...blocks, { figure: { link: "#" } }] });
const lesson = lessonOf({ prediction }, { figure });

function finished() {
  const storage = fakeStorage();
  const store = new Store(() => storage, "");
  const notebook = new Notebook(store);
  notebook.give(["own", 1], { prediction }, 0);
  notebook.judge(["own", 2], figure, true);
  const reopened = () => {
    store.flush();
    return new Notebook(new Store(() => storage, ""));
  };
  return { notebook, reopened };
}

test("a lesson is done when its predictions are answered, rightly or not, and its challenges solved", () => {
  const { notebook, reopened } = finished();
  const shown = computed(() => notebook.progress(lesson));
  assert.deepEqual(shown.value, { done: 2, tasks: 2 });
  assert.deepEqual(reopened().progress(lesson), { done: 2, tasks: 2 });
  assert.deepEqual(notebook.progress({ ...lesson, name: "other" }), { done: 0, tasks: 2 });
  notebook.judge(["own", 2], figure, false);
  assert.deepEqual(shown.value, { done: 1, tasks: 2 });
});

test("a changed figure that is left before its verdict is not solved", () => {
  const { notebook, reopened } = finished();
  const shown = computed(() => notebook.progress(lesson).done);
  assert.equal(shown.value, 2);
  notebook.judge(["own", 2], figure, undefined);
  assert.equal(shown.value, 2);
  assert.equal(reopened().progress(lesson).done, 1);
});

test("work counts only while the lesson asks the same", () => {
  const { notebook } = finished();
  const withChallenge = (change) => ({ figure: { ...figure, challenge: { ...figure.challenge, ...change } } });
  const done = (...blocks) => notebook.progress(lessonOf(...blocks)).done;
  assert.equal(done({ prediction: { ...prediction, question: "Why?" } }, { figure }), 1);
  assert.equal(done({ prediction }, { figure: { ...figure, link: "#alpha=1" } }), 1);
  assert.equal(done({ prediction }, withChallenge({ needs: [{ figure: "loss", below: 0.5 }] })), 1);
  assert.equal(done({ prediction }, withChallenge({ hint: "Reworded." })), 2);
});

test("a full storage is not said to last, and the work is written once there is room", () => {
  const storage = fakeStorage();
  let full = true;
  const setItem = (key, text) => (full ? assert.fail("no room") : storage.setItem(key, text));
  const store = new Store(() => ({ ...storage, length: 0, setItem }), "");
  const lasts = computed(() => store.lasts);
  store.write("key", () => 1);
  assert.equal(lasts.value, true);
  store.flush();
  assert.deepEqual([lasts.value, store.read("key")], [false, 1]);
  full = false;
  store.flush();
  assert.deepEqual([lasts.value, storage.getItem("key")], [true, "1"]);
});
