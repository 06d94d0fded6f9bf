import { expect, test } from "vitest";
import { listKeptTyping } from "../../../src/mining/instructions/find-kept-typing.ts";

test.each([
  ["use the linter (the fast one", "use the linter"],
  ["not the slow one) before a commit", "before a commit"],
  ["call init() first", "call init() first"],
])("an example keeps no half of an aside: %s", (example, shown) => {
  expect(listKeptTyping([{ example, prompts: [] }], [])[0].example).toBe(shown);
});
