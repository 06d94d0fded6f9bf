import { countFamilies } from "../../history/families/count-families.ts";
import type { History } from "../../history/history.ts";
import { ruleOf } from "../../lessons/lesson.ts";
import type { Linear } from "../../model/linear.ts";
import { type PlacedFailure, readFailures } from "../../signals/failures/read-failures.ts";
import { plural } from "../../text/plural.ts";
import type { Draft, Dropped, Finding } from "../draft.ts";
import { keeping } from "../findings.ts";
import { describeCost, totalCost } from "./cost.ts";
import { commonest, type Group, groupFailures, oldestFirst } from "./group.ts";
import { chanceOf, MIN_AVOIDABLE } from "./judge.ts";
import { joinSameCauses } from "./same-cause.ts";
import { triggersFor } from "./triggers.ts";
import { wordMistake } from "./wording.ts";

// A mistake of one family is no candidate, but as a draft the queue can tell that it is a sighting of a lesson.
const MAX_LONE_DRAFTS = 40;

export interface Mistake extends Group {
  /** The probability that it is one. */
  chance: number;
}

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
  models?: Record<"same" | "group", Linear>,
) {
  const avoidable = joinSameCauses(groupFailures(failures), models?.same)
    .map((group): Mistake => ({ ...group, chance: chanceOf(group.failures, models?.group) }))
    .filter(({ chance }) => chance >= least);
  const lone = avoidable
    .filter((group) => countFamilies(group.failures) < 2)
    .sort((a, b) => oldestFirst(b.failures.at(-1) as PlacedFailure, a.failures.at(-1) as PlacedFailure));
  const older = new Set(lone.slice(MAX_LONE_DRAFTS));
  const groupOf = new Map(avoidable.flatMap((group) => group.failures.map(({ id }) => [id, group])));
  const dropped = failures.flatMap((failure): Dropped[] => {
    const group = groupOf.get(failure.id);
    if (failure.hidden || (group && !older.has(group))) return [];
    const innocent = failure.outage ? "not the agent's fault" : "honest failure";
    return [{ moment: failure.id, reason: group ? "one family so far" : innocent }];
  });
  return { mistakes: avoidable.filter((group) => !older.has(group)), dropped };
}

/** A group's draft, if its triggers cover any of it. It depends on the group alone, so it can be kept while that is unchanged. */
export function draftMistake(group: Mistake): Finding {
  const failures = withSharedSubcommand(group.failures);
  const { triggers, covered } = triggersFor(failures);
  const claimed = new Set(covered);
  const left = failures.filter((failure) => !claimed.has(failure) && !failure.hidden);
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
    score: Number(group.chance.toFixed(3)),
    why: [
      `failed ${plural(covered.length, "time")} in ${plural(countFamilies(covered), "conversation")}`,
      describeCost(cost),
      fixes.length > 0 ? `a fix was seen for ${fixes.length} of them` : "no fix was seen",
      triggers.commandPatterns
        ? "the agent can be warned before it runs the command"
        : "the agent is told when it gets the error",
    ],
    fixes,
    cost,
  };
  return { drafts: [draft], dropped };
}

/**
 * Nothing says how deep a program's subcommands go, so a word that follows twice is taken for one. Without this, a flag
 * that `tool snapshot accept` refuses would be forbidden to `tool snapshot test` too.
 */
function withSharedSubcommand(failures: PlacedFailure[]): PlacedFailure[] {
  // A step is needed before `git branch -d`, and not before `git branch`.
  const subcommand = failures.some(({ fix }) => fix?.kind === "step") ? /^(?:[a-z][a-z-]+|-[a-z])$/ : /^[a-z][a-z-]+$/;
  const longerHead = ({ command: { words, start, head }, subject }: PlacedFailure) => {
    const word = words[start + head.split(" ").length] ?? "";
    return head.includes(" ") && subcommand.test(word) && word !== subject ? `${head} ${word}` : "";
  };
  const shared = commonest(failures, longerHead).flatMap(([, own]) => (own.length > 1 ? own : []));
  const deeper = new Set(shared.map(({ command }) => command.head));
  return failures.map((failure) => {
    const head = deeper.has(failure.command.head) && longerHead(failure);
    return head ? { ...failure, command: { ...failure.command, head } } : failure;
  });
}
