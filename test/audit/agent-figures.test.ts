import { expect, test } from "vitest";
import { readLookups } from "../../src/audit/spend.ts";
import { readStoppedCalls } from "../../src/audit/stopped-calls.ts";
import { findMoments } from "../../src/history/moments.ts";
import { scanned, session } from "../support/transcript.ts";
import { audited } from "./story.ts";

test("what the agent did after a refusal is its first call when it next had the word", async () => {
  const push = { command: "git push" };
  const refused = (hour) =>
    session({ at: `2026-03-02T0${hour}:00:00Z` })
      .user("ship it")
      .reject("Bash", push);
  const box = await scanned([
    refused(1).interrupt().user("go on after all").reply("Pushing.").run("git push"),
    refused(2).run("git push --dry-run"),
    refused(3).edit("a.ts"),
    refused(4).call("AskUserQuestion", {}),
    refused(5).reply("What now?").user("new task").run("ls"),
    refused(6),
    session({ at: "2026-03-02T07:00:00Z" })
      .user("ship it")
      .call("Bash", push, "PreToolUse:Bash hook error: no")
      .run("git push"),
  ]);
  const calls = await box.read((history) => readStoppedCalls(history, {}));
  expect(calls.map(({ step }) => step)).toEqual([
    "retried",
    "changed",
    "switched",
    "asked",
    "stopped",
    "stopped",
    "retried",
  ]);
  expect(calls.at(-1).outcome).toBe("blocked");
});

test("a skill is asked for by its name, and not by an everyday word that is its name too", async () => {
  const one = session();
  for (const [prompt, skill] of [
    ["commit this", "commit"],
    ["now /commit", "commit"],
    ["use the `commit` skill", "git:commit"],
    ["run release-notes", "release-notes"],
    ["write the release notes", "release-notes"],
  ]) {
    one
      .user(prompt)
      .call("Skill", { skill })
      .call("Read", { file_path: `/s/skills/${skill.split(":").at(-1)}/SKILL.md` });
  }
  const { skills } = await audited(await scanned([one])).audit();
  expect(skills.loaded.map(({ name, loads, asked }) => [name, loads.count, asked.count])).toEqual([
    ["commit", 3, 2],
    ["release-notes", 2, 1],
  ]);
});

test("a phrase is a miss until its skill has loaded in that session", async () => {
  const one = session()
    .user("a table")
    .reply("No.")
    .user("a table!")
    .call("Skill", { skill: "tables" })
    .user("another table");
  const { skills } = await audited(await scanned([one])).audit({ phrases: ["table"], skill: "tables" });
  expect(skills.missed).toMatchObject([{ prompts: { count: 3 }, withoutSkill: { count: 1 } }]);
});

test("a skill is unused after 30 days without a load, but not while it is new", async () => {
  const offering = (at, ...names) =>
    session({ at })
      .row({
        type: "attachment",
        attachment: { type: "skill_listing", content: names.map((name) => `- ${name}: does it`).join("\n") },
      })
      .user("go");
  const box = await scanned([
    offering("2026-01-01T10:00:00Z", "old", "idle", "busy", "removed").call("Skill", { skill: "old" }),
    offering("2026-02-15T10:00:00Z", "old", "idle", "busy", "new").call("Skill", { skill: "busy" }),
  ]);
  const { skills } = await audited(box).audit({ filter: { since: "2026-02-01T00:00:00.000Z" } });
  expect(skills.unused).toEqual([
    { name: "old", last: expect.stringMatching(/^2026-01-01/) },
    { name: "idle", last: null },
  ]);
});

test("a turn only looks if all of its calls do", async () => {
  const looking = [
    "git -C app status --short && git diff",
    "rg 'a|b > c' src 2>/dev/null | head -5",
    "gh pr view 3",
    "sed -n '1,9p' a",
  ];
  const acting = [
    "git status && git commit",
    "cat a > b",
    "sed -i s/a/b/ c",
    "find . -delete",
    "lsblk-tool",
    "git branch -D x",
    'echo "$(make)"',
    "cat <<E\nls\nE",
  ];
  const one = session().user("go");
  for (const command of [...looking, ...acting]) one.run(command);
  const call = (id, name) => ({ type: "tool_use", id, name, input: { file_path: "a" } });
  one.reply([call("1", "Read"), call("2", "Write")], 40).reply("Done.", 40);
  const box = audited(await scanned([one]));
  const found = await box.read(async (history) =>
    findMoments(
      history,
      (await readLookups(history, {})).map(({ id }) => id),
    ),
  );
  expect(found.map(({ text }) => text)).toEqual(looking);
  expect((await box.audit()).spend).toMatchObject([
    { model: "model-a", responses: 14, outputTokens: 200, lookupTokens: 40 },
  ]);
});
