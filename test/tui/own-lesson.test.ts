import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readDecisions } from "../../src/lessons/journal.ts";
import { hideCandidate } from "../../src/lessons/operations.ts";
import { scanned, session } from "../support/transcript.ts";
import { DOWN, drive, ENTER } from "./drive.ts";
import { reviewable } from "./reviewable.ts";

const lessons = (box) => readDecisions(box.store).lessons;

test("L on a search result drafts a lesson from it, with the prompts that say the same", async () => {
  const box = await reviewable();
  const tui = await drive(box, { columns: 130 });
  const frame = await tui.press("d", ENTER, "/changelog", ENTER, "L");
  expect(frame).toContain("New lesson (not saved)");
  expect(frame).toContain("1 prompt that you chose, and 2 worded like it");
  expect(await tui.press("a")).toMatch(/✓ Added.*\n.*hooks are not installed. Run: toldyou hooks install/);
  expect(lessons(box)).toMatchObject([{ solution: expect.stringMatching(/update the changelog/i), type: "protocol" }]);
  expect(lessons(box)[0].bases[0].moments).toHaveLength(3);
});

test("L on a complaint asks for the solution, and a short sentence will do", async () => {
  const box = await scanned([
    session().user("Add the page").reply("Added.").user("No, that's wrong. You did not run the tests"),
  ]);
  const tui = await drive(box);
  expect(tui.frame()).toContain("Missed something?");
  expect(await tui.press("d", DOWN, DOWN, ENTER)).toContain("L make a lesson");
  expect(await tui.press("L")).toContain("That does not read as a rule");
  await tui.press("Test it first.", ENTER, "a");
  expect(lessons(box)).toMatchObject([{ summary: "Test it first.", solution: "Test it first." }]);
});

test("L on a failed call drafts its fix and its trigger", async () => {
  const box = await reviewable();
  await (await drive(box)).press(ENTER, "L", "a");
  expect(lessons(box)).toMatchObject([{ type: "hint", solution: expect.stringContaining("--name-only") }]);
  expect(lessons(box)[0].bases[0].moments).toHaveLength(3);
});

test("n writes a lesson from nothing, and a short Chinese sentence is enough", async () => {
  const box = await reviewable();
  const tui = await drive(box, { screen: "lessons" });
  expect(await tui.press("n")).toContain("What should the agent do?");
  await tui.press("用中文回答", ENTER, "a");
  expect(lessons(box)).toMatchObject([{ summary: "用中文回答", solution: "用中文回答", origin: "manual" }]);
});

test("evidence that is taken out of a candidate stays out of its lesson, until that is undone", async () => {
  const box = await reviewable();
  const tui = await drive(box, { rows: 50 });
  expect(await tui.press(ENTER, "-")).toContain("mistake · 2 times in 2 conversations");
  expect(await tui.press("u")).toContain("mistake · 3 times in 3 conversations");
  const frame = await tui.press("-", "a", "3", ENTER, "G");
  expect(frame).toMatch(/When it came up.*\n.*gh pr diff 1 --stat.*\n.*gh pr diff 0 --stat/);
  expect(frame).not.toContain("gh pr diff 2");
});

test("L on a theme of the audit starts a lesson with all of its prompts", async () => {
  const told = (n) =>
    session({ at: `2026-03-0${n}T10:00:00Z`, branch: `b${n}` })
      .user(`Add the page ${n}`)
      .reply("Added.")
      .user("No, use pnpm instead of npm.");
  const box = await scanned([1, 2, 3].map(told));
  const tui = await drive(box, { screen: "audit", rows: 40 });
  await tui.press("L", "a");
  expect(lessons(box)).toMatchObject([{ solution: expect.stringMatching(/use pnpm instead of npm/i) }]);
  expect(lessons(box)[0].bases[0].moments).toHaveLength(3);
});

test("R reads an open list again", async () => {
  const box = await reviewable();
  const tui = await drive(box);
  expect(await tui.press("d", ENTER)).toContain("1 of 9");
  const [{ basis }] = tui.session.state().queue.candidates;
  hideCandidate(box.store, basis, box.host);
  tui.session.watch();
  expect(await tui.settled()).toContain("1 of 9");
  expect(await tui.press("R")).toContain("1 of 6");
});

test("a lesson that is said at every start shows no backtest", async () => {
  const tui = await drive(await reviewable(), { columns: 130, rows: 40 });
  expect(tui.frame()).toContain("backtest");
  expect(await tui.press(DOWN)).not.toContain("backtest");
});

test("a command stands apart, is written on acceptance, and is removed by an undo unless it was edited", async () => {
  const request = (n) =>
    `Review pull request ${n}00, check the tests and the docs, and list what must change before it is merged`;
  const box = await scanned(
    [1, 2, 3, 4, 5, 6, 7, 8].map((n) =>
      session({ at: `2026-03-0${n}T10:00:00Z`, branch: `b${n}` })
        .user(request(n))
        .reply("Done."),
    ),
  );
  const tui = await drive(box);
  expect(await tui.press("G")).toMatch(/Typed again and again.*\n.*›Review pull request.*command +8×/);
  expect(tui.session.state().queue.ledger.dropped).toEqual([]);
  await tui.press("a");
  const [{ file }] = tui.session.state().done[0].files;
  expect(file).toContain(join(box.host.userHome, ".claude"));
  expect(await tui.press("u")).toContain("Typed again and again");
  expect(existsSync(file)).toBe(false);
  await tui.press("a");
  writeFileSync(file, "my own words");
  expect(await tui.press("u")).toContain("has been edited since");
  expect(existsSync(file)).toBe(true);
  const other = await drive(
    await scanned(
      [1, 2, 3, 4, 5, 6, 7, 8].map((n) =>
        session({ at: `2026-03-0${n}T10:00:00Z`, branch: `b${n}` })
          .user(request(n))
          .reply("Done."),
      ),
    ),
    { throwAway: true },
  );
  expect(await other.press("G", "a")).toContain("no command is written");
  expect(other.journal()).toEqual([]);
});
