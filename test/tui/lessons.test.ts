import { utimesSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { logDeliveries } from "../../src/lessons/delivery-log.ts";
import { readDecisions, recordAll } from "../../src/lessons/journal.ts";
import { acceptLesson } from "../../src/lessons/operations.ts";
import { admitted, readTeam, trustIn } from "../../src/team/team-lessons.ts";
import { sandbox } from "../support/sandbox.ts";
import { scanned, session } from "../support/transcript.ts";
import { drive, ENTER, ESC } from "./drive.ts";
import { reviewable } from "./reviewable.ts";

const HINT = {
  summary: "gh pr diff has no --stat",
  problem: "gh pr diff --stat fails with: unknown flag: --stat",
  solution: "Use gh pr diff --name-only instead.",
  triggers: { commandPatterns: ["^gh pr diff .*--stat"], errorPatterns: ["unknown flag: --stat"] },
};

const since = (box, date) => acceptLesson(box.store, HINT, { origin: "manual", since: new Date(date) }, box.host);
const on = (box, date) => ({ ...box, host: { ...box.host, now: () => new Date(date) } });

test("a lesson is edited, shown as a diff, retired and restored", async () => {
  const tui = await drive(await reviewable(), { screen: "lessons", rows: 50 });
  expect(tui.frame()).toContain("You have no lessons yet.");
  expect(await tui.press("2a3")).toMatch(/›.*gh pr diff has no --stat.*2026-03-18/);
  expect(tui.frame()).toContain("! gh pr diff");
  expect(await tui.press(ENTER)).toMatch(/not reached: the[│\s]+hooks[│\s]+are[│\s]+not[│\s]+installed/);
  await tui.press(ESC);
  const frame = await tui.press("e", ENTER, " flag", ENTER, "s", ENTER);
  expect(frame).toMatch(
    /v2 edited.*\n.*- summary: gh pr diff has no --stat .*\n.*\+ summary: gh pr diff has no --stat flag/,
  );
  expect(await tui.press(ESC, "x")).toMatch(/›gh pr diff.*retired/);
  await tui.press("r");
  expect(tui.journal().map(({ action }) => action)).toEqual(["accept", "edit", "retire", "restore"]);
});

test("a team's lessons are listed, trusted or not, and no key changes them", async () => {
  const box = await reviewable();
  const host = { ...box.host, cwd: dirname(dirname(box.write("app/.git/config", ""))) };
  const lessons = [HINT, { ...HINT, summary: "Waits for trust", triggers: { keywords: ["diff"] } }];
  box.write("app/.toldyou/lessons.json", JSON.stringify({ format: "toldyou-lessons", version: 2, lessons }));
  const team = readTeam(host.cwd, readDecisions(box.store));
  recordAll(box.store, () => [trustIn(team, admitted(team.lessons[0], box.home))], new Date());
  const tui = await drive({ ...box, host }, { screen: "lessons", rows: 50 });
  expect(tui.frame()).toMatch(/team: gh pr diff has no --stat.*\n.*team: Waits for trust.*untrusted/);
  expect(await tui.press("x", ENTER)).toContain("How your agents get it");
  expect(await tui.press(ESC, "j", ENTER)).toContain("It is not in force.");
  expect(tui.journal().map(({ action }) => action)).toEqual(["trust"]);
});

test("an ignored hint is offered the next type up, with its backtest", async () => {
  const box = on(await reviewable(), "2026-03-20");
  const { lesson } = since(box, "2026-03-01");
  const at = "2026-03-01T12:00:00.000Z";
  logDeliveries(box.store, [{ at, lesson, on: "call", denied: false, agent: "codex", session: "s", projects: [] }]);
  const tui = await drive(box, { screen: "lessons" });
  expect(tui.frame()).toMatch(/→ gh pr diff has no --stat.*ignored/);
  expect(await tui.press(ENTER)).toContain("it still failed 3 times");
  expect(await tui.press("+")).toMatch(/would have stopped 3 calls, of[│\s]+which 0 worked/);
  await tui.press("y");
  expect(readDecisions(box.store).lessons).toMatchObject([{ type: "nudge", version: 2 }]);
});

test("an unseen lesson is offered for retirement, and keeping it quiets that", async () => {
  const quiet = Array.from({ length: 10 }, (_, day) =>
    session({ at: `2026-03-1${day}T10:00:00Z` })
      .user(`Task ${day}`)
      .run("ls"),
  );
  const box = on(await scanned(quiet), "2026-05-01");
  since(box, "2026-03-01");
  const tui = await drive(box, { screen: "lessons" });
  expect(await tui.press(ENTER)).toContain("It has not come up in 61 days and 10 sessions.");
  expect(await tui.press("=")).not.toContain("has not come up in");
  expect(tui.journal().at(-1)).toMatchObject({ action: "keep" });
});

test("a rule written in CLAUDE.md is listed with how often it was still said", async () => {
  const box = sandbox();
  const file = box.write("shop/CLAUDE.md", "- Always update the changelog with each release.\n");
  utimesSync(file, new Date("2026-02-08"), new Date("2026-02-08"));
  const reminders = ["10", "12", "14"].map((day) =>
    session({ at: `2026-03-${day}T10:00:00Z`, cwd: dirname(file), branch: day })
      .user(`Ship version ${day}`)
      .reply("Shipped.")
      .user("Always update the changelog with each release."),
  );
  const tui = await drive(on(await scanned(reminders, box), "2026-03-20"), { screen: "lessons" });
  expect(tui.frame()).toMatch(/Always update the changelog.*written/);
  expect(await tui.press(ENTER)).toContain("Written down on 8 February, and you still said it 3 times.");
});
