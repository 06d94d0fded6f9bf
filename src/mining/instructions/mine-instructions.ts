import type { History } from "../../history/history.ts";
import { ruleOf } from "../../lessons/lesson.ts";
import { shippedModels } from "../../signals/instructions/models.ts";
import { sentenceSignals } from "../../signals/instructions/sentence-signals.ts";
import type { Draft, Finding } from "../draft.ts";
import { writeFinding } from "../findings.ts";
import { KEPT_TYPING } from "./kept-typing.ts";
import { regroup } from "./regroup.ts";
import { chooseTriggers } from "./triggers/choose-triggers.ts";
import type { PromptRow } from "./typed-sentences.ts";

/** Drafts the instructions that recur, and stores what the person keeps typing. */
export async function mineInstructions(history: History): Promise<Finding> {
  const rows = await history.query<PromptRow>("instructions/prompts");
  const { drafts, dropped, keptTyping } = regroup(
    rows.map((row) => ({ ...row, chars: row.text.length, sentences: sentenceSignals(row, shippedModels()) })),
  );
  await writeFinding(history, KEPT_TYPING, keptTyping);
  const timings = await chooseTriggers(
    history,
    drafts.map(({ rule, evidence }) => ({ rule: rule.summary, evidence })),
  );
  const timed = drafts.map((draft, at): Draft => {
    const { why = [], ...timing } = timings[at] ?? {};
    return { ...draft, rule: ruleOf({ ...draft.rule, ...timing }), why: draft.why.concat(why) };
  });
  return { drafts: timed, dropped };
}
