import { expect, test } from "vitest";
import { ruleOf } from "../../src/lessons/lesson.ts";
import { basisOf } from "../../src/mining/candidate.ts";
import { placeDraft } from "../../src/mining/place-draft.ts";
import { buildQueue } from "../../src/queue/queue.ts";

/** Each moment is named by its project, family and number: "shop a 1". */
function draft(summary, evidence, { kind = "instruction", ...rule } = {}) {
  const moments = evidence.map((id) => {
    const [project, family] = id.split(" ");
    return [
      id,
      {
        id,
        project,
        family,
        at: id,
        kind: kind === "mistake" ? "call" : "prompt",
        tool: "shell",
        text: "gh pr diff --stat",
        paths: [],
        error: "unknown flag: --stat",
      },
    ];
  });
  const wording = {
    summary,
    problem: `The agent forgets: ${summary}`,
    solution: `Remember this: ${summary}`,
    type: "protocol",
    ...rule,
  };
  return placeDraft(
    { kind, rule: ruleOf(wording), signature: summary, evidence, score: 0.5, why: [] },
    new Map(moments),
  );
}

const queueOf = (drafts, decisions = {}, dropped = []) =>
  buildQueue({ drafts, dropped }, { lessons: [], hidden: [], ...decisions });
const fates = ({ ledger }) => ledger.map((entry) => entry.reason ?? entry.fate);
const pnpm = draft("Use pnpm, not npm", ["shop a 1", "shop b 1"]);

test("the scope comes from the evidence", () => {
  expect(
    [pnpm, draft("Write short commits", ["shop a 1", "blog c 1"])].map(({ candidate }) => candidate.scope),
  ).toEqual(["shop", null]);
});

test("one conversation is never a rule, and a draft that intake refuses is not queued", () => {
  const queue = queueOf([
    draft("Write short commits", ["shop a 1", "shop a 2"]),
    draft("Read https://example.com first", ["shop a 3", "shop b 3"]),
  ]);
  expect(queue.candidates).toEqual([]);
  expect(fates(queue)).toEqual(["one family so far", "one family so far", "refused by intake", "refused by intake"]);
});

test("a hidden candidate does not come back in other words, but its opposite is not hidden", () => {
  const hidden = [basisOf(pnpm.candidate), basisOf(draft("Never add code comments", ["x a 1", "x b 1"]).candidate)];
  const reworded = draft("Install packages with pnpm alone", ["shop a 1", "shop b 1", "shop c 1"]);
  const grown = draft("Prefer the installer that is faster than npm", [
    "shop a 1",
    "shop b 1",
    "shop c 1",
    "shop d 1",
    "shop e 1",
  ]);
  const opposite = draft("Add code comments", ["shop f 1", "shop g 1"]);
  expect(queueOf([reworded, grown, opposite], { hidden }).candidates).toEqual([opposite.candidate]);
});

test("no lesson is queued twice, and each pitfall has one fate", () => {
  const queue = queueOf([pnpm, draft("Always pnpm", ["shop a 1", "shop b 1", "shop c 1"], { kind: "deep" })], {}, [
    { moment: "shop a 1", reason: "task-specific" },
  ]);
  expect(queue.candidates).toHaveLength(1);
  expect(fates(queue)).toEqual(["candidate", "candidate", "candidate"]);
});

test("a mistake that a lesson's patterns describe is a sighting of it", () => {
  const lesson = {
    ...ruleOf({
      summary: "List names only",
      problem: "p",
      solution: "s",
      triggers: { errorPatterns: ["unknown flag: --stat"] },
    }),
    id: "l1",
    bases: [],
  };
  const queue = queueOf([draft("gh pr diff has no --stat", ["shop a 1", "shop b 1"], { kind: "mistake" })], {
    lessons: [lesson],
  });
  expect([queue.candidates, queue.sightings.get("l1")]).toEqual([[], ["shop a 1", "shop b 1"]]);
});

test("two instructions given in the same prompts stay two, also once one is hidden; so do opposites", () => {
  const other = draft("Write short commits", ["shop a 1", "shop b 1"]);
  const opposite = draft("Use npm, not pnpm", ["blog c 1", "blog d 1"]);
  expect(queueOf([pnpm, other, opposite]).candidates).toHaveLength(3);
  expect(queueOf([pnpm, other], { hidden: [basisOf(pnpm.candidate)] }).candidates).toEqual([other.candidate]);
});

test("a candidate cites the occurrences of its twin, and widens to its project", () => {
  const [merged, ...others] = queueOf([pnpm, draft("Always use pnpm, not npm", ["blog c 1", "blog d 1"])]).candidates;
  expect(others).toEqual([]);
  expect(merged).toMatchObject({ id: pnpm.candidate.id, families: 4, scope: null });
  expect(pnpm.candidate.evidence).toHaveLength(2);
});

test("a mistake that the agent also tagged is one lesson, and is hidden with the tag", () => {
  const mistake = draft("gh pr diff --stat fails with unknown flag", ["shop a 1", "shop b 1"], { kind: "mistake" });
  const triggers = { commandPatterns: ["^gh pr diff"] };
  const tagged = draft("gh pr diff lacks --stat", ["shop b 2"], { kind: "tag", triggers });
  expect(queueOf([mistake, tagged]).candidates).toEqual([tagged.candidate]);
  expect(queueOf([mistake, tagged], { hidden: [basisOf(tagged.candidate)] }).candidates).toEqual([]);

  const unrelated = draft("Pagers hang the terminal", ["shop b 2"], {
    ...{ kind: "tag", triggers },
    ...{ problem: "A pager waits for keys that never come", solution: "Set GH_PAGER to cat beforehand" },
  });
  expect(queueOf([mistake, unrelated]).candidates).toHaveLength(2);
});

test("two checks in the same words stay two, also once one is hidden", () => {
  const [lint, build] = ["lint", "build"].map((check) =>
    draft(`Run \`make ${check}\` before finishing`, [`shop a ${check}`, `shop b ${check}`]),
  );
  expect(queueOf([lint, build]).candidates).toHaveLength(2);
  expect(queueOf([lint, build], { hidden: [basisOf(lint.candidate)] }).candidates).toEqual([build.candidate]);
});
