import { appendFileSync, mkdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readDecisions, readJournal, record, rewriteJournal } from "../../src/lessons/journal.ts";
import { sandbox } from "../support/sandbox.ts";

const now = new Date("2026-03-01T10:00:00Z");
const relabel = (prompt) => ({ action: "relabel", prompt, verdict: "failure", repeat: false });
const relabelled = (store) => [...readDecisions(store).relabels.keys()];

test("a decision is read back, from a file that only its owner can read", () => {
  const { store } = sandbox();
  const entry = record(store, relabel("a"), now);
  expect(readJournal(store).entries).toEqual([entry]);
  expect(statSync(store.journal).mode & 0o077).toBe(0);
});

test("a line torn at any byte costs that line only, and is reported", () => {
  const { store } = sandbox();
  record(store, relabel("a"), now);
  const first = readFileSync(store.journal);
  record(store, relabel("日本"), now);
  const both = readFileSync(store.journal);
  fc.assert(
    fc.property(fc.integer({ min: first.length + 1, max: both.length - 2 }), (length) => {
      writeFileSync(store.journal, both.subarray(0, length));
      record(store, relabel("c"), now);
      expect(relabelled(store)).toEqual(["a", "c"]);
      expect(readJournal(store).brokenLines).toEqual([2]);
    }),
    { numRuns: 20 },
  );
});

test("a BOM, CRLF and blank lines change nothing", () => {
  const { store } = sandbox();
  const entries = [record(store, relabel("a"), now), record(store, relabel("b"), now)];
  writeFileSync(store.journal, `\ufeff${readFileSync(store.journal, "utf8").replaceAll("\n", "\r\n\r\n")}`);
  expect(readJournal(store)).toMatchObject({ entries, brokenLines: [] });
});

test("a newer journal is refused untouched", () => {
  const { store } = sandbox();
  record(store, relabel("a"), now);
  appendFileSync(store.journal, '{"v":3,"action":"fly"}\n');
  const before = readFileSync(store.journal, "utf8");
  expect(() => readDecisions(store)).toThrow(/newer toldyou/);
  expect(() => record(store, relabel("b"), now)).toThrow(/newer toldyou/);
  expect(() => rewriteJournal(store, () => [])).toThrow(/newer toldyou/);
  expect(readFileSync(store.journal, "utf8")).toBe(before);
});

test("undoing an undo brings the decision back, and forgetting cannot be undone", () => {
  const { store } = sandbox();
  const undo = record(store, { action: "undo", entry: record(store, relabel("a"), now).id }, now);
  expect(relabelled(store)).toEqual([]);
  record(store, { action: "undo", entry: undo.id }, now);
  expect(relabelled(store)).toEqual(["a"]);

  const forget = record(store, { action: "forget", target: "project", value: "shop" }, now);
  record(store, { action: "undo", entry: forget.id }, now);
  expect(readDecisions(store).forgotten).toEqual([{ target: "project", value: "shop" }]);
});

test("a rewrite leaves no byte of what it dropped, nor of broken lines", () => {
  const { store } = sandbox();
  record(store, relabel("private"), now);
  record(store, relabel("b"), now);
  appendFileSync(store.journal, '{"v":1,"prompt":"private');
  rewriteJournal(store, (entries) => entries.slice(1));
  expect(relabelled(store)).toEqual(["b"]);
  expect(readFileSync(store.journal, "utf8")).not.toContain("private");
});

test("the lock of a killed writer is taken over", () => {
  const { store } = sandbox();
  mkdirSync(`${store.journal}.lock`, { recursive: true });
  utimesSync(`${store.journal}.lock`, 0, 0);
  record(store, relabel("a"), now);
  expect(relabelled(store)).toEqual(["a"]);
});
