import { expect, test } from "vitest";
import { backtest } from "../../src/backtest/backtest.ts";
import { ruleOf } from "../../src/lessons/lesson.ts";
import { STAT } from "../lessons/sample.ts";
import { sandbox } from "../support/sandbox.ts";
import { scanned, session } from "../support/transcript.ts";

const fresh = sandbox();
fresh.write("api/go.mod", "");
const box = await scanned(
  [
    session()
      .user("Review the open pull request")
      .fail("cd web && gh  pr \\\n diff 7 --stat", "unknown flag: --stat")
      .run("gh pr diff 7 --name-only")
      .run('echo "gh pr diff --stat"')
      .run("gh pr diff 8")
      .user("Please reply about the migration"),
    session({ cwd: `${fresh.home}/api`, at: "2026-03-09T10:00:00Z" })
      .user("Add a column")
      .edit(`${fresh.home}/api/db/1.sql`)
      .run("echo x > db/2.sql")
      .run("cat db/2.sql")
      .user("You forgot the migration")
      .fail("env PAGER= gh pr diff --stat", "unknown flag: --stat"),
  ],
  fresh,
);

const tried = (fields, options) => box.read((history) => backtest(history, ruleOf({ ...STAT, ...fields }), options));
const idsOf = async (query) => (await box.sql(query)).map(({ id }) => id);

test("a pattern matches the commands that really ran, however they were spaced", async () => {
  const occurrences = await idsOf("FROM tool_calls WHERE outcome = 'failed'");
  expect(await tried({}, { occurrences })).toMatchObject({
    ...{ sessions: 2, firedInFamilies: 2, failures: 2, stopped: { calls: 0 } },
    calls: { matched: 2, fine: 0, failed: 2 },
    occurrences: { known: 2, ahead: 2 },
  });
});

test("a hint fires and a nudge stops once a session, and a guard stops every match", async () => {
  const triggers = { commandPatterns: ["^gh pr diff"] };
  expect(await tried({ triggers })).toMatchObject({ fired: 2, calls: { matched: 4, fine: 2 } });
  expect((await tried({ triggers, type: "nudge" })).stopped).toEqual({ calls: 2, fine: 0 });
  const { stopped, examples } = await tried({ triggers, type: "guard" });
  expect(stopped).toEqual({ calls: 4, fine: 2 });
  expect(examples.stoppedFine.map(({ text }) => text)).toEqual(["gh pr diff 8", "gh pr diff 7 --name-only"]);
});

test("a trigger that matches only the occurrence's own prompt or error is not ahead of it", async () => {
  const occurrences = await idsOf("FROM moments WHERE text = 'You forgot the migration'");
  const ahead = async (fields) => (await tried(fields, { occurrences })).occurrences.ahead;
  expect(await ahead({ triggers: { keywords: ["migrations"] } })).toBe(0);
  expect(await ahead({ triggers: { pathPatterns: ["db/*.sql"] } })).toBe(1);
  expect(await ahead({ type: "protocol", triggers: {} })).toBe(1);
  const failures = { occurrences: await idsOf("FROM tool_calls WHERE outcome = 'failed'") };
  expect((await tried({ triggers: { errorPatterns: ["unknown flag"] } }, failures)).occurrences.ahead).toBe(0);
});

test("paths match edits, reads and redirections, tools narrow them, and keywords match by stem", async () => {
  const matched = async (triggers) => (await tried({ triggers })).calls.matched;
  expect(await matched({ pathPatterns: ["db/*.sql"] })).toBe(3);
  expect(await matched({ pathPatterns: ["db/*.sql"], toolNames: ["edit"] })).toBe(1);
  expect(await matched({ toolNames: ["shell"] })).toBe(7);
  expect((await tried({ triggers: { keywords: ["replies"] } })).prompts).toBe(1);
});

test("scope and filters narrow the replay, and a checkout that is gone cannot tell its stacks", async () => {
  expect(await tried({ scopes: [{ name: "shop", keys: [] }] })).toMatchObject({ sessions: 1, failures: 1 });
  expect(await tried({}, { filter: { since: "2026-03-09T10:00:15.000Z" } })).toMatchObject({
    sessions: 1,
    failures: 1,
  });
  expect(await tried({ stacks: ["go"] })).toMatchObject({ sessions: 1, cannotTell: 1, failures: 1 });
  expect(await tried({ stacks: ["rust"] })).toMatchObject({ sessions: 0, cannotTell: 1, failures: 0 });
});

test("the command takes a pattern, and refuses one that can run away", () => {
  const { examples } = box.json(["backtest", "--command", "^gh pr diff .*--stat"]);
  expect(examples.matched.map(({ excerpt }) => excerpt)).toEqual(["gh pr diff --stat", "gh pr diff 7 --stat"]);
  expect(box.run(["backtest", "--command", ".*.*x"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("run away"),
  });
});
