import { mkdirSync, rmdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { withHistory } from "../../src/history/open.ts";
import { workerSource } from "../../src/tui/data/source.ts";
import { farewell } from "../../src/tui/farewell.ts";
import { sandbox } from "../support/sandbox.ts";
import { session } from "../support/transcript.ts";
import { drive, ESC } from "./drive.ts";
import { reviewable, scannedWithQueue } from "./reviewable.ts";

const LEFT_ALTERNATE_SCREEN = "\x1b[?25h\x1b[?1049l";
const shows = (tui, text) => vi.waitFor(() => expect(tui.frame()).toContain(text), { timeout: 60_000 });

test.each([
  ["q", "aq"],
  ["Ctrl-C while typing", "a/x\x03"],
])("%s restores the terminal, and says what was decided", async (_, keys) => {
  const tui = await drive(await reviewable());
  tui.stdin.write(keys);
  expect(farewell(await tui.closed)).toMatch(/^Accepted 1\. .*toldyou hooks install/);
  expect(tui.seen.raw).toBe(false);
  expect(tui.seen.output.endsWith(LEFT_ALTERNATE_SCREEN)).toBe(true);
});

test("a crash restores the terminal before its error is reported", async () => {
  const source = { load: async () => ({ candidates: [null] }), close: async () => {} };
  const tui = await drive(sandbox(), { source });
  await expect(tui.closed).rejects.toThrow(TypeError);
  expect(tui.seen.raw).toBe(false);
  expect(tui.seen.output.endsWith(LEFT_ALTERNATE_SCREEN)).toBe(true);
});

test("while another process holds the history, the screen says so and keys work; then a scan's result appears", async () => {
  const box = await scannedWithQueue();
  const tui = await drive(box, { columns: 120, source: workerSource(box.store, box.host) });
  await shows(tui, "told the agent 3 times");
  await withHistory(box.store, "write", async () => {
    tui.stdin.write("j");
    await shows(tui, "which has the history open");
    tui.stdin.write("x");
    await shows(tui, "✓ Hid: Update the changelog");
  });
  tui.stdin.write("1");
  await shows(tui, "of 9 prompts");
  box.write(".claude/projects/p/new.jsonl", session().user("One more thing").reply("Done.").text());
  await box.rescan();
  await shows(tui, "of 10 prompts");
});

test("NO_COLOR leaves no style, and a throw-away store is announced", async () => {
  const tui = await drive(await reviewable(), { env: { NO_COLOR: "1" }, throwAway: true });
  expect(tui.seen.output.replaceAll("\x1b", "␛")).not.toMatch(/␛\[[\d;]*m/);
  expect(tui.frame()).toContain("decisions will not be kept");
});

test("the help lists the keys of the current screen first", async () => {
  const tui = await drive(sandbox());
  expect(await tui.press("?")).toMatch(/Keys.*\n.*Review.*\n.*a +accept the candidate/);
  expect(await tui.press("G")).toContain("drop what was typed");
  expect(await tui.press(ESC)).toContain("Queue");
});

test("without a terminal, review names the commands that do the same job", () => {
  const { status, stderr } = sandbox().run(["review"]);
  expect(status).toBe(1);
  expect(stderr).toMatch(/toldyou candidates.*toldyou promote.*toldyou hide/);
});

test("a page that is slow to load holds its keys, but does not keep anyone from leaving", async () => {
  const source = { load: () => new Promise(() => {}), close: async () => {} };
  const tui = await drive(sandbox(), { source });
  tui.stdin.write("a");
  await shows(tui, "Loading…");
  await sleep(600);
  tui.stdin.write("3");
  await shows(tui, "[3 Lessons]");
});

test("a decision waits for a locked journal, says so, and is written once the lock is gone", async () => {
  const box = await reviewable();
  const tui = await drive(box);
  const lock = `${box.store.journal}.lock`;
  mkdirSync(lock);
  expect(await tui.press("a")).toContain("Not saved yet");
  expect(tui.journal()).toEqual([]);
  rmdirSync(lock);
  await shows(tui, "✓ Accepted");
  expect(tui.journal()).toMatchObject([{ action: "accept" }]);
});
