import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { forget } from "../../src/scan/forget/forget.ts";
import { readRows } from "../support/read-rows.ts";
import { sandbox } from "../support/sandbox.ts";
import { database, fixture } from "../support/sqlite.ts";
import { jsonl, scanned, session } from "../support/transcript.ts";

const PROMPTS = ["Rename the café menu loader", "No, keep the old name exported too"];
const MARKDOWN = ".specstory/history/2026-03-02_10-00Z-menu-loader.md";
const HISTORY = ".claude/history.jsonl";
const texts = async (sql) => (await sql("SELECT text FROM prompts ORDER BY time")).map(({ text }) => text);
const entry = (display, timestamp, more) => ({
  display,
  timestamp,
  project: "/home/dev/cafe",
  pastedContents: {},
  ...more,
});

test("SpecStory's Markdown gives the prompts, the reply and the call", () => {
  const { prompts, of, sessions } = readRows(`\ufeff${fixture(MARKDOWN).replaceAll("\n", "\r\n")}`, `cafe/${MARKDOWN}`);
  expect(prompts()).toEqual(PROMPTS);
  expect(of("message")).toMatchObject([{ text: "Renamed.", model: "model-a" }]);
  expect(of("call")).toMatchObject([{ tool: "shell", text: "make chek", outcome: "unknown" }]);
  expect(sessions).toMatchObject([{ id: "cafe", agent: "cursor", cwd: expect.stringMatching(/\/cafe$/) }]);
});

test.each([
  ["markdown", "lines", "database"],
  ["database", "unnamed", "lines"],
])("a Cursor chat counts once when scanned as %s, %s and %s", async (...order) => {
  const box = sandbox();
  const rows = PROMPTS.map((text) => ({ role: "user", message: { content: `<user_query>${text}</user_query>` } }));
  const files = {
    markdown: box.write(`cafe/${MARKDOWN}`, fixture(MARKDOWN)),
    unnamed: box.write(`old/${MARKDOWN}`, fixture(MARKDOWN).replace(/<!-- cursor.*/, "")),
    lines: box.write("p/agent-transcripts/cafe/cafe.jsonl", jsonl(rows)),
    database: box.write("globalStorage/state.vscdb", database(fixture("cursor.sql"))),
  };
  const { sql, rescan } = await scanned([], box);
  for (const form of order) {
    await rescan({ paths: [files[form]] });
    expect(await texts(sql)).toHaveLength(2);
  }
  expect(await sql("SELECT session, outcome FROM tool_calls")).toEqual([{ session: "cafe", outcome: "failed" }]);
});

test("a list's commands, shell lines, pastes and secrets are treated as in a transcript", () => {
  const { of } = readRows([
    entry("/model opus", 1e12),
    entry("!ls", 1e12 + 1),
    entry("/review look at the menu loader", 1e12 + 2),
    entry("Why? [Pasted text #1 +2 lines]", 1e12 + 3, {
      pastedContents: { 1: { content: "API_TOKEN=x8Kq2mZp7Lw4Rt9Vb3Nc" } },
    }),
  ]);
  expect(of("prompt")).toMatchObject([
    { text: "/review look at the menu loader", via: "history" },
    { text: "Why?\n\nAPI_TOKEN=[redacted]", pasted: "API_TOKEN=[redacted]" },
  ]);
});

test.each([true, false])("a listed prompt counts only without its transcript (sessions named: %s)", async (named) => {
  const [kept, late] = [
    session({ at: "2026-03-01" }).user("Add a basket").reply("Ok"),
    session({ at: "2026-03-05" }).user("Add a till").reply("Ok"),
  ];
  const listed = (one) =>
    entry(one.rows[0].message.content, Date.parse(one.rows[0].timestamp) - 40, named && { sessionId: one.id });
  const box = sandbox();
  box.write(HISTORY, jsonl([listed(kept), listed(late)]));
  box.write(".codex/history.jsonl", jsonl([{ session_id: "gone", ts: 1.7e9, text: "Add a menu" }]));
  const { sql, rescan } = await scanned([kept], box);
  const all = ["Add a menu", "Add a basket", "Add a till"];
  expect(await texts(sql)).toEqual(all);

  box.write(".claude/projects/p/late.jsonl", late.text());
  rmSync(join(box.home, `.claude/projects/p/${kept.id}.jsonl`));
  appendFileSync(
    join(box.home, HISTORY),
    jsonl([entry("Add a basket", Date.parse("2026-04-01"), named && { sessionId: "other" })]),
  );
  for (const full of [false, true]) {
    await rescan({ full });
    expect(await texts(sql)).toEqual([...all, "Add a basket"]);
    expect((await sql("SELECT via FROM prompts ORDER BY time")).map(({ via }) => via)).toEqual([
      "history",
      "typed",
      "typed",
      "history",
    ]);
  }
});

test("nothing of a forgotten project comes back from a list, whether or not that names the session", async () => {
  const secret = session({ cwd: "/home/dev/zebra" }).user("zebra plans");
  const box = await scanned([secret, session().user("keep me")]);
  await forget(box.host, box.store, { target: "project", value: "zebra" });
  box.write(
    HISTORY,
    jsonl([
      entry("zebra one", 1e12, { sessionId: secret.id }),
      entry("zebra two", 1e12 + 1, { project: "/home/dev/zebra", sessionId: "new" }),
      entry("old but fine", 1e12 + 2, { sessionId: "fine" }),
    ]),
  );
  box.write(".codex/history.jsonl", jsonl([{ session_id: "anywhere", ts: 1.7e9, text: "zebra three" }]));
  await box.rescan();
  expect(await texts(box.sql)).toEqual(["old but fine", "keep me"]);
});
