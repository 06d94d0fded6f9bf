import { expect, test } from "vitest";
import { withHistory } from "../../src/history/open.ts";
import { withMarks } from "../../src/lessons/evidence-marks.ts";
import { readDecisions, readJournal } from "../../src/lessons/journal.ts";
import { readMined } from "../../src/mining/findings.ts";
import { buildQueue } from "../../src/queue/queue.ts";
import { withoutMoments } from "../../src/scan/forget/purge-journal.ts";
import { reviewable } from "../tui/reviewable.ts";

test("evidence that is taken out stays out when its candidate gets another id, and goes with a forgotten moment", async () => {
  const box = await reviewable();
  const mined = await withHistory(box.store, "read", readMined);
  const { id, evidence } = mined.drafts[1].candidate;
  const wrong = evidence[0].id;
  expect(box.run(["evidence", "remove", id, "ffffffff"]).stderr).toContain("is not in the evidence of");
  expect(box.json(["evidence", "remove", id, wrong.slice(0, 8)])).toEqual([{ of: id, moment: wrong, counts: false }]);
  mined.drafts[1].candidate.id = "c0000000";
  const { candidates, ledger } = buildQueue(mined, readDecisions(box.store));
  expect(candidates[1]).toMatchObject({ families: 2, evidence: evidence.slice(1) });
  expect(ledger).toContainEqual({ moment: wrong, fate: "dropped", reason: "taken out" });
  const { entries } = readJournal(box.store);
  expect(withoutMoments(entries, new Set([wrong]))).toEqual([]);
  expect(JSON.stringify(withoutMoments(entries, new Set([evidence[1].id])))).not.toContain(evidence[1].id);
});

test("a lesson from one prompt cites the others that say the same, and its effect follows a correction", async () => {
  const box = await reviewable();
  const told = (await box.sql("SELECT id FROM prompts WHERE text LIKE '%changelog%' ORDER BY time")).map(
    ({ id }) => id,
  );
  const lesson = box.json(["lessons", "add", "--from", told[0].slice(0, 8)]);
  expect(lesson.solution).toMatch(/^Update the changelog/);
  expect(lesson.bases[0].moments).toEqual(told);
  box.json(["evidence", "remove", lesson.id, told[1]]);
  expect(box.json(["effect", lesson.id]).recurrences.map(({ id }) => id)).toEqual([told[0], told[2]]);
});

test("a confirmed piece is counted, and one that is taken out is not even doubtful", () => {
  const marks = new Map(Object.entries({ wrong: false, right: true, unrelated: false }));
  expect(withMarks(["sure", "wrong"], ["right", "unrelated", "open"], marks)).toEqual({
    counted: ["sure", "right"],
    doubtful: ["open"],
  });
});
