import fc from "fast-check";
import { expect, test } from "vitest";
import { commandSieves } from "../../src/backtest/prefilter.ts";

const sievesOf = (...sources) => commandSieves(sources.map((source) => ({ source })));

test("a sieve never holds back a text that a pattern matches", () => {
  const piece = fc.constantFrom(
    "a",
    "b",
    "ab",
    " ",
    ".",
    "a?",
    "b*",
    "(a|b)",
    "(ab)?",
    "(ba)+",
    "(a|)",
    "(?!b)",
    "^",
    "\\b",
    "\\s+",
    "( |a)",
    "[ab]",
    "|",
  );
  const pattern = fc.array(piece, { minLength: 1, maxLength: 5 }).map((pieces) => pieces.join(""));
  const text = fc.string({ unit: fc.constantFrom("a", "b", " "), maxLength: 6 });
  fc.assert(
    fc.property(fc.array(pattern, { minLength: 1, maxLength: 2 }), text, (sources, sample) => {
      fc.pre(sources.some((source) => new RegExp(source).test(sample)));
      for (const sieve of sievesOf(...sources)) expect(sample).toMatch(new RegExp(sieve));
    }),
    { numRuns: 1000 },
  );
});

test("alternatives still narrow the search", () => {
  expect(sievesOf("^(?:npm|yarn) (run )?test\\b")).toEqual(["test\\b", "\\bnpm\\b|\\byarn\\b", ""]);
});
