import assert from "node:assert/strict";
import { test } from "node:test";
import { axisOver, scaleOf } from "../../src/chart/axes";
import { traceOf } from "../../src/chart/trace";

/** In a plot of 100 by 100 pixels, whose x runs from 0 to 10. */
function traced(y, axis) {
  const plot = { x: scaleOf({ low: 0, high: 10 }, 0, 100), y: scaleOf(axis, 100, 0) };
  const trace = traceOf({ x: y.map((_, i) => i), y }, plot, axis.floored);
  return JSON.parse(JSON.stringify(trace, (_, x) => (typeof x === "number" ? Math.round(x) : x)));
}
const written = (pieces) => pieces.map((piece) => piece.join(" "));
const linear = { low: 0, high: 10 };

test("a line is cut where it leaves the plot, at its true slope, and never runs along the edge", () => {
  const { pieces, points, crossings } = traced([5, 15, 863, 20, 0], linear);
  assert.deepEqual(written(pieces), ["0,50 5,0", "35,0 40,100"]);
  assert.deepEqual(written([points, crossings]), ["0,50 40,100", "5,0 35,0"]);
});

test("a line may cross the whole plot, lie along its edges, or miss it", () => {
  assert.deepEqual(written(traced([-10, 30], linear).pieces), ["3,100 5,0"]);
  assert.deepEqual(written(traced([10, 10, 0, 0], linear).pieces), ["0,0 10,0 20,100 30,100"]);
  assert.deepEqual(traced([11, Number.POSITIVE_INFINITY], linear).pieces, []);
});

test("0 is off a log axis, unless the axis has a floor whose tick says so", () => {
  assert.deepEqual(written(traced([10, 0], { log: true, low: 1, high: 100 }).pieces), ["0,50 0,100"]);
  const floored = axisOver("", [100, 10, 0], true);
  assert.deepEqual([floored.floored, written(traced([10, 0], floored).pieces)], ["zero", ["0,50 10,100"]]);
  assert.equal(axisOver("", [100, 1e-9, 0], true, 6).floored, true);
});
