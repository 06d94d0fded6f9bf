// Loaded only when a built-in guard has work to do.

import { type GuardCall, type GuardFacts, NO_FLAGS, type PromptFlags, type Verdict } from "../policy/guards/guard.ts";
import { judgeCall, type PromptOutcome, readAnswer, readPrompt } from "../policy/guards/guards.ts";
import type { GuardName } from "../policy/guards/names.ts";
import { once } from "../text/memoise.ts";
import { lastAssistantText } from "../transcripts/live-tail.ts";
import { DEADLINE_MS, withDeadline } from "./deadline.ts";
import { guardFacts } from "./guard-facts.ts";
import type { Situation } from "./situation.ts";
import type { SessionRecord } from "./state/session.ts";

type Fields = Partial<SessionRecord>;

export function verdictOf(name: GuardName, situation: Situation, fields: Fields, call: GuardCall): Verdict | undefined {
  const { guards } = situation.index.settings;
  return timed(situation, fields, (facts) => judgeCall(name, guards, fields.flags ?? NO_FLAGS, call, facts));
}

export function outcomeOfPrompt(situation: Situation, fields: Fields, text: string): PromptOutcome {
  const { index, event } = situation;
  const prompt = { text, lastMessage: once(() => event.transcript && lastAssistantText(event.transcript)) };
  return timed(situation, fields, (facts) =>
    readPrompt(index.settings.guards, fields.flags ?? NO_FLAGS, prompt, facts),
  );
}

export function flagsAfterAnswer(situation: Situation, fields: Fields, question: string, answer: string): PromptFlags {
  const prompt = { text: answer.replace(/\(Recommended\)$/, ""), lastMessage: () => question };
  const { guards } = situation.index.settings;
  return timed(situation, fields, (facts) => readAnswer(guards, fields.flags ?? NO_FLAGS, prompt, facts));
}

function timed<Result>(situation: Situation, fields: Fields, work: (facts: GuardFacts) => Result): Result {
  const { host, agent, place, listener } = situation;
  const hasSkill = (name: string) => fields[`skills:${listener}`]?.includes(name) === true;
  const deadline = host.now().getTime() + DEADLINE_MS;
  const facts = guardFacts({ host, deadline, agent, projects: place.projects, top: place.top, hasSkill });
  return withDeadline(() => work(facts));
}
