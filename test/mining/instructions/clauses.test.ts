import { expect, test } from "vitest";
import { readClauses } from "../../../src/mining/instructions/clauses.ts";

const read = (text) => readClauses([{ text }])[0].map(({ mood, terms }) => `${mood}: ${terms.join(" ")}`);

test.each([
  ["ok, fix the footer, and make small commits", ["order: fix footer", "order: small commit"]],
  ["commit and push", ["order: commit push"]],
  ["prefer tabs over spaces", ["order: tab !space"]],
  ["don't push before the tests pass", ["ban: !push befor test pass"]],
  ["don't skip the tests", ["ban: !skip test"]],
  ["don't forget the changelog", ["order: changelog"]],
  ["before you commit, run the linter", ["order: befor commit run lint"]],
  ["no comments that repeat the code", ["ban: !comment repeat code"]],
  ["where is the config read?", ["question: config read"]],
  ["npmではなくpnpmを使って", ["order: pnpm !npm"]],
  ["分别测试", ["fragment: 分别 test"]],
])("%s", (text, clauses) => {
  expect(read(text)).toEqual(clauses);
});

test("a slip of the fingers is mended, but a short name is not its neighbour", () => {
  expect(read("add a rgeression tset with pnpm, npm, lint and link")).toEqual([
    "order: add regress test pnpm npm lint link",
  ]);
});

test("of a long paste only the ends and the standing rules are read", () => {
  const middle = Array.from({ length: 12 }, () => `Move the widget ${"far ".repeat(30)}away.`);
  const text = [...middle, "Never touch the vendor folder.", ...middle].join("\n");
  expect(read(text)).toHaveLength(9);
  expect(read(text)).toContain("ban: !chang !vendor !folder");
});
