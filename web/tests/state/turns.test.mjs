import assert from "node:assert/strict";
import { test } from "node:test";
import { Cancelled } from "../../src/engine/errors";
import { Turns } from "../../src/engine/turns";

test("pieces of one queue never overlap, whether those before them end, fail or are cancelled", async () => {
  const [turns, begun, leaving] = [new Turns(), [], new AbortController()];
  const held = {};
  const take = (name, queue, signal, outcome = async () => name) =>
    turns.take(queue, signal, () => begun.push(name) && outcome());
  const first = take("first", "frame", undefined, () => new Promise((_, fail) => Object.assign(held, { fail })));
  const [second, third] = [take("second", "frame", leaving.signal), take("third", "frame")];
  assert.equal(await take("other", "run"), "other");
  leaving.abort();
  await assert.rejects(second, Cancelled);
  await new Promise((resolve) => setTimeout(resolve));
  assert.deepEqual(begun, ["first", "other"]);
  held.fail(new Error("refused"));
  await assert.rejects(first, /refused/);
  assert.equal(await third, "third");
  assert.deepEqual(begun, ["first", "other", "third"]);
});
