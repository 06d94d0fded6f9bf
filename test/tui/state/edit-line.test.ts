import { expect, test } from "vitest";
import { editLine, lineOf } from "../../../src/tui/state/edit-line.ts";

test.each([
  ["ab", "left x", "ax|b"],
  ["a👩‍👩‍👧", "backspace", "a|"],
  ["one two ", "ctrl-w", "one |"],
  ["one two", "home ctrl-right ctrl-k", "one|"],
  ["中文", "home delete end 😀", "文😀|"],
  ["a", "pagedown right", "a|"],
])("%s, then %s, gives %s", (start, keys, expected) => {
  const { text, caret } = keys.split(" ").reduce(editLine, lineOf(start));
  expect(`${text.slice(0, caret)}|${text.slice(caret)}`).toBe(expected);
});
