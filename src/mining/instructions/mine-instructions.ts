import type { History } from "../../history/history.ts";
import { ruleOf } from "../../lessons/lesson.ts";
import type { Draft, Finding } from "../draft.ts";
import { writeFinding } from "../findings.ts";
import { accountFor } from "./account.ts";
import weights from "./cluster/weights.json" with { type: "json" };
import { draftCheck } from "./draft-check.ts";
import { findFailingChecks } from "./failing-checks.ts";
import { findInstructions } from "./find-instructions.ts";
import { listKeptTyping, type Reminder, repeatedRequests } from "./find-kept-typing.ts";
import type { Found } from "./found.ts";
import { DIAGNOSIS_CUE } from "./insights/diagnosis.ts";
import { findInsights } from "./insights/find-insights.ts";
import { KEPT_TYPING } from "./kept-typing.ts";
import { readRequests } from "./requests.ts";
import type { Occurrence, Said } from "./said.ts";
import { AT_SESSION_START, chooseTriggers, type Timing } from "./triggers/choose-triggers.ts";

/** Drafts the instructions and insights that recur, and stores what the person keeps typing. */
export async function mineInstructions(history: History): Promise<Finding> {
  const said = await history.query<Said>("instructions/prompts");
  const requests = readRequests(said);
  const checks = findFailingChecks(requests);
  const instructions = findInstructions(requests, weights, new Set(checks.flatMap(({ clauses }) => clauses)));
  const insights = findInsights(await history.query<Occurrence>("instructions/diagnoses", { cue: DIAGNOSIS_CUE }));

  const found: Found[] = [...instructions, ...insights.found];
  for (const check of checks) found.push(await draftCheck(history, check));
  const timings = await chooseTriggers(history, found, said);
  const drafts = found.map((one) => draftOf(one, timings.get(one) ?? AT_SESSION_START));

  const drafted = new Set([...instructions, ...checks].flatMap(({ clauses }) => clauses));
  const repeated = repeatedRequests(requests.clauses.filter((clause) => !drafted.has(clause)));
  const reminders: Reminder[] = [
    ...instructions.map(({ clearest, occurrences }) => ({ example: clearest.text, prompts: occurrences })),
    ...checks.flatMap(({ clauses: [first], prompts }) => (first ? { example: first.text, prompts } : [])),
  ];
  await writeFinding(history, KEPT_TYPING, listKeptTyping(reminders, repeated));

  const cited = new Set(drafts.flatMap(({ evidence }) => evidence));
  return { drafts, dropped: [...accountFor(requests, new Set(repeated.flat()), cited), ...insights.dropped] };
}

function draftOf({ kind, worded, signature, score, why, occurrences, exceptions }: Found, timing: Timing): Draft {
  const rule = ruleOf({ ...worded, type: timing.type, triggers: timing.triggers });
  return {
    kind,
    rule,
    signature,
    score,
    exceptions,
    why: [...why, timing.why],
    evidence: occurrences.map(({ id }) => id),
  };
}
