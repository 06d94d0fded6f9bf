import { expect, test } from "vitest";
import { intake } from "../../src/lessons/intake.ts";
import { compileMatcher } from "../../src/policy/compile-matcher.ts";
import { matchesCall, parseCall } from "../../src/policy/match-call.ts";
import { matchesFailure, parseOutput } from "../../src/policy/match-failure.ts";
import { STAT } from "./sample.ts";

const PLACE = { cwd: "/srv/ada/shop", top: "/srv/ada/shop", home: "/srv/ada" };

function matcherOf(triggers) {
  const { rule, reasons } = intake({ ...STAT, triggers }, { userHome: PLACE.home });
  expect(reasons).toBeUndefined();
  expect(intake(rule).rule.triggers).toEqual(rule.triggers);
  return compileMatcher(rule);
}

const fires = (matcher, call) => matchesCall(matcher, parseCall({ ...PLACE, tool: "shell", paths: [], ...call }));

test.each([
  ["\bnpm publish\b", "npm publish --tag next", "pnpm publisher"],
  ["\\\\bnpm\\\\s+publish", "npm publish", "npm pack"],
  ["/^npm publish/", "npm publish", "npm pack"],
  ["/drop table/i", "psql -c DROP TABLE", "psql -l"],
  ["(?i)^remove-item", "Remove-Item x", "Get-Item x"],
  ["`npm publish`", "npm publish", "npm pack"],
  ["!npm publish …", "npm publish", "npm pack"],
  ["NPM PUBLISH", "npm publish", "npm pack"],
  ["run_shell_command(npm publish)", "npm publish", "npm pack"],
  ["$ npm publish", "npm publish", "npm pack"],
  ["Bash(npm publish:*)", "npm publish --tag next", "npm pack"],
  ["^npm[[:space:]]+publish", "npm publish", "npm pack"],
  ["\\<npm publish\\>", "npm publish", "pnpm publish"],
  ["\\Anpm publish\\z", "npm publish", "npm publish x"],
  ["git push * --force", "git push origin main --force", "git push origin"],
  ["^git push.*\\b--force\\b", "git push --force", "git push"],
  ["git push*--force", "git push origin --force", "git push origin"],
  ["git push *--force*", "git push origin --force", "git push origin"],
  ["git push <remote> <branch> --force", "git push origin main --force", "git push origin main"],
  ["Git Push", "git push", "git pull"],
  ["“git push”", "git push", "git pull"],
  ["r'^git push'", "git push", "git pull"],
  ["regex:^git push", "git push", "git pull"],
  ["\ufeff% git  push;", "git push", "git pull"],
  ["m/git push/", "git push", "git pull"],
  ["git {push,pull}", "git pull", "git fetch"],
  ["git\\s\\+push.*\\(--force\\|-f\\)", "git push -f", "git push"],
  ["\\Qgit push\\E.{,20}--force", "git push origin --force", "git push"],
  ["^git push", "git.exe push", "git.exe pull"],
  ["git push —force", "git push --force", "git push"],
  ["^curl .*\\| *(ba)?sh", "cd x && curl -s host/i | bash", 'git commit -m "curl x | sh"'],
  ["^git add .*&& git commit", "git add . && git commit", "git add ."],
  ["^rm -rf /srv/ada$", "rm -rf $HOME", "rm -rf /srv/ada/tmp"],
  ["^rm -rf ~$", "rm -rf /home/bob", "rm -rf /home/bob/tmp"],
  ["^type ~", "type C:\\Users\\bob", "type x"],
])("the command pattern %j fires on %s, and not on %s", (pattern, hit, miss) => {
  const matcher = matcherOf({ commandPatterns: [pattern] });
  expect([fires(matcher, { command: hit }), fires(matcher, { command: miss })]).toEqual([true, false]);
});

test.each([
  ["vendor", "lib/vendor/a/b.go", "vendored.go"],
  ["/vendor/", "vendor/b.go", "lib/vendor/b.go"],
  ["db\\*.sql", "db/1.sql", "1.sql"],
  ["*.pem, *.key", "a/b.key", "a/b.txt"],
  ["*.{pem, key}", "b.key", "b.txt"],
  ["*.pem *.key", "a/b.key", "a/b.txt"],
  [".sql", "db/1.sql", "db/1.txt"],
  ["\\.sql", "db/1.sql", "db/1.txt"],
  ["package\\.json", "package.json", "a.json"],
  ["db/**.{sql}", "db/old/1.sql", "1.sql"],
  ["db/...", "db/old/1.sql", "1.sql"],
  ["*migration*", "db/migrations/1.sql", "db/1.sql"],
  ["$CLAUDE_PROJECT_DIR/db", "db/1.sql", "lib/db/1.sql"],
  ["glob:db/1.sql:12", "db/1.sql", "db/2.sql"],
  ["$HOME/.ssh", "/srv/ada/.ssh/config", ".ssh/config"],
  ["app/(auth)/**", "app/(auth)/page.tsx", "app/page.tsx"],
  ["/etc/**", "/etc/hosts", "etc/hosts"],
])("the path %j fires on %s, and not on %s", (glob, hit, miss) => {
  const matcher = matcherOf({ pathPatterns: [glob] });
  expect([hit, miss].map((path) => fires(matcher, { tool: "edit", paths: [path] }))).toEqual([true, false]);
});

test.each(["cp a.txt .env", "mv a .env", "sed -i --expression=s/a/b/ .env", "rm .env"])(
  "%s changes a file",
  (command) => {
    expect(fires(matcherOf({ pathPatterns: [".env"] }), { command })).toBe(true);
  },
);

test.each([
  [{ commandPatterns: ["git push\\|git reset"] }, "two ways"],
  [{ commandPatterns: ["git push --force, git reset --hard"] }, "several commands"],
  [{ pathPatterns: ["db/.*"] }, "regular expression"],
  [{ pathPatterns: ["Edit(db/**)"] }, "permission rule"],
])("%j is refused", (triggers, reason) => {
  expect(intake({ ...STAT, triggers }).reasons).toEqual([expect.stringContaining(reason)]);
});

test("an error pattern takes the same forms", () => {
  const matcher = matcherOf({ errorPatterns: ["/no such \bfile/i"] });
  expect(matchesFailure(matcher, parseOutput("cat: No such file"))).toBe(true);
});

test.each([
  "db/1.sql#L3",
  "db/1.sql:3:4",
  "db/<name>.sql",
  "*.py\n*.sql",
  "*.sql files",
  "$(pwd)/db",
  "//srv/ada/shop/db",
])("the path %j is read as it was meant", (written) => {
  const matcher = matcherOf({ pathPatterns: [written] });
  expect(["db/1.sql", "src/a.ts"].map((path) => fires(matcher, { tool: "edit", paths: [path] }))).toEqual([
    true,
    false,
  ]);
});
