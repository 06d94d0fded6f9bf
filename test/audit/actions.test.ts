import { beforeAll, expect, test } from "vitest";
import { withHistory } from "../../src/history/open.ts";
import { readMined, writeFinding } from "../../src/mining/findings.ts";
import { answersOf } from "../../src/reports/layout/answers.ts";
import { scanned, session } from "../support/transcript.ts";
import { audited } from "./story.ts";

let box;
beforeAll(async () => {
  const talk = (day) =>
    session({ at: `2026-03-0${day}T10:00:00Z`, branch: `work-${day}` })
      .user(`Page ${day}`)
      .reply("Done.")
      .user("No, always run the linter before you commit");
  box = audited(await scanned([1, 2, 3, 4].map(talk)));
});

const words = (cells) => cells.map(({ text }) => text).join("");

async function answerWithScore(score) {
  await withHistory(box.store, "write", async (history) => {
    const mined = await readMined(history);
    for (const { candidate } of mined.drafts) candidate.score = score;
    await writeFinding(history, "mined", mined);
  });
  return answersOf(await box.audit()).at(-1);
}

test("only a surer draft is offered, and as something to review", async () => {
  expect(words((await answerWithScore(0.8)).steps[0].cells)).toMatch(/^Review the draft “Always run.*from 4 examples/);
  const unsure = await answerWithScore(0.3);
  expect(unsure.steps).toEqual([]);
  expect(words(unsure.sentences[0])).toContain("1 less certain draft: toldyou review");
});

test("the deep scan is named where most pushback fits no theme, until one has run", async () => {
  const audit = await box.audit();
  const first = (unnamed, deepRead) => {
    const withoutTheme = { ...audit.withoutTheme, count: unnamed };
    return words(answersOf({ ...audit, withoutTheme, judge: { ...audit.judge, deepRead } })[0].sentences.flat());
  };
  expect(first(4, 0)).toContain("`toldyou scan --deep` can name the rest");
  expect(first(1, 0) + first(4, 8)).not.toContain("--deep");
});

test("installing the hooks comes first once there is a lesson", async () => {
  expect((await box.audit({ lacksHooks: true })).actions).not.toContainEqual(
    expect.objectContaining({ kind: "hooks" }),
  );
  box.json(["promote", "--ids", box.queue.candidates[0].id]);
  expect(box.json(["audit"]).actions[0]).toEqual({ kind: "hooks", lessons: 1 });
  expect((await box.audit({ lacksHooks: false })).actions).toEqual([]);
});
