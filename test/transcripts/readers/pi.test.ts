import { expect, test } from "vitest";
import { readRows } from "../../support/read-rows.ts";

const at = (minute) => `2026-05-04T09:0${minute}:00.000Z`;
const header = (fields) => ({ type: "session", id: "one", timestamp: at(0), cwd: "/home/dev/shop", ...fields });
const entry = (minute, message) => ({ type: "message", timestamp: at(minute), message });
const user = (minute, content) => entry(minute, { role: "user", content });

test("only the text after a skill is typed", () => {
  const { prompts, of } = readRows([
    header(),
    user(1, '<skill name="deploy" location="x">Steps</skill>\n\nto staging'),
  ]);
  expect([prompts(), of("skill")[0].name]).toEqual([["to staging"], "deploy"]);
});

test("a session that opens with a task is a sub-agent's", () => {
  expect(readRows([header(), user(1, "Task: find the callers")]).prompts()).toEqual([]);
});

test("a message from an unknown speaker is reported", () => {
  expect(readRows([header(), entry(1, { role: "human", content: "hi" })]).broken).toMatchObject([{ line: 2 }]);
});

test("a fork names its parent and marks its copies", () => {
  const fork = readRows([
    header({ id: "two", timestamp: at(2), parentSession: "C:\\pi\\2026_one.jsonl" }),
    user(1, "old"),
    user(3, "new"),
  ]);
  expect(fork.sessions[0].parent).toEqual({ id: "one", reason: "fork" });
  expect(fork.of("prompt")).toMatchObject([
    { copied: true, id: readRows([header(), user(1, "old")]).moments[0].id },
    { copied: false },
  ]);
});

test.each([
  ["cancelled", "Command aborted"],
  ["blocked", "Not on my watch"],
  ["failed", "Command timed out after 5 seconds"],
])("a command is %s after %j", (outcome, content) => {
  const call = entry(1, {
    role: "assistant",
    content: [{ type: "toolCall", id: "t", name: "bash", arguments: { command: "x" } }],
  });
  const result = entry(2, { role: "toolResult", toolCallId: "t", toolName: "bash", isError: true, content });
  expect(readRows([header(), call, result]).of("call")).toMatchObject([{ outcome }]);
});
