import assert from "node:assert/strict";
import { test } from "node:test";
import { atLeast, atMost, compact, count, logTick, readable, signed } from "../../src/ui/format";
import { readNumber, readNumbers, typed } from "../../src/ui/typedNumber";
import { seeded } from "../support/seeded.mjs";

const meanings = (text, limits) => {
  const { value, readings = [], problem } = readNumber(text, limits);
  return problem ? readings : [value];
};

const anySize = (random) => (random(2) ? -1 : 1) * 10 ** (random(24e6) / 1e6 - 12);

test("a text with one likely reading is that number", () => {
  const cases = {
    "10,000": 1e4,
    "-1,000": -1e3,
    "−1,000": -1e3,
    "1,234,567": 1234567,
    "1,234.5": 1234.5,
    "10 000": 1e4,
    "0,25": 0.25,
    "0,125": 0.125,
    "1,5": 1.5,
    "1,1250": 1.125,
    1.125: 1.125,
    "1.000": 1,
    ".5": 0.5,
    "2/3": 2 / 3,
    "4 M": 4e6,
    "2.5k": 2500,
    "4.0e−5": 4e-5,
    "−4.0 × 10⁻⁵": -4e-5,
    "10⁻³": 1e-3,
    "10^6": 1e6,
    " +0.3 ": 0.3,
  };
  for (const [text, value] of Object.entries(cases)) assert.deepEqual(meanings(text), [value], text);
});

test("a text with two likely readings gives both, unless the box rules one out", () => {
  assert.deepEqual(meanings("1,125"), [1125, 1.125]);
  assert.deepEqual(meanings("1,125", { whole: true }), [1125]);
  assert.deepEqual(meanings("1,125", { least: 0, most: 5 }), [1.125]);
  assert.deepEqual(meanings("10.000", { whole: true }), [1e4, 10]);
  assert.deepEqual(meanings("72.9%"), [0.729, 72.9]);
  assert.deepEqual(meanings("20%", { fraction: true }), [0.2]);
});

test("anything else is no number", () => {
  for (const text of [
    "",
    "-",
    "0.9^2",
    "1e",
    "1,2,3",
    "1.000.000",
    "1,00,0",
    "1/0",
    "1/2/3",
    "1m",
    "0x10",
    "1 2",
    "1e999",
  ])
    assert.deepEqual(meanings(text), [], text);
});

test("what the page prints is read back, or is among the readings that it asks about", () => {
  const random = seeded(7);
  for (let i = 0; i < 3000; i++) {
    const x = anySize(random);
    assert.deepEqual(meanings(typed(x)), [x]);
    for (const text of [compact(x), readable(x), signed(x), compact(x, 6)])
      assert.ok(
        meanings(text).some((read) => Math.abs(read / x - 1) < 0.006),
        text,
      );
    const whole = Math.round(Math.abs(x));
    for (const text of [count(whole), typed(whole, true)]) assert.deepEqual(meanings(text, { whole: true }), [whole]);
  }
  for (const x of [1e-12, 2e-3, 0.5, 100, 3e4]) assert.deepEqual(meanings(logTick(x)), [x]);
});

test("a list is read as it was meant, or refused", () => {
  const cases = {
    "1,500, 2,500": [1500, 2500],
    "100,200,500": [100, 200, 500],
    "0,1": [0, 1],
    "10,000": [1e4],
    "−1,000, 0, 10,000,": [-1e3, 0, 1e4],
    "0.5, 0.9,0.99": [0.5, 0.9, 0.99],
    "0,5; 0,9": [0.5, 0.9],
    "0,5, 0,9": [0.5, 0.9],
    "1e-3, 4 M": [1e-3, 4e6],
  };
  for (const [text, values] of Object.entries(cases)) assert.deepEqual(readNumbers(text), { values }, text);
  for (const text of ["100,200, 300", "1,2, 3", "1,000,10,000", "1,500; 2", "1, two"])
    assert.ok(readNumbers(text).problem, text);
});

test("a bound is rounded outward, so that it stays true", () => {
  assert.deepEqual(
    [atMost(6038, 2), atMost(6038.2), atLeast(6038.7), atMost(0.1 + 0.2)],
    ["6,100", "6,039", "6,038", "0.3"],
  );
  const random = seeded(3);
  for (let i = 0; i < 3000; i++) {
    const [x, digits] = [anySize(random), 2 + (i % 3)];
    const [low, high] = [atLeast(x, digits), atMost(x, digits)].map((text) => meanings(text)[0]);
    assert.ok(low <= x && x <= high && high - low <= 0.11 * Math.abs(x), `${low} ${x} ${high}`);
  }
});
