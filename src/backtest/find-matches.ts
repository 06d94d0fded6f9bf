import { setImmediate } from "node:timers/promises";
import type { Filter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import type { Occasion } from "../lessons/delivery-log.ts";
import { matchesCall, parseCall } from "../policy/match-call.ts";
import { matchesFailure, parseOutput } from "../policy/match-failure.ts";
import { matchesPrompt, parsePrompt } from "../policy/match-prompt.ts";
import type { Matcher } from "../policy/matcher.ts";
import { commandFilters, errorFilters, pathFilter, promptFilter } from "../policy/required-text.ts";
import type { Outcome } from "../transcripts/moments/transcript.ts";
import type { PastSession } from "./past-sessions.ts";

// The review screen must answer keys while a broad pattern is tried.
const ROWS_BETWEEN_PAUSES = 50;

interface EventRow {
  id: string;
  session: string;
  position: number;
  atMs: number;
  kind: "prompt" | "call";
  tool: string | null;
  outcome: Outcome | null;
  text: string | null;
  paths: string | null;
  cwd: string | null;
  error: string | null;
}

export interface Match extends Pick<EventRow, "id" | "position" | "atMs" | "outcome"> {
  session: PastSession;
  /** A call can match before it runs, and again when it fails. */
  on: Occasion[];
}

/**
 * For each matcher, the moments of these sessions that it matches, in each session's order. Reading the history is
 * most of the cost, so all matchers share one pass.
 */
export async function findMatches(
  history: History,
  matchers: Matcher[],
  sessions: PastSession[],
  filter: Filter,
): Promise<Match[][]> {
  const rows = await likelyEvents(history, matchers, sessions, filter);
  const sessionOf = new Map(sessions.map((session) => [session.id, session]));
  const matchingBeforeRunning = callMatcher(matchers);
  const found = matchers.map((matcher) => ({ matcher, matches: [] as Match[] }));
  for (const [index, row] of rows.entries()) {
    if (index % ROWS_BETWEEN_PAUSES === 0) await setImmediate();
    const { id, position, atMs, kind, outcome, text, error } = row;
    const session = sessionOf.get(row.session);
    if (!session) continue;
    const prompt = kind === "prompt" && parsePrompt(text ?? "");
    const beforeRunning = kind === "call" ? matchingBeforeRunning(row, session) : [];
    const output = error !== null && parseOutput(error);
    for (const { matcher, matches } of found) {
      const on: Occasion[] = [];
      if (prompt && matchesPrompt(matcher, prompt)) on.push("prompt");
      if (beforeRunning.includes(matcher)) on.push("call");
      if (output && matchesFailure(matcher, output)) on.push("failure");
      if (on.length > 0) matches.push({ id, position, atMs, outcome, session, on });
    }
  }
  return found.map(({ matches }) => matches);
}

async function likelyEvents(
  history: History,
  matchers: Matcher[],
  sessions: PastSession[],
  filter: Filter,
): Promise<EventRow[]> {
  const commands = matchers.flatMap((matcher) => matcher.commands);
  const paths = matchers.flatMap((matcher) => matcher.paths);
  const errors = matchers.flatMap((matcher) => matcher.errors);
  const keywords = matchers.flatMap((matcher) => matcher.keywords);
  const uncommon = matchers.flatMap((matcher) => matcher.uncommon);
  const anyUseOf = matchers.flatMap(anyUseOfTools);
  if (sessions.length === 0 || [commands, paths, errors, keywords, anyUseOf].flat().length === 0) return [];
  const [command1, command2, command3] = commandFilters(commands);
  const [error1, error2] = errorFilters(errors);
  return history.query("backtest/events", {
    ...{ filter, anyUseOf, command1, command2, command3, error1, error2 },
    sessions: sessions.map(({ id }) => id),
    readsCalls: commands.length + paths.length > 0,
    watchesPaths: paths.length > 0,
    path: pathFilter(paths),
    prompt: promptFilter(keywords, uncommon),
  });
}

/** The tools that a matcher names alone, so that every call of them matches. */
export function anyUseOfTools({ commands, paths, tools }: Matcher): string[] {
  return commands.length + paths.length === 0 ? tools : [];
}

// Agents run the same few commands over and over, and parsing them is slow.
function callMatcher(matchers: Matcher[]): (row: EventRow, session: PastSession) => Matcher[] {
  const answers = new Map<string, Matcher[]>();
  const placeMatters = matchers.some(({ paths }) => paths.length > 0);
  return ({ tool, text, paths, cwd }, session) => {
    const top = (session.top && session.cwd?.startsWith(session.top) ? session.top : session.cwd) ?? undefined;
    const key = (placeMatters ? [tool, text, paths, cwd, top] : [tool, text]).join("\0");
    let matching = answers.get(key);
    if (!matching) {
      const call = parseCall({
        tool: tool ?? "",
        command: text ?? undefined,
        paths: paths?.split("\n") ?? [],
        cwd: cwd ?? undefined,
        top,
      });
      matching = matchers.filter((matcher) => matchesCall(matcher, call));
      answers.set(key, matching);
    }
    return matching;
  };
}
