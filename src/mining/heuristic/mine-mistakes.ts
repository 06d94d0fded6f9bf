import type { History } from "../../history/history.ts";
import { ruleOf } from "../../lessons/lesson.ts";
import { plural } from "../../text/plural.ts";
import type { Draft, Dropped, Finding } from "../draft.ts";
import { type Backtested, backtestPatterns } from "./backtest-patterns.ts";
import { diagnose, type Slip } from "./diagnose.ts";
import { errorPatterns } from "./error-patterns.ts";
import { type PastCall, readFailures } from "./failures.ts";
import { groupSlips, type Mistake } from "./group.ts";
import { reachOf } from "./reach.ts";
import { scoreMistake } from "./score.ts";
import { wordMistake } from "./wording.ts";

const MIN_SCORE = 0.28;
// Every error pattern is tried on these, so their number must not grow with the history.
const MAX_OTHER_FAILURES = 400;

/** Tier 2: failed calls that recur for one avoidable cause, with what mended them. */
export async function mineMistakes(history: History): Promise<Finding> {
  const failures = await readFailures(history);
  const slips: Slip[] = [];
  const dropped: Dropped[] = [];
  for (const failure of failures) {
    const diagnosis = diagnose(failure);
    if (typeof diagnosis === "string") dropped.push({ moment: failure.call.id, reason: diagnosis });
    else slips.push(diagnosis);
  }

  const recurring: Mistake[] = [];
  for (const mistake of groupSlips(slips)) {
    if (mistake.families > 1 && scoreMistake(mistake) >= MIN_SCORE) recurring.push(mistake);
    else {
      const reason = mistake.families > 1 ? "task-specific" : "one family so far";
      for (const { failure } of mistake.slips) dropped.push({ moment: failure.call.id, reason });
    }
  }

  const backtested = await backtestPatterns(history, recurring);
  const failed = failures.map(({ call }) => call).filter(({ tool }) => tool === "shell");
  const latest = failed.slice(-MAX_OTHER_FAILURES);
  return { drafts: recurring.map((mistake) => draftOf(mistake, backtested.get(mistake) ?? [], latest)), dropped };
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
    fixes.length > 0 ? `a fix was seen ${plural(fixes.length, "time")}` : "no fix was seen",
    caught > 0
      ? `its trigger comes ahead of ${caught} of them, and of ${plural(fine, "call")} that went well`
      : "no command pattern tells it from calls that went well, so it is said after the error",
  ];
  const rule = ruleOf({ ...wordMistake(mistake), agents: agent ? [agent] : [], triggers });
  return { kind: "mistake", rule, signature, evidence, score: scoreMistake(mistake), why, fixes };
}
