import type { History } from "../../history/history.ts";
import { ruleOf } from "../../lessons/lesson.ts";
import { plural } from "../../text/plural.ts";
import type { Draft, Dropped, Finding } from "../draft.ts";
import { type Backtested, backtestPatterns } from "./backtest-patterns.ts";
import { diagnose, type Slip } from "./diagnose.ts";
import { errorPatterns } from "./error-patterns.ts";
import { type Failure, type PastCall, readFailures } from "./failures.ts";
import { groupSlips, type Mistake } from "./group.ts";
import { reachOf } from "./reach.ts";
import { scoreMistake } from "./score.ts";
import { silentSlipFinder } from "./silent-slips.ts";
import { wordMistake } from "./wording.ts";

const MIN_SCORE = 0.28;
// Every error pattern is tried on these, so their number must not grow with the history.
const MAX_OTHER_FAILURES = 300;
// A mistake of one family is no candidate, but as a draft the queue can tell that it is a sighting of a lesson.
const MAX_LONE_DRAFTS = 40;

/** Tier 2: failed calls that recur for one avoidable cause, with what mended them. */
export async function mineMistakes(history: History): Promise<Finding> {
  const failures = await readFailures(history);
  const { slips, dropped } = triage(failures);
  const mistakes = groupSlips(slips);
  const recurring = mistakes.filter((mistake) => mistake.families > 1 && scoreMistake(mistake) >= MIN_SCORE);
  const lastSeen = (mistake: Mistake) => mistake.slips.at(-1)?.failure.call.time ?? 0;
  const lone = mistakes.filter(({ families }) => families === 1).sort((a, b) => lastSeen(b) - lastSeen(a));
  const drafted = new Set([...recurring, ...lone.slice(0, MAX_LONE_DRAFTS)]);
  for (const mistake of mistakes.filter((one) => !drafted.has(one))) {
    const reason = mistake.families > 1 ? "task-specific" : "one family so far";
    for (const { failure } of mistake.slips) dropped.push({ moment: failure.call.id, reason });
  }

  const backtested = await backtestPatterns(history, recurring);
  const failed = failures.map(({ call }) => call).filter(({ tool }) => tool === "shell");
  const latest = failed.slice(-MAX_OTHER_FAILURES);
  const drafts = Array.from(drafted, (mistake) =>
    draftOf(mistake, backtested.get(mistake) ?? [], mistake.families > 1 ? latest : []),
  );
  return { drafts, dropped };
}

function triage(failures: Failure[]): { slips: Slip[]; dropped: Dropped[] } {
  const diagnosed = failures.map((failure) => ({ failure, diagnosis: diagnose(failure) }));
  const silentSlip = silentSlipFinder(
    diagnosed.flatMap(({ diagnosis }) => (typeof diagnosis === "string" ? [] : diagnosis)),
  );
  const slips: Slip[] = [];
  const dropped: Dropped[] = [];
  for (const { failure, diagnosis } of diagnosed) {
    const found = diagnosis === "honest failure" ? (silentSlip(failure) ?? diagnosis) : diagnosis;
    if (typeof found === "string") dropped.push({ moment: failure.call.id, reason: found });
    else slips.push(found);
  }
  return { slips, dropped };
}

function draftOf(mistake: Mistake, backtested: Backtested[], failed: PastCall[]): Draft {
  const { slips, signature, families } = mistake;
  const { project, agent } = reachOf(mistake);
  const evidence = slips.map(({ failure }) => failure.call.id);
  const own = new Set(evidence);
  const others = failed.filter(
    (call) => !own.has(call.id) && call.project === (project ?? call.project) && call.agent === (agent ?? call.agent),
  );
  const triggers = {
    commandPatterns: backtested.map(({ pattern }) => pattern),
    errorPatterns: errorPatterns(mistake, others),
  };
  const fixes = slips.flatMap(({ failure, fix }) => (fix ? { failed: failure.call.id, fix: fix.call.id } : []));
  const caught = new Set(backtested.flatMap((one) => one.caught)).size;
  const fine = backtested.reduce((sum, one) => sum + one.fine, 0);
  const why = [
    `failed ${plural(slips.length, "time")} in ${plural(families, "family")}`,
    fixes.length > 0 ? `a fix was seen for ${fixes.length} of them` : "no fix was seen",
    caught > 0
      ? `its trigger comes ahead of ${caught} of them, and of ${plural(fine, "call")} that went well`
      : "no command pattern tells it from calls that went well, so it is said after the error",
  ];
  const rule = ruleOf({ ...wordMistake(mistake), agents: agent ? [agent] : [], triggers });
  return { kind: "mistake", rule, signature, evidence, score: scoreMistake(mistake), why, fixes };
}
