import fc from "fast-check";
import { expect, test } from "vitest";
import { mayMatch } from "../../src/policy/matcher.ts";
import { commandFilters, requiredText } from "../../src/policy/required-text.ts";

test.each([
  ["^gh pr diff .*--stat", [["gh pr diff "], ["--stat"]]],
  ["colou?r", [["colo"], ["r"]]],
  [String.raw`\bpackage\.json\b`, [["package.json"]]],
  ["^(npm|yarn) install", [[" install"], ["npm", "yarn"]]],
  ["npm|yarn|.", []],
  ["[|(]abc", [["abc"]]],
  [String.raw`\x41\u0042c`, [["ABc"]]],
])("every match of %s contains %j", (source, expected) => {
  expect(requiredText(source)).toEqual(expected);
});

test("no text that matches lacks the required text", () => {
  const steps = String.raw`a b ab . * + ? | ( ) (?! (?: [ab] [^a] {0,2} {2} { \. \b \x61 \1 ^ $`.split(" ");
  const source = fc.array(fc.constantFrom(...steps), { maxLength: 7 }).map((parts) => parts.join(""));
  const text = fc.string({ unit: fc.constantFrom("a", "b", ".", "{"), maxLength: 6 });
  const holds = (written, sample) => {
    try {
      if (!new RegExp(written).test(sample)) return;
    } catch {
      return;
    }
    expect(mayMatch({ source: written, needs: requiredText(written) }, sample)).toBe(true);
  };
  fc.assert(fc.property(source, text, holds), { numRuns: 10_000, seed: 1 });
});

const filtersOf = (...sources) => commandFilters(sources.map((source) => ({ source })));

test("a filter never holds back a text that a pattern matches", () => {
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
      for (const filter of filtersOf(...sources)) expect(sample).toMatch(new RegExp(filter));
    }),
    { numRuns: 1000, seed: 1 },
  );
});

test("alternatives still narrow the search", () => {
  expect(filtersOf("^(?:npm|yarn) (run )?test\\b")).toEqual(["test\\b", "\\bnpm\\b|\\byarn\\b", ""]);
});
