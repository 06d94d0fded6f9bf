import { setImmediate } from "node:timers/promises";
import type { Filter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import type { Occasion } from "../lessons/delivery-log.ts";
import { matchesCall, parseCall } from "../policy/match-call.ts";
import { matchesFailure, parseOutput } from "../policy/match-failure.ts";
import { matchesPrompt, parsePrompt } from "../policy/match-prompt.ts";
import type { Matcher } from "../policy/matcher.ts";
import type { Outcome } from "../transcripts/transcript.ts";
import { commandSieves, errorSieves, pathSieve, promptSieve } from "./prefilter.ts";
import type { Site } from "./sites.ts";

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
  site: Site;
  /** A call can match before it runs, and again when it fails. */
  on: Occasion[];
}

/** The moments of these sessions that the hooks' own matcher matches, in each session's order. */
export async function findMatches(history: History, matcher: Matcher, sites: Site[], filter: Filter): Promise<Match[]> {
  const { commands, paths, tools, errors, keywords } = matcher;
  if (sites.length === 0 || [commands, paths, tools, errors, keywords].flat().length === 0) return [];
  const readsCalls = commands.length + paths.length > 0;
  const [command1, command2, command3] = commandSieves(commands);
  const [error1, error2] = errorSieves(errors);
  const rows = await history.query<EventRow>("backtest/events", {
    ...{ filter, readsCalls, command1, command2, command3, error1, error2 },
    sessions: sites.map(({ id }) => id),
    anyUseOf: readsCalls ? [] : tools,
    watchesPaths: paths.length > 0,
    path: pathSieve(paths),
    prompt: promptSieve(matcher),
  });

  const siteOf = new Map(sites.map((site) => [site.id, site]));
  const matchesBeforeRunning = callMatcher(matcher);
  const matches: Match[] = [];
  for (const [index, row] of rows.entries()) {
    if (index % ROWS_BETWEEN_PAUSES === 0) await setImmediate();
    const { id, position, atMs, kind, outcome, text, error } = row;
    const site = siteOf.get(row.session);
    if (!site) continue;
    const on: Occasion[] = [];
    if (kind === "prompt" && matchesPrompt(matcher, parsePrompt(text ?? ""))) on.push("prompt");
    if (kind === "call" && matchesBeforeRunning(row, site)) on.push("call");
    if (error !== null && errors.length > 0 && matchesFailure(matcher, parseOutput(error))) on.push("failure");
    if (on.length > 0) matches.push({ id, position, atMs, outcome, site, on });
  }
  return matches;
}

// Agents run the same few commands over and over, and parsing them is most of the work.
function callMatcher(matcher: Matcher): (row: EventRow, site: Site) => boolean {
  const answers = new Map<string, boolean>();
  return ({ tool, text, paths, cwd }, site) => {
    const top = (site.top && site.cwd?.startsWith(site.top) ? site.top : site.cwd) ?? undefined;
    const key = (matcher.paths.length > 0 ? [tool, text, paths, cwd, top] : [tool, text]).join("\0");
    const call = {
      tool: tool ?? "",
      command: text ?? undefined,
      paths: paths?.split("\n") ?? [],
      cwd: cwd ?? undefined,
      top,
    };
    const answer = answers.get(key) ?? matchesCall(matcher, parseCall(call));
    answers.set(key, answer);
    return answer;
  };
}
