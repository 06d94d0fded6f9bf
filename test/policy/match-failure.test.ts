import { expect, test } from "vitest";
import { compileMatcher } from "../../src/policy/compile-matcher.ts";
import { matchesFailure, parseOutput } from "../../src/policy/match-failure.ts";

test.each([
  ["^unknown flag: --stat$", "Exit code 1\nunknown flag: --stat\nUsage:", true],
  ["error: no tests", "\u001b[31merror\u001b[0m: no tests", true],
  ["cannot open ~/.cache", "cannot open /home/ann/.cache", true],
  ["FATAL", `${"ok\n".repeat(100_000)}FATAL`, true],
  ["unknown flag: --stat", "unknown flag: --all", false],
])("the error pattern %j is tried on lines of plain output", (pattern, output, expected) => {
  expect(matchesFailure(compileMatcher({ triggers: { errorPatterns: [pattern] } }), parseOutput(output))).toBe(
    expected,
  );
});
