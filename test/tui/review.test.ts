import { mkdirSync } from "node:fs";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { readDecisions } from "../../src/lessons/journal.ts";
import { markSeen } from "../../src/queue/seen.ts";
import { sandbox } from "../support/sandbox.ts";
import { scanned, session } from "../support/transcript.ts";
import { CLEAR, DOWN, drive, ENTER, ESC } from "./drive.ts";
import { reviewable } from "./reviewable.ts";

const lessons = (box) => readDecisions(box.store).lessons;
const actions = (tui) => tui.journal().map(({ action }) => action);

test("the queue is beside the selected candidate, with its reasons, backtest and fix", async () => {
  const frame = (await drive(await reviewable(), { columns: 120, rows: 30 })).frame();
  expect(frame).toMatch(/›gh pr diff has no --stat .*│ gh pr diff has no --stat/);
  expect(frame).toContain("mistake · 3 times in 3 conversations");
  expect(frame).toContain("came up often");
  expect(frame).toMatch(/seen in +.*blog, .*shop/);
  expect(frame).toContain("It would have told the agent 3 times, in 3 of 3");
  expect(frame).toContain("in time for 3 of the 3 times");
  expect(frame).toMatch(/2026-03-18.*\n.*- gh pr diff 2 --stat.*\n.*\+ gh pr diff 2 --name-only/);
  expect(frame).toContain("a accept  e edit  x hide  s skip  m merge");
});

test("at 80 columns the queue has the width, with kinds and counts, above what would be accepted", async () => {
  const frame = (await drive(await reviewable())).frame();
  expect(frame).toMatch(/Update the changelog with each release +instruction +3×/);
  expect(frame).toMatch(/solution +Use gh pr diff --name-only instead/);
});

test("accept, skip, hide and undo each take one key, and the journal agrees with the screen", async () => {
  const box = await reviewable();
  const tui = await drive(box);
  expect(await tui.press("a")).toContain("✓ Accepted: gh pr diff has no --stat");
  expect(lessons(box)).toMatchObject([{ summary: "gh pr diff has no --stat", origin: "mined" }]);
  expect(await tui.press("s")).toContain("↷ Update the changelog");
  expect(await tui.press("x")).toContain("✓ Hid: 提交");
  expect(tui.frame()).toContain("2 Review (1)");
  expect(await tui.press("u", "u")).toContain("›gh pr diff has no --stat");
  expect(tui.frame()).toContain("2 Review (3)");
  expect(actions(tui)).toEqual(["accept", "hide", "undo", "undo"]);
  expect(lessons(box)).toEqual([]);
});

test("a candidate can be put off, and one that was not shown before is marked as new", async () => {
  const box = await reviewable();
  markSeen(box.store, []);
  const tui = await drive(box);
  expect(tui.frame()).toMatch(/new instruction +3×/);
  expect(await tui.press("z")).toContain("✓ Put off: gh pr diff has no --stat");
  expect(tui.frame()).toContain("2 Review (2)");
  expect(actions(tui)).toEqual(["postpone"]);
  tui.session.stop();
  await tui.closed;
  expect((await drive(box)).frame()).toMatch(/ {2}instruction +3×/);
});

test("keys that arrive together, before the queue has loaded, each act on the next candidate", async () => {
  const box = await reviewable();
  const tui = await drive(box);
  await tui.press("Raxa");
  expect(actions(tui)).toEqual(["accept", "hide", "accept"]);
  expect(tui.frame()).toContain("The queue is clear.");
  expect(tui.frame()).toContain("toldyou hooks");
});

test("a decision that cannot be written is not announced, and its candidate stays", async () => {
  const box = await reviewable();
  const tui = await drive(box);
  mkdirSync(box.store.journal);
  const frame = await tui.press("a");
  expect(frame).toContain("✗");
  expect(frame).toContain("2 Review (3)");
});

test("evidence opens in the conversation, with its file and line", async () => {
  const tui = await drive(await reviewable(), { columns: 130 });
  const frame = await tui.press(ENTER, ENTER);
  expect(frame).toMatch(/\.jsonl:2/);
  expect(frame).toMatch(/you +Prepare version two/);
  expect(frame).toContain("unknown flag: --stat");
  expect(frame).toContain("+ gh pr diff 2 --name-only");
  expect(await tui.press("]")).toContain("+ gh pr diff 1 --name-only");
  expect(await tui.press(ESC, ESC)).toContain("Queue");
});

