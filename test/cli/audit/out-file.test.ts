import { mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { outFile } from "../../../src/cli/audit/out-file.ts";
import { createStore } from "../../../src/home/home.ts";
import { sandbox } from "../../support/sandbox.ts";

const { home, store, write } = sandbox();
createStore(store);
write("store/history.duckdb", "");
symlinkSync(store.history, join(home, "link.csv"));
symlinkSync(store.journal, join(home, "dangling.csv"));
symlinkSync(store.folder, join(home, "elsewhere"));
mkdirSync(join(store.folder, "deep"));

test.each([
  "store/history.duckdb",
  "store/history.duckdb.wal",
  "store/state/../config.json",
  "store/Journal.jsonl",
  "store/state/a.csv",
  "store/report.csv",
  "store/deep/a.json",
  "link.csv",
  "dangling.csv",
  "elsewhere/config.json",
])("--out refuses %s, which is the store's", (given) => {
  expect(() => outFile(given, home, store)).toThrow(/own files/);
});

test("--out takes any other file in a folder that exists", () => {
  expect(outFile("store.csv", home, store)).toBe(join(realpathSync(home), "store.csv"));
  expect(() => outFile("none/a.csv", home, store)).toThrow(/does not exist/);
  expect(() => outFile("link.csv/a.csv", home, store)).toThrow(/does not exist/);
  expect(() => outFile(".", home, store)).toThrow(/not a plain file/);
});
