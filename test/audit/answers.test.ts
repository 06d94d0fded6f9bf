import { expect, test } from "vitest";
import { progressOf, standingOf } from "../../src/audit/answers.ts";
import { guardFor } from "../../src/audit/guard-offer.ts";
import { answersOf } from "../../src/reports/layout/answers.ts";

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
  ["Sign the commits and don't open the PR as a draft", undefined],
  ["Failing tests, builds or lint", undefined],
])("the guard for the theme %j is %s", (title, guard) => {
  expect(guardFor({ title, quotes: [] })).toBe(guard);
});

test("with too few conversations for a verdict, the answers still give the rates", () => {
  const tallies = [...talks([8, 8], { model: "a", agent: "x" }), ...talks([2], { model: "b", agent: "x", late: true })];
  const audit = {
    ...{ themes: [], actions: [], candidates: [], judge: { deepRead: 0 }, withoutTheme: { count: 18 } },
    totals: { prompts: { count: 60 }, pushback: { count: 18 } },
    progress: progressOf(tallies, basis, {}),
    standings: ["model", "agent"].map((by) => standingOf(by, tallies, basis, {})),
  };
  const [, better, model] = answersOf(audit).map(({ sentences }) => sentences[0].map(({ text }) => text).join(""));
  expect(better).toMatch(/^Cannot tell: pushback went from 40% of prompts to 10% .* too few conversations/);
  expect(model).toMatch(/^Cannot tell: a gets 40% pushback and b 10%, .* too few conversations/);
});
