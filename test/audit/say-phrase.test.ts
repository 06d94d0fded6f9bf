import fc from "fast-check";
import { expect, test } from "vitest";
import { anyWordOf, phraseFinder, spokenText } from "../../src/audit/say-phrase.ts";

const says = (prompt, phrase) => phraseFinder(phrase)(spokenText(prompt));

test.each([
  ["Try AGAIN.", "again"],
  ["against it, again", "again"],
  ["I  told\nyou so", "I told you"],
  ["don’t do that", "don't"],
  ["don't do that", "DON’T"],
  ["say 'again' twice", "again"],
  ['I want a "table" here', "table"],
  ["use C++, please", "c++"],
  ["請再試again一次", "again"],
  ["我說過了不要改", "說過"],
  ["ещё раз, пожалуйста", "ЕЩЁ РАЗ"],
  ["le cafe\u0301 est froid", "café"],
  ["nono no no", "no no"],
])("%j says %j", (prompt, phrase) => {
  expect(says(prompt, phrase)).toBe(true);
  expect(prompt).toMatch(new RegExp(anyWordOf([phrase]), "iu"));
});

test.each([
  ["run it against main", "again"],
  ["the stable branch", "table"],
  ["see retry_again", "again"],
  ["I don't know", "don"],
  ["un café", "caf"],
  ["look:\n```\nplease try again\n```", "again"],
  ["call `again()` here", "again"],
  ["> shall I run it again?\nyes", "again"],
  ["it prints\nnpm ERR! network timeout, try again", "again"],
  ["I `x` said", "I said"],
])("%j does not say %j", (prompt, phrase) => {
  expect(says(prompt, phrase)).toBe(false);
});

test("any text can be a phrase, and finds itself", () => {
  const phrases = fc.string({ unit: "grapheme", minLength: 1 }).filter((text) => text.trim() !== "");
  fc.assert(fc.property(phrases, (phrase) => phraseFinder(phrase)(phrase.normalize())));
});
