import { expect, test } from "vitest";
import { compileMatcher } from "../../src/policy/compile-matcher.ts";
import { matchesCall, mayMatchCall, parseCall } from "../../src/policy/match-call.ts";

const where = { cwd: "/srv/test/shop/src", top: "/srv/test/shop", home: "/srv/ann" };

function matches(triggers, fields) {
  const [matcher, call] = [compileMatcher({ triggers }), parseCall({ tool: "shell", paths: [], ...where, ...fields })];
  if (matchesCall(matcher, call)) expect(mayMatchCall(matcher, call)).toBe(true);
  return matchesCall(matcher, call);
}

test.each([
  ["gh pr diff 7 --stat", true],
  ["cd web && CI=1 gh  pr diff --stat | head", true],
  [`sh -c "gh pr diff --stat"`, true],
  ["echo $(gh pr diff --stat)", true],
  ["gh pr diff --name-only; git log --stat", false],
  [`git commit -m "gh pr diff --stat is gone"`, false],
  ["cat <<EOF\ngh pr diff --stat\nEOF", false],
])("a command pattern on %j matches: %s", (command, expected) => {
  for (const start of ["^", "", ".*"]) {
    expect(matches({ commandPatterns: [`${start}gh pr diff .*--stat`] }, { command })).toBe(expected);
  }
});

test("a command pattern reaches past a line break in an argument", () => {
  expect(matches({ commandPatterns: ["^git commit .*--amend"] }, { command: 'git commit -m "a\nb" --amend' })).toBe(
    true,
  );
});

test("~ in a pattern stands for the home folder", () => {
  expect(matches({ commandPatterns: ["^cat ~/notes"] }, { command: "cat /srv/ann/notes" })).toBe(true);
  expect(matches({ pathPatterns: ["~/.ssh/*"] }, { paths: ["/Users/bo/.ssh/config"] })).toBe(true);
});

test.each([
  ["*.sql", "/srv/test/shop/db/up.sql", true],
  ["src/**/*.ts", "cart/total.ts", true],
  ["./src/*.{ts,tsx}", "app.tsx", true],
  ["migrations/", "../db/migrations/1.sql", true],
  [".env*", "../.env.local", true],
  ["**/*.md", "/elsewhere/.notes/a.md", true],
  ["/etc/**", "/etc/hosts", true],
  ["src/*.ts", "C:\\code\\shop\\src\\app.ts", true],
  ["test/**", "app.ts", false],
  ["src/*.ts", "cart/total.ts", false],
  ["/etc/**", "etc/hosts", false],
])("the glob %s on %s matches: %s", (glob, path, expected) => {
  expect(matches({ pathPatterns: [glob] }, { tool: "edit", paths: [path] })).toBe(expected);
});

test("a file that a command redirects into is a file written", () => {
  expect(matches({ pathPatterns: ["db/*.sql"] }, { command: "cd ../db && echo x > up.sql" })).toBe(true);
});

test("a file that a command prints is a file read, and one that it only names is not", () => {
  expect(matches({ pathPatterns: ["*.sql"] }, { command: "sed -n 1,80p up.sql" })).toBe(true);
  expect(matches({ pathPatterns: ["*.sql"] }, { command: "sed s/a/b.sql notes; echo up.sql" })).toBe(false);
});

test("a tool name alone matches any use of it, under any agent's name", () => {
  expect(matches({ toolNames: ["apply_patch"] }, { tool: "edit" })).toBe(true);
  expect(matches({ toolNames: ["mcp__Mail__send"] }, { tool: "mcp__Mail__send" })).toBe(true);
  expect(matches({ toolNames: ["Bash"] }, { tool: "edit" })).toBe(false);
});

test("tool names narrow a pattern", () => {
  const triggers = { toolNames: ["Edit"], pathPatterns: ["*.lock"] };
  expect(matches(triggers, { tool: "edit", paths: ["yarn.lock"] })).toBe(true);
  expect(matches(triggers, { tool: "read", paths: ["yarn.lock"] })).toBe(false);
  expect(matches(triggers, { tool: "edit", paths: ["a.ts"] })).toBe(false);
});

test("keywords and error patterns match no call", () => {
  expect(matches({ keywords: ["ls"], errorPatterns: ["ls"] }, { command: "ls" })).toBe(false);
});
