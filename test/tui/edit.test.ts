import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { readDecisions } from "../../src/lessons/journal.ts";
import { localSource } from "../../src/tui/data/loaders.ts";
import { CLEAR, DOWN, drive, ENTER, ESC, pasted } from "./drive.ts";
import { reviewable } from "./reviewable.ts";

const lessons = (box) => readDecisions(box.store).lessons;
const down = (count) => DOWN.repeat(count);
const [TO_SOLUTION, TO_SCOPE, TO_COMMAND] = [down(2), down(5), down(8)];

test("intake follows the wording as it is typed, and refuses what it flagged", async () => {
  const box = await reviewable();
  const tui = await drive(box, { columns: 120 });
  expect(await tui.press("e")).toContain("✓ It can be saved");
  expect(await tui.press(TO_SOLUTION, ENTER, CLEAR, "Avoid it")).toMatch(/✗ .*solution/);
  expect(await tui.press(ENTER, "a")).toContain("✗ Not saved");
  expect(tui.journal()).toEqual([]);
  await tui.press(ENTER, pasted(", and list\rthe names alone."), ENTER, "a");
  expect(lessons(box)).toMatchObject([{ solution: "Avoid it, and list the names alone." }]);
});

test("the backtest follows a trigger, and does not run a pattern that can run away", async () => {
  const tui = await drive(await reviewable(), { columns: 160, rows: 30 });
  expect(await tui.press("e")).toContain("matches 6 calls");
  expect(await tui.press(TO_COMMAND, ENTER, " .*--stat")).toContain("matches 3 calls");
  expect(await tui.press(CLEAR, "(a+)+$")).toContain("It runs once the triggers are mended.");
  expect(await tui.press(ESC)).toContain("matches 6 calls");
});

test("where a lesson applies is chosen from lists", async () => {
  const box = await reviewable();
  const tui = await drive(box);
  await tui.press(
    "e",
    TO_SCOPE,
    ENTER,
    "/shop",
    ENTER,
    ENTER,
    ESC,
    ESC,
    down(2),
    ENTER,
    "/codex",
    ENTER,
    " ",
    ESC,
    ESC,
    "a",
  );
  expect(lessons(box)).toMatchObject([{ scopes: [{ name: "shop" }], agents: ["codex"] }]);
});

test("a guard is saved only after the good calls that it would have stopped are shown", async () => {
  const box = await reviewable();
  const tui = await drive(box);
  const frame = await tui.press("t", "G", ENTER, "a");
  expect(frame).toContain("Make it a guard?");
  expect(frame).toMatch(/Good calls that it would have stopped.*\n.*gh pr diff 2 --name-only/);
  expect(tui.journal()).toEqual([]);
  await tui.press("y");
  expect(lessons(box)).toMatchObject([{ type: "guard" }]);
});

test("an unsaved edit takes Esc or q twice", async () => {
  const tui = await drive(await reviewable());
  await tui.press("e", ENTER, "!", ENTER);
  expect(await tui.press("q")).toContain("Press q again");
  expect(await tui.press(ESC)).toContain("Press Esc again");
  expect(await tui.press(ESC)).toContain("Queue");
  expect(tui.journal()).toEqual([]);
});

test("$EDITOR edits the whole rule, and a nudge made there is confirmed too", async () => {
  const box = await reviewable();
  const script = box.write("edit.sh", `sed 's/"hint"/"nudge"/' "$1" > "$1.new" && mv "$1.new" "$1"`);
  const tui = await drive(box, { env: { EDITOR: `sh ${script}` } });
  expect(await tui.press("E")).toMatch(/type +nudge/);
  expect(await tui.press("a")).toContain("Make it a nudge?");
  expect(readdirSync(box.store.state).filter((name) => name.startsWith("draft"))).toEqual([]);
});

test("an edit outlives a Ctrl-C that reaches the editor's shell", async () => {
  const box = await reviewable();
  const script = box.write("edit.sh", `sed 's/has no/lacks/' "$1" > "$1.new" && mv "$1.new" "$1"`);
  const tui = await drive(box, { env: { EDITOR: `kill -INT $$; sh ${script}` } });
  expect(await tui.press("E")).toContain("gh pr diff lacks --stat");
});

test("text from $EDITOR that cannot be read is given back to it", async () => {
  const box = await reviewable();
  const mendOrBreak = `if grep -q oops "$1"; then sed '/oops/d' "$1"; else sed 's/has no/lacks/' "$1"; echo oops; fi`;
  const script = box.write("edit.sh", `{ ${mendOrBreak}; } > "$1.new" && mv "$1.new" "$1"`);
  const tui = await drive(box, { env: { EDITOR: `sh ${script}` } });
  expect(await tui.press("E")).toContain("E reopens your text");
  expect(await tui.press("E")).toContain("gh pr diff lacks --stat");
});

test("a yes typed ahead of the backtest confirms nothing", async () => {
  const tui = await drive(await reviewable());
  expect(await tui.press(`tG${ENTER}ay`)).toContain("Make it a guard?");
  expect(tui.journal()).toEqual([]);
});

test("pasted text is never run as keys, outside a field or inside one", async () => {
  const tui = await drive(await reviewable());
  expect(await tui.press(pasted("a fix\rq"))).toContain("pasted only into a field");
  expect(tui.journal()).toEqual([]);
  expect(await tui.press("/", pasted("the\r\n\x15\x1b[31mchangelog\r"))).toMatch(/ \/the changelog▏/);
});

test("a guard that intake refuses says why, and offers no yes", async () => {
  const tui = await drive(await reviewable());
  const frame = await tui.press("j", "t", "G", ENTER, "a");
  expect(frame).toMatch(/Make it a guard\?.*✗ a guard has no trigger/s);
  expect(frame).not.toContain("y yes");
});

test("a guard whose backtest failed cannot be confirmed", async () => {
  const box = await reviewable();
  const local = localSource(box.store, box.host);
  const load = (request, onWait) =>
    request.name === "backtest" ? Promise.reject(new Error("out of memory")) : local.load(request, onWait);
  const tui = await drive(box, { source: { ...local, load } });
  await tui.settled();
  expect(await tui.press("t", "G", ENTER, "a", "y")).toMatch(/Make it a guard\?.*out of memory/s);
  expect(tui.journal()).toEqual([]);
});
