import { expect, test } from "vitest";
import { ruleOf } from "../../src/lessons/lesson.ts";
import { caseMender } from "../../src/lessons/path-case.ts";
import { sandbox } from "../support/sandbox.ts";

test("a check that needs all its files does not need the misspelt one beside the real one", () => {
  const box = sandbox();
  for (const file of [".git/config", "CHANGELOG.md"]) box.write(`shop/${file}`, "");
  const changedOf = (more) => {
    const check = { when: ["**"], ran: ["^make lint"], changed: ["changelog.md"], ...more };
    const rule = ruleOf({ summary: "s", problem: "p", solution: "s", type: "check", check });
    return caseMender(`${box.home}/shop`)(rule).check.changed;
  };
  expect(changedOf({})).toEqual(["changelog.md", "CHANGELOG.md"]);
  expect(changedOf({ all: true })).toEqual(["CHANGELOG.md"]);
});
