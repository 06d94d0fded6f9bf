import type { Weights } from "../../src/mining/instructions/cluster/rank.ts";
import { findFailingChecks } from "../../src/mining/instructions/failing-checks.ts";
import { findInstructions } from "../../src/mining/instructions/find-instructions.ts";
import { readRequests } from "../../src/mining/instructions/requests.ts";
import type { LabelledHistory, Lesson } from "./histories.ts";

const FIRST_FOR_PRECISION = 5;
const FIRST_FOR_RECALL = 20;

export interface Hit {
  lesson: Lesson;
  /** How many of the lesson's members are cited. */
  cited: number;
}

/** The lesson to which at least half of the evidence belongs, from two files or more. */
export function lessonOf(evidence: { id: string }[], { labels }: LabelledHistory, open: Lesson[]): Hit | undefined {
  const judged = evidence.flatMap(({ id }) => labels[id] ?? []);
  return open
    .map((lesson) => ({ lesson, own: judged.filter(({ id }) => lesson.members.includes(id)) }))
    .filter(({ own }) => own.length * 2 >= judged.length && new Set(own.map(({ file }) => file)).size >= 2)
    .map(({ lesson, own }) => ({ lesson, cited: own.length }))
    .sort((a, b) => b.cited - a.cited || a.lesson.members.length - b.lesson.members.length)[0];
}

/** What each of a history's drafts found, best draft first. A second draft of one lesson finds nothing. */
export function hitsIn(history: LabelledHistory, weights: Weights): (Hit | undefined)[] {
  const requests = readRequests(history.said);
  const checks = findFailingChecks(requests);
  const drafts = [
    ...findInstructions(requests, weights, new Set(checks.flatMap(({ clauses }) => clauses))),
    ...checks.map(({ score, prompts }) => ({ score, occurrences: prompts })),
  ];
  let open = history.lessons;
  return drafts
    .filter(({ occurrences }) => occurrences.some(({ id }) => history.labels[id]))
    .sort((a, b) => b.score - a.score)
    .map(({ occurrences }) => {
      const hit = lessonOf(occurrences, history, open);
      open = open.filter((lesson) => lesson !== hit?.lesson);
      return hit;
    });
}

export function measures(histories: LabelledHistory[], weightsFor: (history: LabelledHistory) => Weights) {
  const lists = histories.map((history) => hitsIn(history, weightsFor(history)));
  const top = lists.flatMap((hits) => hits.slice(0, FIRST_FOR_PRECISION));
  const found = lists.flatMap((hits) => hits.slice(0, FIRST_FOR_RECALL)).filter((hit) => hit !== undefined);
  const total = (count: (hit: Hit) => number) => found.reduce((sum, hit) => sum + count(hit), 0);
  const share = (part: number, whole: number) => Number((part / whole).toFixed(3));
  return {
    precision: share(top.filter(Boolean).length, top.length),
    recall: share(found.length, histories.flatMap(({ lessons }) => lessons).length),
    coverage: share(
      total(({ cited }) => cited),
      total(({ lesson }) => lesson.members.length),
    ),
    drafts: lists.flat().length,
  };
}
