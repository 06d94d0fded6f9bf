import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { scanned, session } from "../support/transcript.ts";

const SECRET = `ghp_${"a1B2c3D4".repeat(5)}`;

test("no field carries a secret into the store", async () => {
  const { store, sql } = await scanned([
    session({ cwd: `/tmp/${SECRET}`, branch: `try-${SECRET}` })
      .user(`use ${SECRET}`)
      .row({ type: "pr-link", prUrl: `https://me:${SECRET}@example.test/a/b/pull/1` })
      .row({ type: "attachment", attachment: { type: "skill_listing", content: `- ${SECRET}: a skill` } })
      .row({
        type: "assistant",
        cwd: `/tmp/other/${SECRET}`,
        message: { content: [{ type: "tool_use", id: "t", name: "Bash", input: { command: `echo ${SECRET}` } }] },
      })
      .call("Skill", { skill: SECRET })
      .call("Read", { file_path: `/tmp/${SECRET}` }, JSON.stringify(`no such file:\n${SECRET}`))
      .call("mcp__db__login", { note: `line\n${SECRET}`, password: "a1B2" }),
  ]);
  expect(await sql("FROM tool_calls")).toHaveLength(4);
  expect(JSON.stringify([await sql("FROM raw.moments"), await sql("FROM raw.session_facts")])).not.toContain("a1B2");
  expect(readFileSync(store.history).includes("a1B2")).toBe(false);
});

test("a folder, branch or id that is not text does not fail the scan", async () => {
  const { report } = await scanned([
    session({ id: 7, cwd: { path: "/x" }, branch: 3 })
      .user("hello")
      .run("ls"),
  ]);
  expect(report).toMatchObject({ sessions: 1, prompts: 1 });
});
