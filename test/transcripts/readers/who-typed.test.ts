import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { readFile } from "../../../src/transcripts/read-file.ts";
import { copilotEvents, geminiRows, rollout } from "../../support/other-agents.ts";
import { readRows } from "../../support/read-rows.ts";
import { sandbox } from "../../support/sandbox.ts";
import { jsonl, scanned, session } from "../../support/transcript.ts";

const vias = (rows, name) =>
  readRows(rows, name)
    .of("prompt")
    .map(({ via }) => via);

describe("the prompt that replaces a rewound one is resent", () => {
  test.each([0, 2])("in Claude Code, back to row %i", (row) => {
    const { rows } = session().user("a").reply("1").user("b").reply("2").user("c").reply("3").user("d");
    rows[4].parentUuid = rows[row].parentUuid;
    expect(vias(rows)).toEqual(["typed", "typed", "resent", "typed"]);
  });

  test("and is no repeat", async () => {
    const said = "No, that's wrong. Prices must be in cents, not in euros.";
    const twice = () => session().user("Add prices").reply("Done.").user(said).reply("Changed.").user(said);
    const [straight, rewound] = [twice(), twice()];
    rewound.rows[4].parentUuid = rewound.rows[2].parentUuid;
    const { sql } = await scanned([straight, rewound]);
    expect(await sql("SELECT session FROM prompts WHERE repeat AND line = 5")).toEqual([{ session: straight.id }]);
  });

  test("in Codex, in place or in a second file", () => {
    const { rows } = rollout().turn("a").event("thread_rolled_back").turn("b").turn("c");
    expect(vias(rows)).toEqual(["typed", "resent", "typed"]);
    const segment = rollout().turn("b").turn("c");
    expect(vias(segment.rows, `rollout-${segment.id}_${randomUUID()}.jsonl`)).toEqual(["resent", "typed"]);
  });

  test("in Gemini CLI", () => {
    const { header, user } = geminiRows();
    const first = user("a");
    expect(vias([header, first, { $rewindTo: first.id }, user("b"), user("c")])).toEqual(["typed", "resent", "typed"]);
  });

  test("in Pi", () => {
    const entry = (id, parentId) => ({ type: "message", id, parentId, message: { role: "user", content: id } });
    const rows = [entry("a", null), entry("b", "a"), entry("c", "a"), entry("d", "c")];
    expect(vias(rows)).toEqual(["typed", "typed", "resent", "typed"]);
  });
});

describe("a long id that every session reuses makes no copy", () => {
  const id = randomUUID();
  const WRITERS = {
    gemini(at) {
      const { header, user } = geminiRows(at);
      return [header, user("Go on", { id })];
    },
    copilot: (at) => [copilotEvents(at)("user.message", { content: "Go on" }, { id })],
    codex: (at) => rollout({ at }).turn("Go on", "Done.", id).call("shell", {}, `call_${id}`).rows,
    "claude-code"(at) {
      const { rows } = session({ at }).user("Go on", { uuid: id }).reply("Done.");
      rows[1].message.id = "msg_000000000000000000001";
      return rows;
    },
  };

  test.each(Object.keys(WRITERS))("in %s", (agent) => {
    const ids = ["2026-03-01", "2026-03-02"].flatMap((at) => readRows(WRITERS[agent](at)).moments.map((one) => one.id));
    expect(ids.length).toBeGreaterThan(1);
    expect(new Set(ids).size).toBe(ids.length);
  });
});

describe("Claude Code", () => {
  test.each([
    ["sdk-py", []],
    ["sdk-ts", ["Check it"]],
  ])("a run through %s has the prompts %j", (entrypoint, prompts) => {
    expect(readRows(session({ entrypoint }).user("Check it").rows).prompts()).toEqual(prompts);
  });

  test("an advisor's tokens count once, under its own model", () => {
    const { rows } = session().reply("Hm").reply("Yes");
    const advisor = { type: "advisor_message", model: "model-b", input_tokens: 500, output_tokens: 50 };
    rows[1].message.id = rows[0].message.id;
    for (const { message } of rows) message.usage.iterations = [{ type: "message", input_tokens: 100 }, advisor];
    expect(readRows(rows).of("usage")).toMatchObject([
      { model: "model-a", inputTokens: 100 },
      { model: "model-b", inputTokens: 500, outputTokens: 50 },
    ]);
  });
});

