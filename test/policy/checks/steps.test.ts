import { expect, test } from "vitest";
import { compileCheck } from "../../../src/policy/checks/compile-check.ts";
import { readCall, stepsOf } from "../../../src/policy/checks/steps.ts";

function passes(command, ran = "lint|tsc|pytest") {
  const call = readCall({ tool: "shell", command, paths: [] });
  return stepsOf(compileCheck({ when: ["**"], ran: [ran] }), call, () => ({ outcome: "ok" })).length > 0;
}

test.each([
  "pnpm lint --help",
  "pnpm lint -- --version",
  "pnpm lint -h 2>&1 | head",
  "npx tsc -v",
  "pnpm help lint",
  "pytest --collect-only -q",
])("%j does no work, and satisfies no check", (command) => {
  expect(passes(command)).toBe(false);
});

test.each(["pytest -v", "pytest -k help", "pnpm lint --help && pnpm lint", "lint -h db.local"])(
  "%j counts",
  (command) => {
    expect(passes(command)).toBe(true);
  },
);

test("a check may ask for such an option itself", () => {
  expect(passes("./cli --help", "^./cli --help")).toBe(true);
});
