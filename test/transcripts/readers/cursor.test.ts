import { expect, test } from "vitest";
import { readRows } from "../../support/read-rows.ts";

const user = (text) => ({ role: "user", message: { content: [{ type: "text", text }] } });
const query = (text, stamp = "") => user(`${stamp}<user_query>\n${text}\n</user_query>`);
const STAMP = "<timestamp>Saturday, Aug 29, 2026, 7:16 PM (UTC+8)</timestamp>";

test("Cursor's own queries and untagged lines are not prompts", () => {
  const rows = [
    user("A catalogue of tools"),
    query("Briefly inform the user about the task result."),
    query("Title\n\nImplement the plan as specified"),
    query("Mine"),
  ];
  expect(readRows(rows).prompts()).toEqual(["Mine"]);
});

test("untagged lines are prompts in a file that never tags", () => {
  expect(readRows([user("Fix the build")]).prompts()).toEqual(["Fix the build"]);
});

test("a stamped line counts once, at its own time; an unstamped one each time", () => {
  const { prompts, moments } = readRows([query("a", STAMP), query("go"), query("a", STAMP), query("go")]);
  expect(prompts()).toEqual(["a", "go", "go"]);
  expect(new Date(moments[0].time).toISOString()).toBe("2026-08-29T11:16:00.000Z");
});

test("the folder says whose sub-agent a file is, and a call's path confirms the project", () => {
  const read = {
    role: "assistant",
    message: { content: [{ type: "tool_use", name: "Read", input: { path: "/home/dev/my.shop/a.ts" } }] },
  };
  const { sessions } = readRows([query("task"), read], "home-dev-my-shop/agent-transcripts/top/subagents/child.jsonl");
  expect(sessions).toMatchObject([{ id: "child", mode: "subagent", parent: { id: "top" }, cwd: "/home/dev/my.shop" }]);
});