describe("Codex", () => {
  test("an automation's prompt is scheduled, and a person can reply to it", () => {
    const run = rollout({ thread_source: "automation" }).turn("Sweep the logs").turn("Sweep the logs");
    expect(readRows(run.rows)).toMatchObject({ sessions: [{ mode: "scheduled" }], drift: false });
    expect(readRows(run.turn("Skip the old ones").rows).prompts()).toEqual(["Skip the old ones"]);
  });

  const goal = (builder, status = "active") =>
    builder.event("thread_goal_updated", { goal: { objective: "Get it green", createdAt: 5, status } });

  test("a goal is one prompt, unless the model set it", () => {
    expect(readRows(goal(goal(rollout().turn("Hi")), "complete").rows).prompts()).toEqual(["Hi", "Get it green"]);
    expect(readRows(goal(rollout()).turn("/goal Get it green").rows).prompts()).toEqual(["/goal Get it green"]);
    const byModel = rollout().turn("Hi").call("create_goal", { objective: "Get it green" });
    expect(readRows(goal(byModel).rows).prompts()).toEqual(["Hi"]);
  });

  test("a typed answer is a prompt, and a picked one is not", () => {
    const answers = JSON.stringify([{ answer: "Blue" }, { answer: "Neither, drop it" }]);
    const { rows } = rollout()
      .call("request_user_input_async", { questions: [{ options: ["Blue", "Red"] }] })
      .turn(`<send_user_message_question_reply>${answers}</send_user_message_question_reply>`);
    expect(readRows(rows).of("prompt")).toMatchObject([{ text: "Neither, drop it", via: "answer" }]);
  });
});

describe("Gemini CLI", () => {
  test("compression repeats no prompt, and words typed again after it count", () => {
    const { header, user, reply } = geminiRows();
    const before = [header, user("Go on"), reply("Done.")];
    const compress = () => ({ $set: { messages: [user("<state_snapshot>a</state_snapshot>"), user("Go on")] } });
    expect(readRows([...before, compress(), compress(), user("Go on")]).of("prompt")).toMatchObject([
      { line: 2 },
      { line: 6 },
    ]);
  });

  test("the folder comes from .project_root, and an error loses its wrapper", () => {
    const box = sandbox();
    const { header, reply } = geminiRows();
    const output = "<untrusted_context>\nNo such file\nExit Code: 1\n</untrusted_context>";
    const call = {
      name: "run_shell_command",
      status: "success",
      result: [{ functionResponse: { response: { output } } }],
    };
    box.write("my-shop/.project_root", "/work/MyShop\r\n");
    const path = box.write("my-shop/chats/session-a.jsonl", jsonl([header, reply("", { toolCalls: [call] })]));
    expect(readFile(path).transcript).toMatchObject({
      sessions: [{ cwd: "/work/MyShop" }],
      moments: [{ outcome: "failed", error: "No such file\nExit Code: 1" }],
    });
  });
});

describe("Copilot CLI", () => {
  const event = copilotEvents();

  test("the reason for a rejection is a prompt, and autopilot's message is not", () => {
    const message = "The user rejected this tool call. User feedback: use the script";
    const { of } = readRows([
      event("user.message", { content: "Keep going", isAutopilotContinuation: true }),
      event("tool.execution_start", { toolCallId: "t", toolName: "bash" }),
      event("tool.execution_complete", { toolCallId: "t", success: false, error: { message } }),
    ]);
    expect(of("prompt")).toMatchObject([{ text: "use the script", via: "rejection" }]);
    expect(of("call")).toMatchObject([{ outcome: "rejected" }]);
  });

  const response = () => event("assistant.message", { content: "Ok", model: "m", outputTokens: 10 });
  const close = (inputTokens, outputTokens) =>
    event("session.shutdown", { modelMetrics: { m: { usage: { inputTokens, cacheReadTokens: 0, outputTokens } } } });
  const inputs = (rows) =>
    readRows(rows)
      .of("usage")
      .map(({ inputTokens }) => inputTokens);

  test("input tokens are unknown until the session closes, and count once after a resume", () => {
    expect(inputs([response()])).toEqual([null]);
    expect(inputs([response(), close(100, 10), response(), close(250, 20), close(250, 20)])).toEqual([100, 150]);
    expect(inputs([response(), close(100, 10), response(), close(150, 10)])).toEqual([100, 150]);
  });
});

test("the calls that a Pi tool made itself are calls", () => {
  const entry = (message) => ({ type: "message", timestamp: "2026-03-03T10:00:00Z", message });
  const calls = [
    { name: "bash", arguments: { command: "make" }, status: "error", error: "No rule\n\nCommand exited with code 2" },
    { name: "read", arguments: { path: "a.c" }, status: "ok" },
    { name: "bash", status: "unfinished" },
  ];
  const { of } = readRows([
    entry({ role: "assistant", content: [{ type: "toolCall", id: "t", name: "codemode" }] }),
    entry({ role: "toolResult", toolCallId: "t", nestedCalls: { calls } }),
  ]);
  expect(of("call")).toMatchObject([
    { name: "codemode", outcome: "ok" },
    { tool: "shell", text: "make", outcome: "failed", exitCode: 2, error: "No rule" },
    { tool: "read", paths: "a.c", outcome: "ok" },
    { tool: "shell", outcome: "unknown" },
  ]);
});

test("the history keeps a paste apart, redacted like the prompt", async () => {
  const token = `ghp_${"aB3dE6gH9".repeat(4)}`;
  const prompt = `What is this?\n<pasted_content id="a">\nUse ${token}\n</pasted_content id="a">`;
  const [{ text, pasted }] = await (await scanned([session().user(prompt)])).sql("SELECT text, pasted FROM prompts");
  expect(pasted).toMatch(/^Use \[redacted/);
  expect(text).toBe(`What is this?\n\n${pasted}`);
});
