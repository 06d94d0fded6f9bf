import { expect, test } from "vitest";
import { isExceptionTo } from "../../../src/mining/instructions/cluster/same-rule.ts";

const cluster = (terms, times, score) => ({
  clauses: Array.from({ length: times }, () => ({ terms })),
  core: new Map(terms.map((term) => [term, 1])),
  score,
  plain: false,
});
const rule = cluster(["!deploi", "!fridai"], 6, 0.9);

test("a doubtful and rarer opposite is an exception to the rule, but a sure one is a rule of its own", () => {
  expect(isExceptionTo(rule, cluster(["deploi", "fridai"], 2, 0.2))).toBe(true);
  expect(isExceptionTo(rule, cluster(["deploi", "fridai"], 2, 0.8))).toBe(false);
  expect(isExceptionTo(rule, cluster(["deploi", "stage"], 2, 0.2))).toBe(false);
});
