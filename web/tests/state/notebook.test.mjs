import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { computed, signal } from "@preact/signals";
import { Cancelled } from "../../src/engine/errors";
import { moveFormerNotes } from "../../src/state/course/formerNotes";
import { judgeAnswers } from "../../src/state/course/judging";
import { Notebook } from "../../src/state/course/notebook";
import { seriesOf, turnsFrom } from "../../src/state/course/tracks";
import { Store } from "../../src/state/storage/store";
import finishedInRelease from "../fixtures/finished-lessons-43029f1.json";
import keptByRelease from "../fixtures/version-1/lessons.json";
import { fakeStorage, RULES } from "./fake.mjs";

const prediction = { question: "Which?", options: ["This", "That"], answer: 1 };
const figure = { link: "#alpha=0", challenge: { goal: "Lower it.", needs: [{ figure: "loss", below: 1 }] } };
const lessonOf = (...blocks) => ({ name: "mine", blocks: [{ html: "Words." }, ...blocks, { figure: { link: "#" } }] });
const lesson = lessonOf({ prediction }, { figure });
const PASSED = { passed: true };

const notebookOn = (storage, release = "2") => new Notebook(new Store(() => storage, ""), release);
const doneIn = (notebook, of = lesson) => notebook.tasks(of).map(({ done }) => done);

const standard = JSON.parse(execFileSync("go", ["run", "./lessons"]));
const standardNamed = (name) => standard.find((one) => one.name === name);

function storageWith(notes) {
  const storage = fakeStorage();
  for (const [key, note] of Object.entries(notes)) {
    storage.setItem(key, JSON.stringify(note));
    storage[key] = ""; // as a browser's storage lists its keys
  }
  return storage;
}

function finished() {
  const storage = fakeStorage();
  const notebook = notebookOn(storage);
  const [guess, challenge] = notebook.tasks(lesson);
  guess.give(0);
  challenge.give({ alpha: 1 });
  challenge.record(challenge.subject.value, PASSED);
  const reopened = (release) => {
    notebook.store.flush();
    return notebookOn(storage, release);
  };
  return { notebook, challenge, reopened };
}

test("a lesson is done when its predictions are answered, rightly or not, and its challenges solved", () => {
  const { notebook, reopened } = finished();
  assert.deepEqual(doneIn(notebook), [true, true]);
  assert.deepEqual(doneIn(reopened()), [true, true]);
  assert.deepEqual(doneIn(notebook, { ...lesson, name: "other" }), [false, false]);
});

test("a verdict holds only for the answer and the release that it is of", () => {
  const { challenge, reopened } = finished();
  const verdict = computed(() => challenge.verdict);
  assert.deepEqual(verdict.value, PASSED);
  const upgraded = reopened("3").tasks(lesson)[1];
  assert.deepEqual([upgraded.verdict, upgraded.done], [undefined, true]);
  challenge.give({ alpha: 2 });
  assert.equal(verdict.value, undefined);
  assert.deepEqual(doneIn(reopened()), [true, false]);
});

test("work counts while its block asks the same, wherever that block stands", () => {
  const { reopened } = finished();
  const withChallenge = (change) => ({ figure: { ...figure, challenge: { ...figure.challenge, ...change } } });
  const done = (...blocks) => doneIn(reopened(), lessonOf(...blocks));
  assert.deepEqual(done({ prediction: { ...prediction, question: "Why?" } }, { figure }), [false, true]);
  assert.deepEqual(done({ prediction }, { figure: { ...figure, link: "#alpha=1" } }), [true, false]);
  assert.deepEqual(done(withChallenge({ needs: [{ figure: "loss", below: 0.5 }] })), [false]);
  assert.deepEqual(done(withChallenge({ kinds: ["sarsa"] })), [false]);
  assert.deepEqual(done(withChallenge({ hint: "Reworded." })), [true]);
  assert.deepEqual(done({ figure: { link: figure.link } }, { figure }, { prediction }), [true, true]);
  assert.deepEqual(done({ prediction }, { prediction }), [true, false]);
});

test("a hand-in's practice finds its block after an edit, and the first release's by its place", () => {
  const { notebook } = finished();
  const answers = (of, handIn) => {
    const other = notebookOn(fakeStorage());
    other.takeUp(of, handIn);
    return other.tasks(of).map(({ answer }) => answer.value);
  };
  assert.deepEqual(answers(lessonOf({ figure }, { prediction }), notebook.handIn(lesson)), [{ alpha: 1 }, 0]);
  assert.deepEqual(answers(lesson, '{"version": 1, "answers": {"@1": 1, "@2": {"alpha": 3}}}'), [1, { alpha: 3 }]);
});

test("the first release's notes move once, to the blocks that ask the same", () => {
  const former = {
    "lesson/mine/1": { asks: "Which?,This,That", work: 1 },
    "lesson/mine/2/answer": { asks: "#alpha=0", work: { alpha: 1 } },
    "lesson/mine/2/solved": { asks: '["#alpha=0",[["loss",null,1]]]', work: true },
  };
  const storage = storageWith(former);
  const edited = lessonOf({ figure: { link: "#gamma=0.5" } }, { prediction }, { figure });
  const notebook = notebookOn(storage);
  moveFormerNotes(notebook, [edited], RULES);
  assert.deepEqual(doneIn(notebook, edited), [true, true]);
  assert.equal(notebook.tasks(edited)[1].verdict, undefined);
  notebook.tasks(edited)[0].give(undefined);
  notebook.store.flush();
  const later = notebookOn(storage);
  moveFormerNotes(later, [edited], RULES);
  assert.deepEqual(doneIn(later, edited), [false, true]);
});

