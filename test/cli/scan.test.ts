import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { attendedScan } from "../../src/cli/scan/attended.ts";
import { autoScan } from "../../src/cli/scan/auto.ts";
import { logScan, readScanLog } from "../../src/home/scan-log.ts";
import { readDecisions } from "../../src/lessons/journal.ts";
import { sandbox } from "../support/sandbox.ts";
import { tag } from "../support/tag.ts";
import { session } from "../support/transcript.ts";

function withTag() {
  const box = sandbox();
  box.write(".claude/projects/p/a.jsonl", session().user("go").reply(tag()).text());
  const notes = [];
  return {
    ...box,
    notes,
    context: { host: box.host, store: box.store, interactive: true, note: (text) => notes.push(text) },
  };
}

test("with no transcripts it says where it looked, and suggests the demo", () => {
  expect(sandbox().run(["scan"]).stdout).toMatch(/\.claude\/projects.*\.codex\/sessions.*toldyou demo/s);
});

test("a missing path fails by name and creates nothing; wrong usage exits with 2", () => {
  const { run, store } = sandbox();
  expect(run(["scan", "--path", "nope"])).toMatchObject({ status: 1, stderr: expect.stringContaining("nope") });
  expect(run(["scna"])).toMatchObject({ status: 2, stderr: expect.stringContaining("Did you mean scan") });
  expect(existsSync(store.folder)).toBe(false);
});

test("broken lines, other files and drift are all reported", () => {
  const box = sandbox();
  box.write("in/a.jsonl", `${session().user("hi").text()}{oops\n`);
  box.write("in/b.jsonl", session().reply("to nothing").text());
  box.write("in/log.jsonl", '{"level":"info"}\n');
  const { stdout, stderr } = box.run(["scan", "--path", "in"]);
  expect(stdout).toContain("Read 2 transcripts (1 other file skipped).");
  expect(stderr).toMatch(/1 broken line.*a\.jsonl:2: not valid JSON.*no recognised prompt.*b\.jsonl/s);
});

test("a dry run lists the files and stores nothing", () => {
  const { json, store } = withTag();
  expect(json(["scan", "--dry-run"]).wouldRead).toHaveLength(1);
  expect(existsSync(store.folder)).toBe(false);
});

test("only a watched scan of the person's own folders promotes a tag, and it says so", async () => {
  const { context, store, home, notes } = withTag();
  await attendedScan({ ...context, interactive: false }, { paths: [] });
  await attendedScan(context, { paths: [`${home}/.claude`] });
  await autoScan(context, { paths: [], afterwards: async () => {} });
  expect(readDecisions(store).lessons).toEqual([]);
  await attendedScan(context, { paths: [] });
  expect(readDecisions(store).lessons).toHaveLength(1);
  expect(notes.join()).toContain("for shop: git stash leaves untracked files behind");
});

test("a tag that came in by --path is never promoted by a later scan", async () => {
  const { context, store, write } = withTag();
  const foreign = tag({
    trigger: "make",
    problem: "A colleague's build needs a flag.",
    solution: "Pass the flag that they like best.",
  });
  await attendedScan(context, { paths: [write("theirs.jsonl", session().user("go").reply(foreign).text())] });
  await attendedScan(context, { paths: [] });
  expect(readDecisions(store).lessons.map(({ summary }) => summary)).toEqual([
    "git stash leaves untracked files behind",
  ]);
});

test("a background scan is quiet, logs itself, and waits out its interval", () => {
  const { run, json, store, write } = withTag();
  expect(run(["scan", "--auto"])).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect(json(["scan", "--auto"]).skipped).toContain("under 20 hours");
  write("store/config.json", '{"scan": {"autoIntervalHours": 0}}');
  expect(json(["scan", "--auto"])).toMatchObject({ candidates: 1 });
  expect(readScanLog(store).map(({ result }) => result)).toEqual(["scanned", "scanned"]);
});

test("the scan log is bounded", () => {
  const { store, write } = sandbox();
  write("store/state/scan.log", `${JSON.stringify({ v: 1, at: "", result: "scanned", detail: "" })}\n`.repeat(500));
  logScan(store, { at: "last", result: "failed", detail: "x".repeat(10_000) });
  expect(readScanLog(store)).toHaveLength(200);
  expect(readScanLog(store).at(-1).detail).toHaveLength(500);
});
