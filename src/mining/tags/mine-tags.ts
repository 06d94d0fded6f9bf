import type { History } from "../../history/history.ts";
import type { Draft, Dropped, Finding } from "../draft.ts";
import { parseTags, type Tag } from "./parse-tags.ts";
import { tagRule } from "./tag-rule.ts";

/** The agent wrote the lesson itself, just after it saw the fix work. */
const TAG_SCORE = 0.8;

export async function mineTags(history: History): Promise<Finding> {
  return draftTags(await history.query("tags/messages"));
}

/** `messages` are oldest first: a cancel withdraws only what came before it, and a tag said again takes its latest wording. */
export function draftTags(messages: { id: string; text: string }[]): Finding {
  const standing = new Map<string, { tag: Tag; evidence: string[] }>();
  const dropped: Dropped[] = [];
  for (const { id, text } of messages) {
    for (const tag of parseTags(text)) {
      const problem = tag.problem.toLowerCase().replace(/\s+/g, " ");
      if (!tag.cancels) {
        const evidence = standing.get(problem)?.evidence ?? [];
        evidence.push(id);
        // Setting a key again would leave it in its first place.
        standing.delete(problem);
        standing.set(problem, { tag, evidence });
      } else if (problem) {
        const withdrawn = [...standing.keys()].findLast((earlier) => earlier.startsWith(problem)) ?? problem;
        for (const moment of standing.get(withdrawn)?.evidence ?? [])
          dropped.push({ moment, reason: "withdrawn", signature: withdrawn });
        standing.delete(withdrawn);
      }
    }
  }
  const why = ["the agent tagged it as a lesson"];
  const drafts = Array.from(standing, ([signature, { tag, evidence }]): Draft => {
    return { kind: "tag", rule: tagRule(tag), signature, evidence, score: TAG_SCORE, why };
  });
  return { drafts, dropped };
}
