import fc from "fast-check";
import { expect, test } from "vitest";
import { mayMatch } from "../../src/policy/matcher.ts";
import { requiredText } from "../../src/policy/required-text.ts";

test.each([
  ["^gh pr diff .*--stat", [["gh pr diff ", "--stat"]]],
  ["colou?r", [["colo", "r"]]],
  [String.raw`\bpackage\.json\b`, [["package.json"]]],
  ["^(npm|yarn) install", [[" install"]]],
  ["npm|yarn|.", [["npm"], ["yarn"], []]],
  ["[|(]abc", [["abc"]]],
  [String.raw`\x41\u0042c`, [["c"]]],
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
  fc.assert(fc.property(source, text, holds), { numRuns: 20_000 });
});
