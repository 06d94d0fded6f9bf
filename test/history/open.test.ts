import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { connect } from "../../src/history/connect.ts";
import { writeMeta } from "../../src/history/meta.ts";
import { MIGRATIONS, migrate } from "../../src/history/migrate.ts";
import { withHistory } from "../../src/history/open.ts";
import { scanned, session } from "../support/transcript.ts";

const stored = () => scanned([session().user("hello")]);

test.each([
  ["empty", () => Buffer.alloc(0)],
  ["overwritten", () => Buffer.alloc(20_000, "x")],
  ["cut short", (bytes) => bytes.subarray(0, 20_000)],
  ["corrupt inside", (bytes) => Buffer.from(bytes).fill(7, 13_000)],
])("a history that is %s is named as damaged, and left as it is", async (_, damage) => {
  const { store, rescan } = await stored();
  const damaged = damage(readFileSync(store.history));
  writeFileSync(store.history, damaged);
  await expect(rescan()).rejects.toThrow(/history\.duckdb is damaged, and was left as it is/);
  expect(readFileSync(store.history).equals(damaged)).toBe(true);
});

test("a history from a newer release is refused untouched", async () => {
  const { store, rescan } = await stored();
  await withHistory(store, "write", (history) => writeMeta(history, "version", "99"));
  const before = readFileSync(store.history);
  await expect(rescan()).rejects.toThrow(/newer toldyou/);
  expect(readFileSync(store.history).equals(before)).toBe(true);
});

test("a migration takes a backup first, and one that fails changes nothing", async () => {
  const { store, sql } = await stored();
  const from = MIGRATIONS.length;
  const steps = [...MIGRATIONS, (history) => history.sql("DELETE FROM raw.moments; SELECT error('halfway')")];
  await expect(withHistory(store, "write", (history) => migrate(history, store.history, from, steps))).rejects.toThrow(
    "halfway",
  );
  expect(await sql("SELECT text FROM prompts")).toEqual([{ text: "hello" }]);

  const backup = `${store.history}.v${from}.backup`;
  expect(existsSync(backup)).toBe(true);
  const { history, close } = await connect(backup, "read");
  expect(await history.sql("SELECT text FROM prompts").finally(close)).toEqual([{ text: "hello" }]);
});

test("a newer release mines the archive again without its transcripts", async () => {
  const { store, sql } = await stored();
  await withHistory(store, "write", async (history) => {
    await history.sql("DELETE FROM raw.sessions");
    for (const name of ["tables", "views"]) await writeMeta(history, name, "older");
  });
  expect(await sql("SELECT text FROM prompts")).toEqual([{ text: "hello" }]);
});

test("a derived table of another version is rebuilt with no migration", async () => {
  const { store, sql } = await stored();
  await withHistory(store, "write", async (history) => {
    await history.sql("CREATE OR REPLACE TABLE raw.sessions (older VARCHAR)");
    for (const name of ["tables", "views"]) await writeMeta(history, name, "older");
  });
  expect(await sql("SELECT text FROM prompts")).toEqual([{ text: "hello" }]);
});

test("a scan removes what killed processes left, and none of the person's own copies", async () => {
  const { write, rescan } = await stored();
  const names = ["state/clean-9999999.duckdb", "state/new-9999999_a/history.duckdb", "journal.jsonl.3987654321"];
  const left = [...names, "history.duckdb.v1.backup.part"].map((name) => write(`store/${name}`, ""));
  const own = ["1", "20260101", Math.floor(Date.now() / 1000)].map((end) => write(`store/journal.jsonl.${end}`, ""));
  await rescan();
  expect([...left, ...own].filter(existsSync)).toEqual(own);
});
