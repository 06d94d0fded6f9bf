import { expect, test } from "vitest";
import { commandsOf } from "../../src/shell/commands.ts";
import { matchesCommand } from "../../src/shell/matches-command.ts";

const matches = (pattern: RegExp, line: string) => commandsOf(line).some((command) => matchesCommand(pattern, command));

test.each([/^npm test$/, /^timeout/, /^CI=1/, /2>&1/])("%s matches the command or a layer around it", (pattern) => {
  expect(matches(pattern, "CI=1 timeout 9 npm test 2>&1")).toBe(true);
});

test("a match cannot begin in quoted prose", () => {
  expect(matches(/git push/, 'echo "git push" --note="then git push"')).toBe(false);
  expect(matches(/--force/, 'git commit -m "no --force here" --force')).toBe(true);
  expect(matches(/^git commit .*WIP/, 'git commit -m "a WIP"')).toBe(true);
});

test("a system folder before the program is ignored, and a project's is not", () => {
  expect(matches(/^python /, "/usr/bin/python a.py")).toBe(true);
  expect(matches(/^python /, ".venv/bin/python a.py")).toBe(false);
});

test("git's own options do not hide its subcommand", () => {
  expect(matches(/^git push .*--force/, "git -C 'my app' -c a=b --no-pager push origin --force")).toBe(true);
  expect(matches(/^git -C/, "git -C app push")).toBe(true);
  expect(matches(/^git push/, "git -C push status")).toBe(false);
});
