import { expect, test } from "vitest";
import { rank } from "../../src/mining/rank.ts";

const draft = (id, kind, score, families) => ({ candidate: { id, kind, score, families } });

test("a reminder typed in many families outranks a surer mistake from two, and each kind keeps its order", () => {
  const drafts = [
    draft("rare", "mistake", 0.9, 2),
    draft("often", "instruction", 0.7, 12),
    draft("doubtful", "instruction", 0.3, 200),
  ];
  expect(rank(drafts).map(({ candidate }) => candidate.id)).toEqual(["often", "doubtful", "rare"]);
});