test("a prediction with an ID keeps its answer when it is reworded", () => {
  const asking = (question, id = "which") => lessonOf({ prediction: { ...prediction, question, id } });
  const notebook = notebookOn(fakeStorage());
  notebook.tasks(asking("Which?"))[0].give(1);
  assert.deepEqual(doneIn(notebook, asking("Which one?")), [true]);
  assert.deepEqual(doneIn(notebook, asking("Which?", "another")), [false]);
});

// The first release's own notebook wrote the fixture, given the right option of each prediction and a pass of each
// challenge. Its answers to the challenges are placeholders.
test("every lesson that was finished in the first release is still finished, with the right options chosen", () => {
  const notebook = notebookOn(storageWith(finishedInRelease));
  moveFormerNotes(notebook, standard, RULES);
  const names = new Set(Object.keys(finishedInRelease).map((key) => key.split("/")[1]));
  assert.equal(names.size, 15);
  for (const name of names) {
    for (const { block, answer, done } of notebook.tasks(standardNamed(name))) {
      assert.ok(done, `${name}: ${block.prediction?.question ?? block.figure.challenge.goal}`);
      if (block.prediction) assert.equal(answer.value, block.prediction.answer, name);
    }
  }
});

test("what a browser kept from the first release opens in the reworded lessons", () => {
  const notes = Object.entries(keptByRelease).map(([key, text]) => [key.split(":/site/:")[1], JSON.parse(text)]);
  const notebook = notebookOn(storageWith(Object.fromEntries(notes)));
  moveFormerNotes(notebook, standard, RULES);
  const [walker, backups] = [standardNamed("walker"), standardNamed("backups")];
  assert.deepEqual([...doneIn(notebook, walker), ...doneIn(notebook, backups)], [true, true, true, true, true]);
  const guesses = notebook.tasks(walker).filter(({ block }) => block.prediction);
  assert.deepEqual(
    guesses.map(({ block, answer }) => answer.value === block.prediction.answer),
    [false, true],
  );
  assert.ok(notebook.entries(walker)[7].figureState());
  assert.deepEqual(notebook.tasks(backups)[1].figureState(), { set: ["sweeps=21"] });
});

test("the links at a lesson's foot follow its track, and an instructor's lessons come last", () => {
  const lessons = ["mine", "c", "b", "a"].map((name) => ({ name, title: name }));
  const tracks = [
    { title: "One", lessons: ["a", "b"] },
    { title: "Two", lessons: ["c"] },
  ];
  const turns = (from) => turnsFrom(from, seriesOf(lessons, tracks)).map(({ to, words }) => [to.name, words]);
  assert.deepEqual(lessons.toReversed().map(turns), [
    [["b", "Next: b →"]],
    [
      ["a", "← Previous: a"],
      ["c", "Next track: Two →"],
    ],
    [["mine", "Next track: More lessons →"]],
    [],
  ]);
  assert.equal(seriesOf(lessons.slice(1), tracks).length, 2);
});

test("a tab that shows another's work saves nothing of its own accord", () => {
  const { notebook, challenge } = finished();
  const [state, saved] = [signal(0), []];
  challenge.follow(state, (now) => saved.push(now));
  state.value = 1;
  notebook.hear(`work/mine/${challenge.name}/verdict`);
  state.value = 2;
  notebook.hear(`work/mine/${challenge.name}/figure`);
  state.value = 3;
  assert.deepEqual([saved, challenge.edition.value], [[1, 2], 1]);
});

test("each answer is judged once, a late verdict is no newer answer's, and a stall is no verdict", async () => {
  const calls = [];
  const engine = {
    call: (_, { answer }, { signal }) =>
      new Promise((resolve, reject) => {
        calls.push({ answer, resolve, reject });
        signal.addEventListener("abort", () => reject(new Cancelled()));
      }),
    stop() {},
  };
  const turn = () => new Promise(setImmediate);
  const { notebook, challenge } = finished();
  const stop = judgeAnswers(engine, notebook.entries(lesson));
  challenge.give({ alpha: 2 });
  challenge.give({ alpha: 3 });
  calls[0].resolve({ value: PASSED });
  await turn();
  assert.equal(challenge.verdict, undefined);
  calls[1].reject(new Error("stalled"));
  await turn();
  assert.deepEqual([challenge.verdict, challenge.trouble.value.message], [undefined, "stalled"]);
  challenge.trouble.value = undefined;
  calls[2].resolve({ value: { passed: false } });
  await turn();
  challenge.give({ alpha: 3 });
  stop();
  assert.deepEqual(challenge.verdict, { passed: false });
  assert.deepEqual(
    calls.map(({ answer }) => JSON.parse(answer).alpha),
    [2, 3, 3],
  );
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
