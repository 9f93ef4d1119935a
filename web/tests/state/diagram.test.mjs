import assert from "node:assert/strict";
import { test } from "node:test";
import { fitted, heightNeeded, stateTowards } from "../../src/state/view/diagram";

const [row, wrapped] = [{ bounds: { width: 600, height: 150 } }, { bounds: { width: 300, height: 300 } }];
const diagram = { fontSize: 10, layouts: [row, wrapped] };

test("the clearest layout stays until its text would be smaller than the page's", () => {
  assert.deepEqual(fitted(diagram, { width: 720, height: 500, em: 12 }), { drawing: row, scale: 1.2 });
  assert.deepEqual(fitted(diagram, { width: 360, height: 300, em: 12 }), { drawing: wrapped, scale: 1 });
  assert.deepEqual(fitted(diagram, { width: 850, height: 690, em: 22 }), { drawing: wrapped, scale: 2.3 });
});

test("a narrow box asks for the height of a layout that fits its width", () => {
  assert.equal(heightNeeded(diagram, 720), 135);
  assert.equal(heightNeeded(diagram, 360), 270);
  assert.equal(heightNeeded(diagram, 240), 240);
});

test("a key leads to the nearest state that way, and never to the end", () => {
  const node = (cell, x, y) => ({ cell, centre: { x, y } });
  const nodes = [node(0, 0, 0), node(1, 90, 0), node(2, 40, 70), node(-1, -50, 0)];
  const towards = (way) => stateTowards({ nodes }, nodes[0], way)?.cell;
  assert.equal(towards([1, 0]), 1);
  assert.equal(towards([0, 1]), 2);
  assert.equal(towards([-1, 0]), undefined);
});
