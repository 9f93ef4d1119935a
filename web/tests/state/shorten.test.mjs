import assert from "node:assert/strict";
import { test } from "node:test";
import { shorten } from "../../src/grid/shorten";

const within = (names, most) => names.map((name) => shorten(name, names, (text) => text.length <= most));
const dyna = [0, 5, 20, 50].map((steps) => `Dyna-Q, planning = ${steps}`);
const mixed = ["Sarsa, ε = 0.1", "Sarsa, ε = 0.2", "Q-learning, ε = 0.1", "Q-learning, ε = 0.2", "UCB", "UCB (2)"];

test("a name loses the words that it shares before those that tell it apart", () => {
  assert.deepEqual(within(dyna, 21), dyna);
  assert.deepEqual(within(dyna, 15), ["… planning = 0", "… planning = 5", "… planning = 20", "… planning = 50"]);
  assert.deepEqual(within(dyna, 4), ["… 0", "… 5", "… 20", "… 50"]);
});

test("names fit and stay different, down to ten letters", () => {
  for (let most = 10; most < 22; most++) {
    const short = within(mixed, most);
    assert.equal(new Set(short).size, mixed.length, short.join("|"));
    assert.ok(short.every((name) => name.length <= most));
  }
});
