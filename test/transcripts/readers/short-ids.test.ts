import { expect, test } from "vitest";
import { readRows } from "../../support/read-rows.ts";

const timestamp = "2026-05-04T09:00:00Z";

/** One turn as a script would write it: the same ids and times in every session. */
const WRITERS = {
  "claude-code": (sessionId, text) => [
    { type: "user", uuid: "u1", sessionId, timestamp, message: { content: text } },
    {
      type: "assistant",
      uuid: "a1",
      sessionId,
      timestamp,
      message: {
        id: "msg_1",
        content: [{ type: "tool_use", id: "t1", name: "Bash", input: { command: "make" } }],
        usage: { output_tokens: 5 },
      },
    },
  ],
  codex: (id, message) => [
    { timestamp, type: "session_meta", payload: { id } },
    { timestamp, type: "event_msg", payload: { type: "user_message", message } },
    { timestamp, type: "response_item", payload: { type: "function_call", call_id: "call_shell_01", name: "shell" } },
  ],
  pi: (id, content) => [
    { type: "session", id, timestamp, cwd: "/home/dev/shop" },
    { type: "message", id: "1", timestamp, message: { role: "user", content } },
    {
      type: "message",
      id: "2",
      timestamp,
      message: { role: "assistant", content: [{ type: "toolCall", id: "t1", name: "bash" }] },
    },
  ],
};
const ids = (rows) => readRows(rows).moments.map(({ id }) => id);

test.each(Object.keys(WRITERS))("%s sessions that share only short ids and times share no moment", (agent) => {
  const one = ids(WRITERS[agent]("one", "Build it"));
  expect(one.length).toBeGreaterThan(1);
  expect(ids(WRITERS[agent]("two", "Ship it")).filter((id) => one.includes(id))).toEqual([]);
});

test("a copy with short ids is still a copy, its usage too", () => {
  expect(ids(WRITERS["claude-code"]("two", "Build it"))).toEqual(ids(WRITERS["claude-code"]("one", "Build it")));
});

test.each(["codex", "pi"])("a %s turn said twice at one time, with the same call id, counts twice", (agent) => {
  const [header, ...turn] = WRITERS[agent]("one", "Again");
  const { of } = readRows([header, ...turn, ...turn]);
  expect([of("prompt").length, of("call").length]).toEqual([2, 2]);
});

test.each(Object.keys(WRITERS))("%s rows need no time", (agent) => {
  const rows = WRITERS[agent]("one", "Build it").map((row) => ({ ...row, timestamp: undefined }));
  expect(readRows(rows).prompts()).toEqual(["Build it"]);
});

test.each(Object.keys(WRITERS))("a %s prompt in an unknown form raises the format warning", (agent) => {
  const { prompts, drift } = readRows(WRITERS[agent]("one", undefined));
  expect([prompts(), drift]).toEqual([[], true]);
});
