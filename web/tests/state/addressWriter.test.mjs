import assert from "node:assert/strict";
import { test } from "node:test";
import { AddressWriter } from "../../src/state/storage/addressWriter";

test("a drag of thirty seconds rewrites the address under a hundred times, and ends on its last value", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const [writer, written] = [new AddressWriter(), []];
  for (let ms = 0; ms < 30_500; ms += 10) {
    if (ms < 30_000) writer.request(() => void written.push(ms));
    await new Promise(setImmediate);
    t.mock.timers.tick(10);
  }
  assert.ok(written.length > 50 && written.length < 100, `${written.length} times`);
  assert.equal(written.at(-1), 29_990);
});
