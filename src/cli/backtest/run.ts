import { type Backtest, type BacktestOptions, backtest } from "../../backtest/backtest.ts";
import { asCheck } from "../../backtest/checks/propose-check.ts";
import { knownMoments } from "../../effect/known-moments.ts";
import type { History } from "../../history/history.ts";
import { describeCheck } from "../../lessons/check.ts";
import { marksOn } from "../../lessons/evidence-marks.ts";
import { lookUpLesson } from "../../lessons/find-lesson.ts";
import { type LessonType, type Rule, ruleOf } from "../../lessons/lesson.ts";
import { patternFault } from "../../lessons/runaway.ts";
import { basisOf, findCandidate } from "../../mining/candidate.ts";
import { readQueue } from "../../queue/queue.ts";
import { findRules } from "../../rules/find-rule.ts";
import { isRuleId } from "../../rules/rule-audit.ts";
import { readWithTeams } from "../../team/with-team.ts";
import { UsageError, UserError } from "../../text/user-error.ts";
import type { Context } from "../context.ts";
import { refuseIfDecided } from "../decided-candidate.ts";
import { readFiltered } from "../read-filtered.ts";

export interface Trial extends Omit<BacktestOptions, "occurrences"> {
  /** Try it as this type, not its own. */
  type?: LessonType;
}

export type Tried = Backtest & Pick<Rule, "summary" | "type" | "triggers"> & { id: string | null; checks?: string };

export function backtestById(id: string, trial: Trial, context: Context): Promise<Tried> {
  return readFiltered(context, trial.filter ?? {}, async (history) => {
    const { store, host } = context;
    const [rule] = isRuleId(id) ? (await findRules(history, store, host, [id], { filter: trial.filter })).found : [];
    if (rule) {
      const broken = rule.evidence.map((moment) => moment.id);
      return tryRule(history, rule.id, rule.draft, broken, trial);
    }
    const { candidates, sightings } = await readQueue(history, context.store);
    const decisions = readWithTeams(store, host);
    const isWaiting = candidates.some((candidate) => candidate.id.startsWith(id));
    const acceptedAs = decisions.lessons.filter(
      ({ bases }) => id && bases.some(({ candidate }) => candidate.startsWith(id)),
    );
    const lesson =
      lookUpLesson(decisions.lessons, id) ?? (!isWaiting && acceptedAs.length === 1 ? acceptedAs[0] : undefined);
    if (lesson)
      return tryRule(history, lesson.id, lesson, knownMoments(lesson, sightings, marksOn(decisions, lesson)), trial);
    if (!isWaiting) {
      refuseIfDecided(store, id);
      throw new UserError(
        `no lesson or candidate has the id ${id}.\nList them with: toldyou lessons, or toldyou candidates`,
      );
    }
    const candidate = findCandidate(candidates, id);
    if (candidate.faults.length > 0) {
      throw new UserError(
        `this candidate cannot be a lesson as it is: ${candidate.faults.join("; ")}.\nMend it in: toldyou review`,
      );
    }
    return tryRule(history, candidate.id, candidate, basisOf(candidate).moments, trial);
  });
}

export function backtestRule(id: string, rule: Rule, context: Context): Promise<Tried> {
  return readFiltered(context, {}, (history) => tryRule(history, id, rule, [], {}));
}

export function backtestPattern(pattern: string, trial: Trial, context: Context): Promise<Tried> {
  const fault = pattern === "" ? "is empty" : patternFault(pattern);
  if (fault) throw new UsageError(`the pattern ${fault}.\nWrite it like --command '^git push .*--force'.`);
  const rule = ruleOf({ summary: pattern, problem: "", solution: "", triggers: { commandPatterns: [pattern] } });
  return readFiltered(context, trial.filter ?? {}, (history) => tryRule(history, null, rule, [], trial));
}

async function tryRule(history: History, id: string | null, rule: Rule, occurrences: string[], trial: Trial) {
  const { summary, triggers } = rule;
  const type = trial.type ?? rule.type;
  const tried = type === "check" ? await asCheck(history, rule) : { ...rule, type };
  const checks = type === "check" && tried.check ? describeCheck(tried.check) : undefined;
  return { id, summary, type, triggers, checks, ...(await backtest(history, tried, { ...trial, occurrences })) };
}
