import { expect, test } from "vitest";
import { addPhrases, emptyBook, matchPhrases } from "../../../src/signals/pushback/phrase-book.ts";
import { sentencesOf } from "../../../src/signals/pushback/sentences.ts";

function matches(phrases, text) {
  const book = emptyBook();
  addPhrases(book, "cue", phrases);
  let found = false;
  for (const { tokens } of sentencesOf(text)) {
    for (const index of tokens.keys()) matchPhrases(book, tokens, index, () => (found = true));
  }
  return found;
}

test.each([
  ["you (just) broke/ruined it", "You ruined it", "you fixed it"],
  ["^ but", "Ok, so... hmm, but why", "all but one"],
  ["again $", "It broke again. Sigh", "again and so on"],
  ["you * it", "you went and broke it", "you went out and then broke it"],
  ["you * it", "you broke it", "not you. It works"],
  ["do not", "DON’T", "donut"],
  ["não", "nao", "naoko"],
  ["还是 不行", "這樣還是不行啊", "还是可以"],
])("%s matches %j and not %j", (phrases, matching, other) => {
  expect([matches(phrases, matching), matches(phrases, other)]).toEqual([true, false]);
});
