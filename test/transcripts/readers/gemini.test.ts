import { expect, test } from "vitest";
import { readRows } from "../../support/read-rows.ts";

const header = { sessionId: "one", projectHash: "abc" };
const user = (id, content) => ({ id, type: "user", content });

test("a repeated id replaces the message, and the client's nudge is no prompt", () => {
  const rows = [header, user("1", "Draft"), user("2", "System: Please continue."), user("1", "Final")];
  expect(readRows(rows).prompts()).toEqual(["Final"]);
});

test("a message of an unexpected shape costs only itself", () => {
  const { prompts, broken } = readRows([header, { id: "1", type: "gemini", toolCalls: 5 }, user("2", "Go on")]);
  expect([prompts(), broken.map(({ line }) => line)]).toEqual([["Go on"], [2]]);
});
