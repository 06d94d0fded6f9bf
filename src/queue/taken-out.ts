import { marksWhere } from "../lessons/evidence-marks.ts";
import type { Decisions } from "../lessons/journal.ts";
import { quotesPerson, saidProblem } from "../lessons/reword.ts";
import type { Dropped, Mined, PlacedDraft } from "../mining/draft.ts";
import { weighEvidence } from "../mining/evidence.ts";
import { plural } from "../text/plural.ts";

/** What was mined, less the evidence that the person took out of a candidate. */
export function withoutTakenOut(mined: Mined, decisions: Partial<Pick<Decisions, "marks">>): Mined {
  if (!decisions.marks?.length) return mined;
  const current = new Set(mined.drafts.map(({ candidate }) => candidate.id));
  const dropped: Dropped[] = [];
  const drafts = mined.drafts.flatMap((draft) => {
    const cited = new Set(draft.candidate.evidence.map(({ id }) => id));
    // New evidence can give a candidate another id. It is then known by the moments that it cited before.
    const isSuccessor = (of: string, beside: string[]) =>
      !current.has(of) && beside.filter((id) => cited.has(id)).length * 2 > beside.length;
    const marks = marksWhere(decisions, ({ of, beside = [] }) => of === draft.candidate.id || isSuccessor(of, beside));
    const out = new Set([...cited].filter((id) => marks.get(id) === false));
    for (const moment of out) dropped.push({ moment, reason: "taken out" });
    return out.size === 0 ? draft : out.size === cited.size ? [] : without(draft, out);
  });
  return { drafts, dropped: [...dropped, ...mined.dropped] };
}

function without(draft: PlacedDraft, out: Set<string>): PlacedDraft {
  const { candidate, samples, soleEvidence } = draft;
  const stays = (id: string) => !out.has(id);
  const weighed = weighEvidence(candidate.evidence.filter(({ id }) => stays(id)));
  const count = `${plural(weighed.evidence.length, "time")} in ${plural(weighed.families, "conversation")}`;
  return {
    ...draft,
    candidate: {
      ...candidate,
      ...weighed,
      // It may quote the very prompt that was taken out.
      ...(quotesPerson(candidate.problem) && { problem: saidProblem(`“${candidate.summary}”`, weighed.families) }),
      why: [`came up ${count}`, `you took out ${out.size} more`],
      fixes: candidate.fixes.filter(({ failed }) => stays(failed)),
      cost: undefined,
    },
    samples: samples.map((one) => ({ ...one, ids: one.ids.filter(stays) })).filter(({ ids }) => ids.length > 0),
    soleEvidence: soleEvidence?.filter(stays),
  };
}
