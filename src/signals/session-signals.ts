import type { Verdict } from "../history/moments.ts";
import type { OwnMoment, SessionMoments } from "../history/session-moments.ts";
import { isCommand } from "./failures/calls.ts";
import { failuresOf } from "./failures/failures-of.ts";
import { shippedModels } from "./instructions/models.ts";
import { type SentenceSignal, sentenceSignals } from "./instructions/sentence-signals.ts";
import { judgeSession } from "./pushback/detect.ts";
import { turnsOf } from "./pushback/turn.ts";

export const SIGNAL_TABLES = ["verdicts", "sentences", "failures", "tags"] as const;

/** The rows that one session gives to each table of signals. */
export type SessionSignals = { session: string } & Record<(typeof SIGNAL_TABLES)[number], object[]>;

export type SignalsFromFile = SessionSignals & { file: string };

/** An entry of `raw.sentences.prompts`. */
export interface PromptSignals {
  id: string;
  position: number;
  time: number;
  verdict: Verdict;
  opensSession: boolean;
  chars: number;
  sentences: SentenceSignal[];
}

/** All that one session shows by itself. It reads nothing else, so it can run on any thread. */
export function signalsOf({ id: session, agent, cwd, moments }: SessionMoments): SessionSignals {
  const own = moments.filter(({ isCopy }) => !isCopy);
  const judgements = own.some(({ kind }) => kind === "prompt") ? judgeSession(turnsOf(moments)) : [];
  const verdicts = new Map(judgements.map(({ prompt, verdict }) => [prompt, verdict]));
  const prompts = typedPrompts(moments).map(({ id, position, time, ...typed }): PromptSignals => {
    const sentences = sentenceSignals(typed, shippedModels());
    const { opensSession, text } = typed;
    return { id, position, time, verdict: verdicts.get(id) ?? "none", opensSession, chars: text.length, sentences };
  });
  const failures = failuresOf(own, { agent, cwd });
  const others = own.flatMap((one) =>
    one.kind === "call" && one.outcome === "failed" && !isCommand(one) ? one.id : [],
  );
  return {
    session,
    verdicts: judgements.map((judgement) => ({ session, ...judgement })),
    sentences: prompts.length > 0 ? [{ session, prompts: JSON.stringify(prompts) }] : [],
    failures: failures.length + others.length > 0 ? [{ session, failures: JSON.stringify(failures), others }] : [],
    tags: own.flatMap((one) =>
      one.kind === "message" && one.text.includes("#/lesson")
        ? { session, id: one.id, time: one.time, position: one.position, text: one.text }
        : [],
    ),
  };
}

/** A session's own prompts. One that was sent again after a rewind only replaces another, and is left out. */
export function typedPrompts(moments: OwnMoment[]) {
  const begun = moments.find(({ kind }) => kind === "message" || kind === "call")?.position ?? Infinity;
  return moments.flatMap((one) => {
    if (one.kind !== "prompt" || one.isCopy || one.via === "resent") return [];
    const { id, position, time, text, pasted } = one;
    return { id, position, time, text, pasted, opensSession: begun > position };
  });
}
