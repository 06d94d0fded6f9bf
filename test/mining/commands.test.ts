import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { nameOf } from "../../src/mining/commands/mine-commands.ts";
import { argumentIn, spaced, templateOf } from "../../src/mining/commands/template.ts";
import { readQueue } from "../../src/queue/queue.ts";
import { saveCommand } from "../../src/queue/save-command.ts";
import { sandbox } from "../support/sandbox.ts";
import { scanned, session } from "../support/transcript.ts";

test.each([
  ["Review PR 12 and list the risks", "review PR 345 and list the risks", ["Review PR ", " and list the risks"], "345"],
  ["Fix #7, then close #7.", "Fix #81, then close #81.", ["Fix #", ", then close #", "."], "81"],
  [
    "Summarise docs/a.md for me",
    "Summarise the last two releases for me",
    ["Summarise ", " for me"],
    "the last two releases",
  ],
  ["请把登录页翻译成英文", "请把购物车翻译成英文", ["请把", "翻译成英文"], "购物车"],
  ["Tidy the backlog", "tidy the backlog", ["Tidy the backlog"], ""],
])("the part that varies is the argument: %s", (one, other, template, argument) => {
  expect(templateOf(one, other)).toEqual(template);
  expect(argumentIn(other, template)).toBe(argument);
  expect(argumentIn("Something else that is long enough to fit any of them", template)).toBeUndefined();
});

test.each([
  [["Tidy the backlog", ""], ["", ", oldest first"], ["Tidy the backlog ", ""], ["oldest first"]],
  [["", "tidy the backlog"], ["Now ", ""], ["", " tidy the backlog"], ["Now"]],
  [
    ["Fix #", "."],
    ["7", "81"],
    ["Fix #", "."],
    ["7", "81"],
  ],
])("an addition to %j is not joined to the word beside it", (found, given, template, examples) => {
  expect(spaced(found, given)).toEqual({ template, examples });
});

const review = (number) => `Review pull request ${number} against the ticket, and list the risks in a table`;

test("a task that is typed again and again is a command and no rule, and is saved without overwriting a file", async () => {
  const box = await scanned(
    [1, 2, 3, 4, 5, 6].map((day) =>
      session({ at: `2026-03-0${day}T10:00:00Z`, branch: `work-${day}` })
        .user(`Page ${day}`)
        .reply("Done.")
        .user(review(day * 37))
        .reply("Done.")
        .user("commit and push")
        .user("Please continue from where you left off")
        .user("No, always run the linter before you commit"),
    ),
  );
  expect(box.queue.candidates.map(({ summary }) => summary)).toEqual(["Always run the linter before you commit"]);
  expect(box.queue.commands).toMatchObject([{ kind: "command", solution: review("<argument>"), families: 6 }]);
  const [{ id, command }] = box.queue.commands;
  expect(command.examples).toEqual(["148", "185", "222"]);

  box.write(`.claude/skills/${command.name}/SKILL.md`, "mine");
  expect(() => saveCommand(box.store, box.queue.commands[0], command, box.host)).toThrow(/exists, and was left/);
  expect(readFileSync(`${box.home}/.claude/skills/${command.name}/SKILL.md`, "utf8")).toBe("mine");

  const file = `${box.home}/.claude/skills/risks/SKILL.md`;
  expect(box.json(["promote", "--ids", id, "--name", "risks"])).toEqual([
    { candidate: id, files: [{ agent: "claude-code", file, usage: "/risks" }] },
  ]);
  expect(readFileSync(file, "utf8")).toMatch(/^---\nname: risks\n.*\ndescription: ".*"\n---\n\n(.*)\n$/);
  expect(readFileSync(file, "utf8")).toContain(review("$ARGUMENTS"));
  expect((await box.read((history) => readQueue(history, box.store))).commands).toEqual([]);
});

function saved(agents, template, name = "check") {
  const box = sandbox();
  const candidate = { id: "c1", kind: "command", summary: "s", signature: "s" };
  const evidence = agents.map((agent) => ({ id: agent, agent }));
  const save = () => saveCommand(box.store, { ...candidate, evidence }, { name, template, examples: [] }, box.host);
  return { box, save };
}

test.each([
  ["codex", ".agents/skills/check/SKILL.md", "Check <argument> twice\n\n<argument> stands for"],
  ["pi", ".pi/agent/prompts/check.md", "\nCheck $ARGUMENTS twice\n"],
  ["opencode", ".config/opencode/commands/check.md", "\nCheck $ARGUMENTS twice\n"],
  ["gemini", ".gemini/commands/check.toml", 'prompt = "Check {{args}} twice"'],
])("it is written in the format of %s", (agent, path, text) => {
  const { box, save } = saved([agent], ["Check ", " twice"]);
  expect(save().map(({ file }) => file)).toEqual([`${box.home}/${path}`]);
  expect(readFileSync(`${box.home}/${path}`, "utf8")).toContain(text);
});

test("what was only text in a prompt does not run, or get filled in, in a command", () => {
  const { save } = saved(["claude-code", "gemini"], ["Wow!`rm x` !{rm y} @{z} costs $1 {{args}}\n```!\nrm w\n```"]);
  for (const { file } of save()) expect(readFileSync(file, "utf8")).not.toMatch(/!`|!\{|@\{|\$1|\{\{args|```!/);
});

test("nothing is written if one agent has the name already, or the name is a path", () => {
  const { box, save } = saved(["pi", "claude-code"], ["Check it"]);
  box.write(".claude/commands/check.md", "mine");
  expect(save).toThrow(/check\.md exists/);
  expect(existsSync(`${box.home}/.pi`)).toBe(false);
  expect(saved(["pi"], ["Check it"], "../up").save).toThrow(/cannot name a command/);
});

test.each([
  "Implement the issue # . Don't benchmark or refactor anything",
  "Okay, implement the issue, without a benchmark",
])("a command is named from its first clause: %s", (text) => {
  expect(nameOf(text)).toBe("implement-issue");
});

test("the end that pasted stack traces share is no command", async () => {
  const trace = (line) =>
    [
      `Cart.Tests.cs(${line}): error test failed: Assert.IsTrue failed.`,
      "  Stack Trace:",
      `     at Shop.CartTests.Totals${line}() in C:\\shop\\Cart.Tests.cs:line ${line}`,
      "     at Runner.Handle.InvokeMethod(Object target, Void** arguments, Signature sig, Boolean isCo",
      "  nstructor)",
      "     at Runner.Invoker.InvokeWithNoArgs(Object obj, BindingFlags invokeAttr)",
    ].join("\n");
  const box = await scanned(
    [11, 22, 33, 44, 55].map((line, at) =>
      session({ at: `2026-03-0${at + 1}T10:00:00Z`, branch: `work-${at}` })
        .user(`Page ${at}`)
        .reply("Done.")
        .user(trace(line))
        .reply("Fixed."),
    ),
  );
  expect((await box.read((history) => readQueue(history, box.store))).commands).toEqual([]);
});
