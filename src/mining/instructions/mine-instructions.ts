import { millisecondsInDay } from "date-fns/constants";
import type { History } from "../../history/history.ts";
import type { Verdict } from "../../history/moments.ts";
import { ruleOf } from "../../lessons/lesson.ts";
import { shippedModels } from "../../signals/instructions/models.ts";
import type { PromptSignals } from "../../signals/session-signals.ts";
import type { Draft, Finding } from "../draft.ts";
import { remembering, writeFinding } from "../findings.ts";
import { KEPT_TYPING } from "./kept-typing.ts";
import { type Grouping, regroup } from "./regroup.ts";
import { chooseTriggers } from "./triggers/choose-triggers.ts";
import type { SignalledPrompt } from "./typed-sentences.ts";

/** Drafts the instructions that recur, and stores what the person keeps typing. */
export async function mineInstructions(history: History): Promise<Finding & { grouping: Grouping }> {
  const prompts = await readPrompts(history);
  const { drafts, dropped, keptTyping, grouping } = await remembering(history, "wordings", (remember) => {
    const models = { ...shippedModels(), remember };
    return regroup(prompts, models);
  });
  await writeFinding(history, KEPT_TYPING, keptTyping);
  const timings = await chooseTriggers(
    history,
    drafts.map(({ rule, evidence }) => ({ rule: rule.summary, evidence })),
    "instruction triggers",
  );
  const timed = drafts.map((draft, at): Draft => {
    const { why = [], ...timing } = timings[at] ?? {};
    return { ...draft, rule: ruleOf({ ...draft.rule, ...timing }), why: draft.why.concat(why) };
  });
  return { drafts: timed, dropped, grouping };
}

/** Every prompt with its stored signals, oldest first. */
async function readPrompts(history: History): Promise<SignalledPrompt[]> {
  const relabels = await history.sql<{ prompt: string; verdict: Verdict }>("FROM raw.relabels");
  const verdicts = new Map(relabels.map(({ prompt, verdict }) => [prompt, verdict]));
  const all: SignalledPrompt[] = [];
  const stored = history.stream<{ session: string; family: string; project: string; prompts: string }>(
    "SELECT session, family, project, t.prompts FROM raw.sentences t JOIN raw.sessions ON id = session",
  );
  for await (const rows of stored) {
    for (const { session, family, project, prompts } of rows) {
      for (const prompt of JSON.parse(prompts) as PromptSignals[]) {
        const { id, position, opensSession, chars, sentences } = prompt;
        const [day, verdict] = [prompt.time / millisecondsInDay, verdicts.get(id) ?? prompt.verdict];
        all.push({ id, session, family, project, position, opensSession, chars, sentences, day, verdict });
      }
    }
  }
  return all.sort((a, b) => a.day - b.day || Number(a.session > b.session) - Number(a.session < b.session));
}