test("exceptions are announced and listed", async () => {
  const frame = await (await drive(await reviewable(), { rows: 40 })).press(DOWN, ENTER);
  expect(frame).toContain("You asked for the opposite");
  expect(frame).toMatch(/Exceptions.*\n.*2026-03-18 Prepare version two/);
});

test("a candidate merges into a lesson", async () => {
  const box = await reviewable();
  const tui = await drive(box);
  expect(await tui.press("m")).toContain("There is no lesson to merge into yet.");
  await tui.press(ESC, "a", "m", ENTER);
  expect(actions(tui)).toEqual(["accept", "merge"]);
  expect(lessons(box)[0].bases).toHaveLength(2);
  expect(tui.frame()).toContain("2 Review (1)");
});

test("the ledger's line opens to what was dropped and why", async () => {
  const tui = await drive(await reviewable());
  expect(tui.frame()).toContain("10 moments worth a look: 9 in drafts, 1 left out");
  expect(await tui.press("d")).toMatch(/1 +a routine order/);
  expect(await tui.press("G", ENTER)).toContain("Compare both branches");
});

test("a search narrows the queue, takes letters as text, and is cleared by Esc", async () => {
  const tui = await drive(await reviewable());
  expect(await tui.press("/changelog", ENTER)).toMatch(/›Update the changelog[\s\S]*1 of 1/);
  expect(tui.journal()).toEqual([]);
  expect(await tui.press("/", CLEAR, "qqq", ENTER)).toContain('Nothing matches "qqq".');
  expect(await tui.press(ESC)).toContain("1 of 3");
});

test("every row of a pane ends in the last column, wide characters or not", async () => {
  const tui = await drive(await reviewable());
  await tui.press("G");
  for (const [columns, rows] of [
    [80, 24],
    [161, 50],
    [97, 31],
  ]) {
    Object.assign(tui.stdout, { columns, rows: rows + 1 }).emit("resize");
    const lines = (await tui.settled()).split("\n");
    expect(lines).toHaveLength(rows);
    expect(new Set(lines.slice(1, -2).map((line) => stringWidth(line)))).toEqual(new Set([columns]));
  }
});

test("without a history, the screen says what to run", async () => {
  expect((await drive(sandbox())).frame()).toContain("Run `toldyou scan` first");
});

test("a terminal too small to show a candidate takes no decision", async () => {
  const tui = await drive(await reviewable(), { columns: 50, rows: 10 });
  expect(await tui.press("a")).toContain("Make the terminal 60×12 or larger");
  expect(tui.journal()).toEqual([]);
});

test("J and K scroll the candidate without leaving the queue", async () => {
  const tui = await drive(await reviewable(), { columns: 120 });
  const start = tui.frame();
  expect(start).not.toContain("gh pr diff 0 --name-only");
  expect(await tui.press("JJ")).toContain("gh pr diff 0 --name-only");
  expect(await tui.press("KKK")).toBe(start);
});

test("the error at the end of a long output heads its evidence, and the conversation has all of it", async () => {
  const tui = await drive(await reviewable(), { columns: 120, rows: 50 });
  expect(tui.frame()).toContain("2026-03-02 unknown flag: --stat");
  expect(await tui.press(ENTER, DOWN, DOWN, ENTER)).toMatch(/state: open.*\n.*unknown flag: --stat/);
});

test("accepting a mistake that has no fix asks for one", async () => {
  const refusal = "Error: you must specify a profile with the PROFILE environment variable";
  const failing = (day) =>
    session({ at: `2026-03-0${day}T10:00:00Z` })
      .user(`Task ${day}`)
      .fail("deploy web", refusal);
  const box = await scanned([failing(1), failing(2)]);
  const tui = await drive(box, { columns: 120, rows: 30 });
  expect(tui.frame()).toContain("No fix was seen.");
  expect(await tui.press("a")).toContain("What should the agent do?");
  const fix = "Set PROFILE=dev for every deploy";
  await tui.press(fix, ENTER, "a");
  expect(lessons(box)).toMatchObject([{ summary: fix, solution: fix }]);
});
