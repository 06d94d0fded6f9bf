import { sumBy } from "es-toolkit";
import { countFamilies } from "../../history/families/count-families.ts";
import type { History } from "../../history/history.ts";
import { ruleOf } from "../../lessons/lesson.ts";
import { type PlacedFailure, readFailures } from "../../signals/failures/read-failures.ts";
import { plural } from "../../text/plural.ts";
import type { Draft, Dropped, Finding } from "../draft.ts";
import { keeping } from "../findings.ts";
import { describeCost, totalCost } from "./cost.ts";
import { commonest, type Group, groupFailures, oldestFirst } from "./group.ts";
import { triggersFor } from "./triggers.ts";
import { wordMistake } from "./wording.ts";

/** The mean probability that a group's failures were avoidable. Chosen by cross-validation: see docs/mistakes.md. */
export const MIN_AVOIDABLE = 0.5;
// One check that stops a commit is honest work. In this many conversations, not having run it first is the mistake.
const MIN_FAMILIES_STOPPED_BY_A_HOOK = 4;
// A mistake of one family is no candidate, but as a draft the queue can tell that it is a sighting of a lesson.
const MAX_LONE_DRAFTS = 40;

/** Failed calls that recur for one avoidable cause, with what mended them. */
export async function mineMistakes(history: History): Promise<Finding> {
  const { mistakes, dropped } = findMistakes(await readFailures(history));
  const others = await history.sql<{ id: string }>("SELECT unnest(others) AS id FROM raw.failures ORDER BY id");
  const drafted = await keeping(history, "mistakes", mistakes, JSON.stringify, (some) => some.map(draftMistake));
  return {
    drafts: drafted.flatMap(({ drafts }) => drafts),
    dropped: [
      ...dropped,
      ...drafted.flatMap((finding) => finding.dropped),
      ...others.map(({ id }): Dropped => ({ moment: id, reason: "task-specific" })),
    ],
  };
}

/** The groups that are worth a draft, and why each other failure is not. It is cheap: it compares stored keys only. */
export function findMistakes(
  failures: PlacedFailure[],
  least = MIN_AVOIDABLE,
): { mistakes: Group[]; dropped: Dropped[] } {
  const avoidable = groupFailures(failures).filter((group) => chanceOf(group) >= least);
  const lone = avoidable
    .filter((group) => countFamilies(group.failures) < 2)
    .sort((a, b) => oldestFirst(b.failures.at(-1) as PlacedFailure, a.failures.at(-1) as PlacedFailure));
  const older = new Set(lone.slice(MAX_LONE_DRAFTS));
  const groupOf = new Map(avoidable.flatMap((group) => group.failures.map((failure) => [failure, group])));
  const dropped = failures.flatMap((failure): Dropped[] => {
    const group = groupOf.get(failure);
    if (failure.hidden || (group && !older.has(group))) return [];
    const innocent = failure.outage ? "not the agent's fault" : "honest failure";
    return [{ moment: failure.id, reason: group ? "one family so far" : innocent }];
  });
  return { mistakes: avoidable.filter((group) => !older.has(group)), dropped };
}

/** An error that shows only behind pipes may be a file's text, so the failures that were reported decide. */
function chanceOf({ failures }: Group): number {
  const reported = failures.filter(({ hidden }) => !hidden);
  const mean = reported.length > 0 ? sumBy(reported, ({ avoidable }) => avoidable) / reported.length : 0;
  const hookStopped = countFamilies(reported.filter(({ cause }) => cause === "git hook"));
  return hookStopped >= MIN_FAMILIES_STOPPED_BY_A_HOOK ? Math.max(mean, MIN_AVOIDABLE) : mean;
}

/** A group's draft, if its triggers cover any of it. It depends on the group alone, so it can be kept while that is unchanged. */
export function draftMistake(group: Group): Finding {
  const { triggers, covered } = triggersFor(group.failures);
  const claimed = new Set(covered);
  const left = group.failures.filter((failure) => !claimed.has(failure) && !failure.hidden);
  const dropped = left.map(({ id }): Dropped => ({ moment: id, reason: "task-specific" }));
  if (covered.length === 0) return { drafts: [], dropped };

  const wording = wordMistake(covered);
  const isSandboxed = covered.every(({ cause, fix }) => cause?.startsWith("sandbox") || fix?.kind === "sandbox");
  const agents = isSandboxed ? [...new Set(covered.map(({ agent }) => agent))].sort() : [];
  const fixes = covered.flatMap(({ id, fix }) => (fix ? { failed: id, fix: fix.id } : []));
  const cost = totalCost(covered.map((failure) => failure.cost));
  const draft: Draft = {
    kind: "mistake",
    rule: ruleOf({ ...wording, agents, triggers }),
    signature: group.signature,
    evidence: covered.map(({ id }) => id),
    parts: commonest(covered, ({ command, signature }) => `${command.head} ${signature}`).map(([, part]) =>
      part.map(({ id }) => id),
    ),
    score: Number(chanceOf(group).toFixed(3)),
    why: [
      `failed ${plural(covered.length, "time")} in ${plural(countFamilies(covered), "conversation")}`,
      describeCost(cost),
      fixes.length > 0 ? `a fix was seen for ${fixes.length} of them` : "no fix was seen",
      triggers.commandPatterns ? "it can be told from the command" : "it is said after the error",
    ],
    fixes,
    cost,
  };
  return { drafts: [draft], dropped };
}
