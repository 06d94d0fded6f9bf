import { expect, test } from "vitest";
import { explainFileFault } from "../../src/home/file-fault.ts";
import { storeAt } from "../../src/home/home.ts";

const explained = (message) => explainFileFault(storeAt("/data/store"), new Error(message)).message;

test.each([
  ["ENOSPC: no space left on device, write", "Free some space"],
  ['IO Error: Cannot open file "/data/store/history.duckdb": Permission denied', "set TOLDYOU_HOME"],
  ["ENOTDIR: not a directory, mkdir '/data/store/state'", "set TOLDYOU_HOME"],
])("%s comes with a next step", (message, step) => expect(explained(message)).toContain(step));

test("a refusal elsewhere is not blamed on the store", () => {
  expect(explained("EACCES: permission denied, open '/report.html'")).not.toContain("store");
});
