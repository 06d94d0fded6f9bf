import { expect, test } from "vitest";
import { opportunityChoices } from "../../src/effect/derive-opportunity.ts";
import { ruleOf } from "../../src/lessons/lesson.ts";

function firstChoice(fields) {
  return opportunityChoices({
    ...ruleOf({ summary: "", problem: "It fails.", solution: "", ...fields }),
    bases: [],
  })[0];
}
const runsOf = (...heads) => ({ commandPatterns: heads.map((head) => `\\b${head}\\b`) });

test("the right command counts as well as the wrong one", () => {
  const triggers = { commandPatterns: ["^npm\\s+install\\b"] };
  expect(firstChoice({ triggers, solution: "Run `pnpm install --frozen` for `deps`." })).toEqual(
    runsOf("npm install", "pnpm install"),
  );
});

test("when only the wrong command is known, any command is an opportunity", () => {
  const triggers = { commandPatterns: ["^npm install"] };
  expect(firstChoice({ triggers, solution: "Use pnpm install." })).toEqual({ toolNames: ["shell"] });
});

test("a failure with no command pattern is measured on the command that its summary names", () => {
  const triggers = { errorPatterns: ["not permitted"] };
  expect(firstChoice({ triggers, summary: "`cargo test --all` fails in the sandbox" })).toEqual(runsOf("cargo test"));
});

test("an instruction is measured on its trigger", () => {
  const triggers = { commandPatterns: ["^git tag v"] };
  expect(firstChoice({ triggers, problem: "The changelog goes stale." })).toEqual(triggers);
});

test.each([
  [{ commandPatterns: ["^npm install"] }, "Use pnpm, not npm."],
  [{ commandPatterns: ["^npm\\b"] }, "Use pnpm, not npm, unless told otherwise."],
  [{ commandPatterns: ["^npm\\b"] }, "Use pnpm instead of `npm`."],
  [{ commandPatterns: ["^git push .*--force"] }, "Never force-push a shared branch."],
  [{ pathPatterns: ["generated/**"] }, "Do not edit the generated files by hand."],
])("a trigger that is the forbidden thing is no opportunity, or success would have none: %j", (triggers, solution) => {
  expect(firstChoice({ triggers, solution, problem: "It is unwanted." })).toEqual({});
});

test("a ban with a condition leaves its trigger as the opportunity", () => {
  const triggers = { commandPatterns: ["^git commit"] };
  expect(firstChoice({ triggers, solution: "Never commit without linting.", problem: "CI goes red." })).toEqual(
    triggers,
  );
});
