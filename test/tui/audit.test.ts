import { expect, test } from "vitest";
import { relabel } from "../../src/signals/pushback/relabel.ts";
import { DOWN, drive, ENTER, ESC, LEFT } from "./drive.ts";
import { reviewable } from "./reviewable.ts";

/** The verdicts are set here, so that the figures do not move when the detector does. */
async function audited(options = {}) {
  const box = await reviewable();
  for (const { id, text } of await box.sql("SELECT id, text FROM prompts")) {
    relabel(box.store, id, { verdict: text.includes("changelog") ? "correction" : "none", repeat: false }, new Date());
  }
  return drive({ ...box, host: { ...box.host, now: () => new Date("2026-03-20") } }, { screen: "audit", ...options });
}

async function select(tui, pattern) {
  for (let presses = 0; presses < 20 && !pattern.test(tui.frame()); presses++) await tui.press(DOWN);
  expect(tui.frame()).toMatch(pattern);
}

test("a figure lists its prompts, a prompt opens its conversation, and the figures follow a relabel", async () => {
  const tui = await audited();
  await select(tui, /\[3 of 9 prompts\]/);
  expect(await tui.press(ENTER)).toMatch(/›2026-03-18 correction\* +No, that's wrong[\s\S]*1 of 3/);
  const frame = await tui.press(ENTER);
  expect(frame).toMatch(
    /The release is tagged[\s\S]*▸ correction[\s\S]*I told you to update[\s\S]*You're right, sorry/,
  );
  expect(await tui.press("n")).toContain("▸ not a correction");
  expect(tui.journal().at(-1)).toMatchObject({ action: "relabel", verdict: "none" });
  expect(await tui.press(ESC)).toMatch(/›2026-03-18 none\*/);
  expect(await tui.press(ESC)).toContain("2 of 9 prompts");
  expect(await tui.press("u")).toContain("3 of 9 prompts");
});

test("each week of the chart opens to its pushback", async () => {
  const tui = await audited();
  await select(tui, /▲/);
  expect(await tui.press(LEFT)).toContain("week of 2026-03-09");
  expect(await tui.press(ENTER)).toMatch(/›2026-03-10 correction[\s\S]*1 of 1/);
});

test("period, project and agent change by key", async () => {
  const tui = await audited();
  expect(await tui.press("p", "/shop", ENTER, ENTER)).toMatch(/all time · .*shop · all agents[\s\S]*2 of 6 prompts/);
  expect(await tui.press("t", DOWN, ENTER)).toContain("No prompt matches these filters.");
  expect(await tui.press("p", "g", ENTER, "a", DOWN, ENTER)).toMatch(
    /last 7 days · all projects · claude-code[\s\S]*1 of 3 prompts/,
  );
});

test("an escape sequence in a prompt never reaches the terminal", async () => {
  const tui = await audited({ columns: 160, rows: 50 });
  await select(tui, /\[3 of 9 prompts\]/);
  expect(await tui.press(ENTER, ENTER)).toContain("update the changelog");
  expect(tui.seen.output).not.toContain("\x1b]");
  expect(tui.seen.output).not.toContain("\x07");
});

test("the first screen never ends on a heading", async () => {
  const box = await reviewable();
  for (const rows of [19, 20, 21, 22, 23, 24]) {
    const tui = await drive(box, { screen: "audit", columns: 80, rows });
    const lines = tui
      .frame()
      .split("\n")
      .filter((line) => /^│.*\w/.test(line));
    expect(lines.at(-1)).not.toMatch(/What you correct it about|theme +times|Pushback per 100|What you keep typing/);
  }
});

test("a search of the audit finds any prompt, ready to become a lesson", async () => {
  const tui = await audited();
  expect(await tui.press("/told you", ENTER)).toContain("›Your prompts that say “told you”");
  expect(await tui.press(ENTER)).toMatch(/›2026-03-\d+ correction.*I told you to update/);
  expect(await tui.press("L")).toMatch(/New lesson[\s\S]*changelog/);
});
