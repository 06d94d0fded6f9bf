import { expect, test } from "vitest";
import { progressOf, standingOf } from "../../src/audit/answers.ts";
import { guardFor } from "../../src/audit/guard-offer.ts";

const basis = { halfway: "2026-03-10T00:00:00.000Z", compared: {} };
let families = 0;
/** One conversation of 20 prompts for each count of pushback. */
const talks = (counts, marks) =>
  counts.map((pushback) => ({ family: `f${families++}`, prompts: 20, pushback, late: false, ...marks }));
const change = (early, late) => progressOf([...talks(early), ...talks(late, { late: true })], basis, {}).change;
const [MANY, FEW] = [
  [8, 9, 7, 10, 8, 9, 8, 7],
  [1, 2, 1, 0, 2, 1, 1, 2],
];

test("a change across conversations is told, in either direction", () => {
  expect([change(MANY, FEW), change(FEW, MANY), change(MANY, MANY)]).toEqual(["down", "up", "cannot tell"]);
});

test("one bad conversation is no trend, and nor are a few", () => {
  expect(change(FEW, [20, ...FEW.slice(1)])).toBe("cannot tell");
  expect(change([10, 10, 10], [0, 0, 0])).toBe("cannot tell");
});

test("a model is above only those that it clearly differs from", () => {
  const models = (counts) => Object.entries(counts).flatMap(([model, own]) => talks(own, { model }));
  const above = (counts) => standingOf("model", models(counts), basis, {}).above;
  expect(above({ a: FEW, b: MANY, rare: [20], unknown: MANY })).toEqual(["a"]);
  expect(above({ a: FEW, b: [...MANY, 10], c: MANY })).toEqual(["a"]);
  expect(above({ a: MANY, b: MANY })).toEqual([]);
});

test.each([
  ["Don't push until I say so", "send-gate"],
  ["Pushing without being asked", "send-gate"],
  ["Deleting without being asked", "delete-guard"],
  ["Editing before discussing", "go-gate"],
  ["don't change any code yet", "go-gate"],
  ["push the branch when you are done", undefined],
  ["Failing tests, builds or lint", undefined],
])("the guard for the theme %j is %s", (title, guard) => {
  expect(guardFor({ title, quotes: [] })).toBe(guard);
});
