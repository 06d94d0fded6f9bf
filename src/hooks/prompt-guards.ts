// Apart from run-guards.ts, so that judging a call does not set up the patterns for reading a prompt.
import { once } from "es-toolkit";
import { NO_FLAGS, type PromptFlags } from "../policy/guards/guard.ts";
import { type PromptOutcome, readAnswer, readPrompt } from "../policy/guards/read-prompt.ts";
import { lastAssistantText } from "../transcripts/live-tail.ts";
import { type Fields, timed } from "./run-guards.ts";
import type { Situation } from "./situation.ts";

export function outcomeOfPrompt(situation: Situation, fields: Fields, text: string): PromptOutcome {
  const { index, event } = situation;
  const prompt = {
    text,
    lastMessage: once(() => event.lastMessage ?? (event.transcript && lastAssistantText(event.transcript))),
  };
  return timed(situation, fields, (facts) =>
    readPrompt(index.settings.guards, fields.flags ?? NO_FLAGS, prompt, facts),
  );
}

export function flagsAfterAnswer(situation: Situation, fields: Fields, question: string, answer: string): PromptFlags {
  const prompt = { text: answer.replace(/\(Recommended\)$/, ""), lastMessage: () => question };
  const { guards } = situation.index.settings;
  return timed(situation, fields, (facts) => readAnswer(guards, fields.flags ?? NO_FLAGS, prompt, facts));
}
