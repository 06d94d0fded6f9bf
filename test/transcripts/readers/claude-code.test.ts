import { describe, expect, test } from "vitest";
import { readRows } from "../../support/read-rows.ts";
import { session } from "../../support/transcript.ts";

const read = (builder) => readRows(builder.rows);
const command = (name, given) => `<command-name>${name}</command-name>\n<command-args>${given}</command-args>`;
const queue = (operation, content) => ({ type: "queue-operation", operation, content, uuid: undefined });

describe("machine text is no prompt", () => {
  test.each([
    ["a skill's body", { isMeta: true }],
    ["a summary", { isCompactSummary: true }],
    ["a headless task", { entrypoint: "sdk-cli" }],
    ["a sub-agent's task", { isSidechain: true, agentId: "a1" }],
    ["<task-notification>done</task-notification>", {}],
    ["<bash-input>ls</bash-input>", {}],
    ["Implement the following plan:\n1. Do it", {}],
    ["<system-reminder>only this</system-reminder>", {}],
    ["[toldyou] A lesson", {}],
    [command("/release", "patch"), {}],
    [command("/rename", "my four word title"), {}],
  ])("%s", (text, fields) => {
    const { prompts, of } = read(session().user(text, fields));
    expect(prompts()).toEqual([]);
    expect(of("automated")).toHaveLength(1);
  });
});

test("context around a prompt is stripped, and a prompt may start with a tag", () => {
  const blocks = ["<ide_opened_file>a.ts</ide_opened_file>", "<div> is misaligned<system-reminder>x</system-reminder>"];
  expect(read(session().user(blocks.map((text) => ({ type: "text", text })))).prompts()).toEqual([
    "<div> is misaligned",
  ]);
});

test("typed text is found in rejections, commands and answers", () => {
  const toolUseResult = {
    questions: [{ options: [{ label: "Red" }, { label: "Blue" }] }],
    answers: { a: "Red, Blue", b: "Neither, use green" },
  };
  const builder = session()
    .reject(
      "Bash",
      { command: "npm i" },
      "use pnpm\n\nNote: The user's next message may contain a correction or preference.",
    )
    .reject("Bash", { command: "ls" }, "The user wants to clarify these questions.")
    .user(command("/review", "look at the error handling"))
    .call("AskUserQuestion", {}, undefined, { toolUseResult });
  expect(read(builder).of("prompt")).toMatchObject([
    { text: "use pnpm", via: "rejection" },
    { text: "/review look at the error handling", via: "command" },
    { text: "Neither, use green", via: "answer" },
  ]);
});

test("a queued prompt counts once, whichever traces it leaves", () => {
  const builder = session()
    .row(queue("enqueue", "next turn"))
    .row(queue("dequeue"))
    .user("next turn")
    .row(queue("enqueue", "attached"))
    .row(queue("remove"))
    .row({ type: "attachment", attachment: { type: "queued_command", commandMode: "prompt", prompt: "attached" } })
    .row(queue("enqueue", '{"task_id":"b1"}'))
    .row(queue("enqueue", "only trace"))
    .row(queue("remove"))
    .row(queue("enqueue", "taken back"))
    .row(queue("popAll"))
    .row(queue("enqueue", "still waiting"));
  expect(read(builder).prompts()).toEqual(["next turn", "attached", "only trace"]);
});

test.each([
  ["ok", undefined, {}],
  ["failed", "Exit code 1\nPreToolUse: is mentioned in the output", {}],
  ["failed", "<tool_use_error>File has not been read yet</tool_use_error>", {}],
  ["rejected", "The user doesn't want to proceed with this tool use.", { toolDenialKind: "user-rejected" }],
  ["cancelled", "The user doesn't want to proceed with this tool use.", { toolCallEnded: "stopped_during_run" }],
  ["cancelled", "<tool_use_error>Sibling tool call errored</tool_use_error>", {}],
  ["blocked", "PreToolUse:Bash hook error: [toldyou] No.", {}],
  ["blocked", "A hook asked, and nobody was there", { toolDenialKind: "user-rejected" }],
])("a call is %s after %j", (outcome, error, fields) => {
  expect(read(session().call("Bash", { command: "x" }, error, fields)).of("call")).toMatchObject([{ outcome }]);
});

test("a result that comes before its call is still joined to it", () => {
  expect(readRows(session().fail("x", "boom").rows.toReversed()).of("call")).toMatchObject([
    { outcome: "failed", error: "boom" },
  ]);
});

test("a response that spans rows counts its highest usage once", () => {
  const { rows } = session().reply("a", 3).reply("b", 40);
  rows[1].message.id = rows[0].message.id;
  expect(readRows(rows).of("usage")).toMatchObject([{ outputTokens: 40, inputTokens: 100, model: "model-a" }]);
});

test("skills are seen however they were loaded", () => {
  const body = (name) => `Base directory for this skill: /home/dev/.claude/skills/${name}\n\nSteps`;
  const builder = session()
    .user(body("asked"), { isMeta: true })
    .call("Skill", { skill: "chosen" })
    .user(body("chosen"), { isMeta: true, sourceToolUseID: "t" })
    .call("Read", { file_path: "C:\\skills\\opened\\SKILL.md" });
  expect(
    read(builder)
      .of("skill")
      .map(({ name, via }) => `${name} ${via}`),
  ).toEqual(["asked command", "chosen tool", "opened read"]);
});

test("an inline sub-agent is a session of its own", () => {
  const { sessions } = read(session({ id: "s" }).user("go").user("task", { isSidechain: true, agentId: "a1" }));
  expect(sessions).toMatchObject([
    { id: "s", mode: "interactive" },
    { id: "s/a1", mode: "subagent", parent: { id: "s" } },
  ]);
});

test("a long reply keeps its ends, or all of it when it holds a tag", () => {
  const filler = "word ".repeat(1000);
  const [plain, tagged] = read(
    session().reply(`start ${filler}middle ${filler}end`).reply(`${filler}\n#lesson\nproblem: p\n#/lesson\n${filler}`),
  ).of("message");
  expect(plain.text).toMatch(/^start (?!.*middle).*end$/s);
  expect(tagged.text).toContain("#lesson\nproblem: p\n#/lesson");
});

test("the prompt that a wake-up brings is the model's, and a session of them alone is scheduled", () => {
  const { rows } = session()
    .row({ type: "system", subtype: "scheduled_task_fire", content: "Resuming" })
    .user("Check whether the build has finished")
    .reply("Not yet.");
  const { prompts, sessions, drift } = readRows(rows);
  expect([prompts(), sessions[0].mode, drift]).toEqual([[], "scheduled", false]);
});

test("each of thousands of queued prompts counts once", () => {
  const texts = Array.from({ length: 2000 }, (_, index) => `Also fix case ${index}`);
  const queued = session();
  for (const content of texts) queued.row({ type: "queue-operation", operation: "enqueue", content });
  for (const text of texts) queued.user(text);
  expect(readRows(queued.rows).prompts()).toEqual(texts);
});

test("typed text survives a rejection in new words, an interrupt before it, and a marker that it mentions", () => {
  const { rows } = session()
    .call("Bash", { command: "rm a" }, "Declined.", { toolDenialKind: "user-rejected", userFeedback: "Keep it" })
    .user("[Request interrupted by user]\nWrong file")
    .user("Why is ## My request for Codex: in my log?");
  expect(readRows(rows).prompts()).toEqual(["Keep it", "Wrong file", "Why is ## My request for Codex: in my log?"]);
});
