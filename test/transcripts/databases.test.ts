import { randomUUID } from "node:crypto";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { packageFile } from "../../src/package-file.ts";
import { readDatabase } from "../../src/transcripts/read-database.ts";
import { sandbox } from "../support/sandbox.ts";
import { database, fixture } from "../support/sqlite.ts";
import { scanned } from "../support/transcript.ts";

const PROMPTS = ["Rename the café menu loader", "No, keep the old name exported too"];
const OPENCODE = ".local/share/opencode/opencode.db";
const texts = async (sql) => (await sql("SELECT text FROM prompts ORDER BY position")).map(({ text }) => text);

async function read(name, ...statements) {
  const reading = await readDatabase(sandbox().write("some.db", database(fixture(name), ...statements)));
  const of = (kind) => reading.transcript.moments.filter((moment) => moment.kind === kind);
  return { ...reading, ...reading.transcript, of };
}

test.each(["opencode-1.sql", "opencode-2.sql", "hermes.sql", "cursor.sql"])(
  "%s gives the prompts, the reply and the call",
  async (name) => {
    const { of, sessions, brokenCount, drift } = await read(name);
    expect(of("prompt").map(({ text }) => text)).toEqual(PROMPTS);
    expect(of("prompt")[0].time).toBeCloseTo(Date.parse("2026-03-02T10:00Z"), -4);
    expect(of("message")).toMatchObject([{ text: "Renamed.", model: "model-a" }]);
    expect(of("call")).toMatchObject([
      { tool: "shell", text: "make chek", outcome: "failed", exitCode: 2, error: "No rule to make target" },
    ]);
    expect({ cwd: sessions[0].cwd, brokenCount, drift }).toEqual({
      cwd: "/home/dev/cafe",
      brokenCount: 0,
      drift: false,
    });
  },
);

test("a damaged or unknown row is counted, and costs only itself", async () => {
  const { of, brokenCount } = await read(
    "opencode-2.sql",
    "UPDATE session_message SET data = '{' WHERE id = 'm2'; UPDATE session_message SET type = 'voice' WHERE id = 'm3'",
  );
  expect([of("prompt").length, brokenCount]).toEqual([2, 2]);
});

test("what `opencode run` was given is no prompt, and the reason for a refusal is one", async () => {
  const run = await read(
    "opencode-2.sql",
    `UPDATE session_message SET data = json_object('text', '"Fix the menu"') WHERE type = 'user'`,
  );
  expect([run.of("prompt"), run.sessions[0].mode]).toEqual([[], "headless"]);
  const error = "The user rejected permission to use this specific tool call with the following feedback: use just";
  const refused = await read(
    "opencode-1.sql",
    `UPDATE part SET data = json_set(data, '$.state.status', 'error', '$.state.error', '${error}') WHERE id = 'p4'`,
  );
  expect(refused.of("call")).toMatchObject([{ outcome: "rejected" }]);
  expect(refused.of("prompt")[1]).toMatchObject({ text: "use just", via: "rejection" });
});

test("an old Cursor chat gets its folder from its workspace's list", async () => {
  const box = sandbox();
  const path = box.write(
    "globalStorage/state.vscdb",
    database(
      fixture("cursor.sql"),
      "UPDATE cursorDiskKV SET value = json_remove(value, '$.workspaceIdentifier') WHERE key = 'composerData:cafe'",
    ),
  );
  box.write("workspaceStorage/w1/workspace.json", '{"folder":"file:///c%3A/my%20cafe"}');
  box.write(
    "workspaceStorage/w1/state.vscdb",
    database(
      `CREATE TABLE ItemTable AS SELECT 'composer.composerData' AS key, '{"allComposers":[{"composerId":"cafe"}]}' AS value`,
    ),
  );
  expect((await readDatabase(path)).transcript.sessions).toMatchObject([{ cwd: "c:/my cafe" }]);
});

test.each([true, false])("what a duplicated Cursor chat copied stays its original's (dated: %s)", async (isDated) => {
  const bubble = (text, createdAt) => ({ bubbleId: randomUUID(), type: 1, text, ...(isDated && { createdAt }) });
  const first = bubble("Add a basket", 1.7e12);
  const chats = {
    a: { createdAt: 1.8e12, conversation: [first, bubble("Add a till", 1.8e12)] },
    b: { createdAt: 1.7e12, conversation: [first] },
  };
  const rows = Object.entries(chats).map(([id, chat]) => `('composerData:${id}', '${JSON.stringify(chat)}')`);
  const bytes = database("CREATE TABLE cursorDiskKV (key, value)", `INSERT INTO cursorDiskKV VALUES ${rows}`);
  expect((await readDatabase(sandbox().write("state.vscdb", bytes))).transcript.moments).toMatchObject([
    { session: "a", text: "Add a till" },
    { session: "b", text: "Add a basket" },
  ]);
});

test("rows that are only in the log are read, nothing is written, and only a change is read again", async () => {
  const box = sandbox();
  const folder = dirname(join(box.home, OPENCODE));
  const contents = () => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]);
  box.write(OPENCODE, readFileSync(packageFile("fixtures/sources/in-use/opencode.db")));
  const { sql, rescan } = await scanned([], box);
  expect(await texts(sql)).toEqual(PROMPTS);
  expect((await rescan()).report.files).toMatchObject({ read: 0, unchanged: 1 });

  cpSync(packageFile("fixtures/sources/in-use/opencode.db-wal"), join(folder, "opencode.db-wal"));
  const before = contents();
  await rescan();
  expect(await texts(sql)).toEqual([...PROMPTS, "This is only in the log"]);
  expect(contents()).toEqual(before);
  const path = join(box.home, OPENCODE);
  expect((await readDatabase(path, await readDatabase(path))).transcript.moments).toEqual([]);
});

test("a later fork and the move to generation 2 double nothing, and deleted rows stay", async () => {
  const box = sandbox();
  box.write(OPENCODE, database(fixture("opencode-1.sql")));
  const { sql, rescan } = await scanned([], box);
  const fork = `INSERT INTO session VALUES ('ses_fork', NULL, '/home/dev/cafe', NULL, 1772445900000, 1);
    INSERT INTO message VALUES ('f1', 'ses_fork', 1772445600000, 1, '{"role":"user"}'), ('f2', 'ses_fork', 1772445910000, 1, '{"role":"user"}');
    INSERT INTO part VALUES ('q1', 'f1', 'ses_fork', 1, '{"type":"text","text":"${PROMPTS[0]}"}'), ('q2', 'f2', 'ses_fork', 1, '{"type":"text","text":"Try a class"}')`;
  for (const statements of [[fork], [fork, fixture("opencode-2.sql"), "DELETE FROM session_message WHERE id = 'm4'"]]) {
    box.write(OPENCODE, database(fixture("opencode-1.sql"), ...statements));
    await rescan();
    expect(await texts(sql)).toEqual([...PROMPTS, "Try a class"]);
    expect(await sql("SELECT sessions, (SELECT count(*) FROM tool_calls) AS calls FROM families")).toEqual([
      { sessions: 2, calls: 1 },
    ]);
  }
});

test("a file that is no database is reported, and another program's is skipped", async () => {
  const box = sandbox();
  box.write(OPENCODE, "This is no database. ".repeat(50));
  box.write(".hermes/profiles/work/state.db", database("CREATE TABLE other (a)"));
  const { report } = await scanned([], box);
  expect(report.unreadable).toMatchObject([{ reason: expect.stringContaining("not a database") }]);
  expect(report.files.skipped).toBe(1);
});
