import { memoize } from "es-toolkit";
import type { History } from "../../../history/history.ts";
import { compileMatcher } from "../../../policy/compile-matcher.ts";
import { matchesCall, parseCall } from "../../../policy/match-call.ts";
import { matchesPrompt, parsePrompt } from "../../../policy/match-prompt.ts";
import type { Matcher } from "../../../policy/matcher.ts";
import type { Proposal } from "./propose.ts";

const MENTIONS_PER_SESSION = 6;

export interface Trial {
  proposal: Proposal;
  sessions: string[];
}

interface Mention {
  trial: number;
  session: string;
  position: number;
  tool: string | null;
  text: string | null;
  paths: string | null;
  cwd: string | null;
}

/**
 * For each trial, the position at which the hooks' matcher would first have fired in each of its sessions. A session
 * hears a lesson once, so only the first match counts, and one query serves every draft.
 */
export async function firstFirings(history: History, trials: Trial[]): Promise<Map<string, number>[]> {
  if (trials.length === 0) return [];
  const tried = trials.flatMap(({ proposal: { watches, needs }, sessions }, trial) =>
    sessions.map((session) => ({ trial, session, watches, needs })),
  );
  const replays = trials.map(({ proposal }) => ({
    matcher: compileMatcher(proposal),
    fired: new Map<string, number>(),
  }));
  const mentions = await history.query<Mention>("instructions/first-mentions", {
    tried,
    mentions: MENTIONS_PER_SESSION,
  });
  const fires = tester();
  for (const mention of mentions) {
    const replay = replays[mention.trial];
    if (replay && !replay.fired.has(mention.session) && fires(replay.matcher, mention)) {
      replay.fired.set(mention.session, mention.position);
    }
  }
  return replays.map(({ fired }) => fired);
}

/** Many trials ask about the same prompts and commands, so each is parsed once. */
function tester(): (matcher: Matcher, mention: Mention) => boolean {
  const promptOf = memoize(parsePrompt);
  const commandOf = memoize((command: string) => parseCall({ tool: "shell", command, paths: [] }));
  return (matcher, { tool, text, paths, cwd }) => {
    if (tool === null) return matchesPrompt(matcher, promptOf(text ?? ""));
    if (tool === "shell") return matchesCall(matcher, commandOf(text ?? ""));
    return matchesCall(matcher, parseCall({ tool, paths: paths?.split("\n") ?? [], cwd: cwd ?? undefined }));
  };
}
