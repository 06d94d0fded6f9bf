import { expect, test } from "vitest";
import { tag } from "../support/tag.ts";
import { scanned, session } from "../support/transcript.ts";

const HOSTILE = "\x1b]0;owned\x07\x1b[2J\x9b31m";
const other = tag({
  trigger: "make",
  problem: `The build needs a clean tree.${HOSTILE}`,
  solution: "Run make clean before every build.",
});
const twoTags = () =>
  scanned([
    session({ id: "s1", branch: "fix/stash" }).user(`go${HOSTILE}`).reply(tag()),
    session({ id: "s2", branch: "fix/stash" }).user("go on").reply(other),
  ]);

test("candidates and prompts follow the JSON contract", async () => {
  const { json, home } = await twoTags();
  const place = { id: expect.any(String), file: `${home}/.claude/projects/p/s1.jsonl` };
  expect(json(["candidates"]).find(({ problem }) => problem.includes("stash"))).toMatchObject({
    ...{ id: expect.any(String), kind: "tag", summary: expect.any(String), solution: expect.any(String) },
    ...{
      triggers: { commandPatterns: [expect.any(String)] },
      scope: "shop",
      families: 1,
      evidence: [{ ...place, line: 2 }],
    },
  });
  expect(json(["prompts"])[0]).toMatchObject({
    ...{ ...place, line: 1, agent: "claude-code", session: "s1", family: expect.any(String), project: "shop" },
    ...{ at: "2026-03-02T10:00:00.000Z", text: `go${HOSTILE}`, verdict: "none", repeat: false },
  });
});

test("promote and hide empty the queue, and the ledger accounts for both; a mistyped id changes nothing", async () => {
  const { run, json, queue } = await twoTags();
  const [one, two] = queue.candidates.map(({ id }) => id);
  expect(run(["hide", "--ids", `${one},nope`]).status).toBe(1);
  const [{ lesson }] = json(["promote", "--ids", one]);
  json(["hide", "--ids", two]);
  expect(json(["candidates"])).toEqual([]);
  expect(
    json(["candidates", "--ledger"])
      .map((entry) => entry.lesson ?? entry.reason)
      .sort(),
  ).toEqual([lesson, "hidden before"].sort());
  expect(json(["show", lesson])).toMatchObject({ is: "lesson", type: "hint" });
  expect(run(["promote", "--ids", one]).stderr).toContain("is a lesson now");
  expect(run(["backtest", one]).status).toBe(0);
  expect(run(["show", two]).stderr).toContain("is hidden");
});

test("show opens each kind of id, gives the reason for a link, and prints no escape sequence", async () => {
  const { run, sql, queue } = await twoTags();
  const [{ id, family }] = await sql("SELECT id, family FROM prompts WHERE session = 's1'");
  const built = queue.candidates.find(({ problem }) => problem.includes("build"));
  const screens = [id.slice(0, 8), "s1", family, built.id].map((wanted) => run(["show", wanted]).stdout);
  expect(screens.map((screen) => screen.split(" ")[0])).toEqual(["Moment", "Session", "Conversation", "Candidate"]);
  expect(screens[2]).toContain("is on the same branch as s1 (fix/stash)");
  expect(screens.join("")).not.toMatch(/[^\P{Cc}\n]/u);
});

test("a mistake's evidence shows the line that says what went wrong, and the fix", async () => {
  const output = `${"Resolving the branch\n".repeat(8)}unknown flag: --stat`;
  const slip = (id) =>
    session({ id }).user("review it").fail("gh pr diff --stat", output).run("gh pr diff --name-only");
  const { run, queue } = await scanned([slip("s1"), slip("s2")]);
  expect(run(["show", queue.candidates[0].id]).stdout).toContain("failed: unknown flag: --stat\n  fixed by: ");
});
