import { countFamilies } from "../../history/families/count-families.ts";
import type { History } from "../../history/history.ts";
import { findMoments } from "../../history/moments.ts";
import { intake } from "../../lessons/intake.ts";
import { plural } from "../../text/plural.ts";
import type { Draft, Dropped, Finding } from "../draft.ts";
import type { Exchange } from "./exchanges.ts";
import { type ProposedRule, readReply, referenceTo } from "./reply.ts";

// The model gives no score. Its rules start at even odds, and rise with the evidence that our code could confirm.
const SCORE_OF_TWO_FAMILIES = 0.5;
const SCORE_PER_DOUBLING = 0.1;
const MAX_SCORE = 0.8;

export interface CheckedReply extends Finding {
  refused: { summary: string; reasons: string[] }[];
  /** Citations of pitfalls that were not sent, or are no longer in the history. */
  unknownCitations: number;
}

/** The model proposes. A rule becomes a draft only if real pitfalls of two families back it, and intake takes it. */
export async function checkReply(history: History, exchange: Exchange): Promise<CheckedReply> {
  const { rules, others } = readReply(exchange);
  const sent = await findMoments(history, exchange.pitfalls);
  const byReference = new Map(sent.map((moment) => [referenceTo(moment.id), moment]));
  const cited = (references: string[]) => [...new Set(references)].flatMap((one) => byReference.get(one) ?? []);
  const drafts: Draft[] = [];
  const refused: CheckedReply["refused"] = [];
  const dropped: Dropped[] = [];

  for (const proposed of rules) {
    const moments = cited(proposed.pitfalls);
    const families = countFamilies(moments);
    const admitted = intake(ruleFrom(proposed), { mined: true });
    if (families < 2 || !admitted.ok) {
      const reasons = admitted.ok ? ["its pitfalls do not span two families"] : admitted.reasons;
      refused.push({ summary: proposed.summary, reasons });
      const reason = admitted.ok ? "one family so far" : "refused by intake";
      for (const { id } of moments) dropped.push({ moment: id, reason });
      continue;
    }
    drafts.push({
      kind: "deep",
      rule: admitted.rule,
      signature: admitted.rule.summary.toLowerCase(),
      evidence: moments.map(({ id }) => id),
      score: Math.min(MAX_SCORE, SCORE_OF_TWO_FAMILIES + SCORE_PER_DOUBLING * Math.log2(families / 2)),
      why: [
        `proposed by ${exchange.model}`,
        `cites ${plural(moments.length, "pitfall")} in ${plural(families, "family")}`,
      ],
    });
  }
  for (const { fate, pitfalls } of others) {
    // Sightings are counted, and hiding is the person's decision: a model's word makes neither.
    if (fate === "existing lesson" || fate === "hidden before") continue;
    for (const { id } of cited(pitfalls)) dropped.push({ moment: id, reason: fate });
  }
  const citations = [...rules, ...others].flatMap(({ pitfalls }) => pitfalls);
  return { drafts, dropped, refused, unknownCitations: citations.filter((one) => !byReference.has(one)).length };
}

function ruleFrom({ summary, problem, solution, pitfalls: _evidence, ...triggers }: ProposedRule) {
  const triggered = Object.values(triggers).some((list) => list.some((trigger) => trigger.trim()));
  return { summary, problem, solution, triggers, type: triggered ? "hint" : "protocol" };
}
