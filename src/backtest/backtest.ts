import { countFamilies } from "../history/families/count-families.ts";
import { type Filter, momentFilter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import { findMoments, type StoredMoment } from "../history/moments.ts";
import { hooksSettings } from "../home/settings/hooks.ts";
import type { Rule } from "../lessons/lesson.ts";
import { compileCheck } from "../policy/checks/compile-check.ts";
import { compileMatcher } from "../policy/compile-matcher.ts";
import { deliver, type Memory, NOTHING_HEARD } from "../policy/deliver.ts";
import { matchesCall, parseCall } from "../policy/match-call.ts";
import type { Matcher } from "../policy/matcher.ts";
import { groupBy } from "../text/group-by.ts";
import { type CheckFigures, figuresOf, replayRule } from "./backtest-check.ts";
import { findMatches, type Match } from "./find-matches.ts";
import { type Reach, reachOf, readPastSessions } from "./past-sessions.ts";

const DEFAULT_EXAMPLES = 5;

export interface BacktestOptions {
  /** The ids of the moments at which the mistake or instruction is known to have come up. */
  occurrences?: string[];
  filter?: Filter;
  /** How many of each list. */
  examples?: number;
}

export interface Backtest {
  /** Those in which the rule applies, sub-agents included. */
  sessions: number;
  /** Sessions left out, because the rule is for certain stacks and their checkouts are gone. */
  cannotTell: number;
  /** How often it would have been said. That is less than its matches: a session hears a lesson once. */
  fired: number;
  firedInSessions: number;
  firedInFamilies: number;
  /** The calls that match before they run. `fine` ones went on to succeed. */
  calls: { matched: number; fine: number; failed: number };
  /** The failed calls whose output matches. */
  failures: number;
  prompts: number;
  /** The calls that it would have turned back, as a nudge or a guard. */
  stopped: { calls: number; fine: number };
  /** `ahead`: it had fired in that session by the time that the call was made or the prompt was typed. */
  occurrences: { known: number; ahead: number };
  check?: CheckFigures;
  /** Latest first. Of a check, `matched` holds the last edit of each turn that it would have sent back. */
  examples: { matched: Example[]; fine: Example[]; stoppedFine: Example[] };
}

type Replayed = Match & { fired: number; stopped: boolean };

/** Replays the history through the hooks' own matcher and delivery rules, as if this were the only lesson. */
export async function backtest(history: History, rule: Rule, options: BacktestOptions = {}): Promise<Backtest> {
  const { occurrences = [], filter = {}, examples = DEFAULT_EXAMPLES } = options;
  const { inside, cannotTell } = reachOf(rule, await readPastSessions(history, filter));
  if (rule.type === "check")
    return backtestCheck(history, rule, { inside, cannotTell }, { occurrences, filter, examples });
  const matcher = compileMatcher(rule);
  const [matches = []] = await findMatches(history, [matcher], inside, filter);
  const bySession = groupBy(matches, ({ session }) => session.id);
  const replayed = [...bySession.values()].flatMap((inSession) => replay(rule, inSession));

  const atStart = rule.type === "protocol" ? inside : [];
  const firedIn = new Set([...atStart, ...replayed.filter(({ fired }) => fired > 0).map(({ session }) => session)]);
  const calls = replayed.filter(({ on }) => on.includes("call"));
  const fine = calls.filter(({ outcome }) => outcome === "ok");
  const stoppedFine = fine.filter(({ stopped }) => stopped);
  const started = new Set(atStart.map(({ id }) => id));
  const known = await history.query<Occurrence>("backtest/occurrences", { ids: occurrences, filter });
  const ahead = known.filter((one) => started.has(one.session) || isAhead(bySession.get(one.session)?.[0], one));
  const latest = (list: Match[]) => latestExamples(history, matcher, list, examples);
  return {
    sessions: inside.length,
    cannotTell: cannotTell.length,
    fired: replayed.reduce((sum, { fired }) => sum + fired, atStart.length),
    firedInSessions: firedIn.size,
    firedInFamilies: countFamilies([...firedIn]),
    calls: {
      matched: calls.length,
      fine: fine.length,
      failed: calls.filter(({ outcome }) => outcome === "failed").length,
    },
    failures: matches.filter(({ on }) => on.includes("failure")).length,
    prompts: matches.filter(({ on }) => on.includes("prompt")).length,
    stopped: { calls: calls.filter(({ stopped }) => stopped).length, fine: stoppedFine.length },
    occurrences: { known: known.length, ahead: ahead.length },
    examples: { matched: await latest(matches), fine: await latest(fine), stoppedFine: await latest(stoppedFine) },
  };
}

async function backtestCheck(
  history: History,
  rule: Rule,
  { inside, cannotTell }: Reach,
  { occurrences, filter, examples }: Required<BacktestOptions>,
): Promise<Backtest> {
  const replayed = await replayRule(history, rule, inside, filter);
  const sentBack = replayed.turns.filter(({ kept }) => !kept);
  const held = replayed.commands.filter((command) => command.held);
  const heldFine = held.filter(({ outcome }) => outcome === "ok");
  const fired = [...sentBack, ...held];
  const firedIn = [...new Set(fired.map(({ session }) => session))];
  const known = (await findMoments(history, occurrences)).filter(await momentFilter(history, filter));
  const ahead = known.filter((one) =>
    fired.some(({ session, atMs }) => session.id === one.session && atMs <= Date.parse(one.at)),
  );
  const matcher = { commands: rule.check ? compileCheck(rule.check, rule.triggers).before : [] };
  const latest = (list: typeof fired) => latestExamples(history, matcher, list, examples);
  return {
    sessions: inside.length,
    cannotTell: cannotTell.length,
    fired: fired.length,
    firedInSessions: firedIn.length,
    firedInFamilies: countFamilies(firedIn),
    calls: { matched: 0, fine: 0, failed: 0 },
    failures: 0,
    prompts: 0,
    stopped: { calls: held.length, fine: heldFine.length },
    occurrences: { known: known.length, ahead: ahead.length },
    check: figuresOf(replayed),
    examples: { matched: await latest(sentBack), fine: [], stoppedFine: await latest(heldFine) },
  };
}

const BUDGETS = hooksSettings.parse({});

function replay(rule: Rule, matches: Match[]): Replayed[] {
  const lesson = { ...rule, id: "tried" };
  const said = rule.type === "protocol" ? [lesson.id] : [];
  let memory: Memory = { heard: { ...NOTHING_HEARD, said }, spent: said };
  return matches.map((match) => {
    const outcome = { ...match, fired: 0, stopped: false };
    for (const on of match.on) {
      // A call that is turned back does not go on to fail.
      if (outcome.stopped) break;
      const delivered = deliver([lesson], on, memory, BUDGETS, match.atMs);
      memory = delivered.memory;
      if (delivered.message) outcome.fired++;
      outcome.stopped = delivered.message?.denies ?? false;
    }
    return outcome;
  });
}

interface Occurrence {
  session: string;
  position: number;
}

// Matching the very prompt that restates a rule, or the very failure, comes too late.
function isAhead(first: Match | undefined, { position }: Occurrence): boolean {
  return first !== undefined && (first.position < position || (first.position === position && first.on[0] === "call"));
}

export interface Example extends StoredMoment {
  /** The part to show in one line. In a long chain, that is the command that matched. Foreign text. */
  excerpt: string;
}

async function latestExamples(
  history: History,
  matcher: Pick<Matcher, "commands">,
  matches: Pick<Match, "id" | "atMs">[],
  count: number,
): Promise<Example[]> {
  const latest = matches.toSorted((one, other) => other.atMs - one.atMs).slice(0, count);
  if (latest.length === 0) return [];
  const moments = await findMoments(
    history,
    latest.map(({ id }) => id),
  );
  return moments.reverse().map((moment) => ({ ...moment, excerpt: excerptOf(moment, matcher) }));
}

function excerptOf({ kind, tool, text, paths }: StoredMoment, { commands }: Pick<Matcher, "commands">): string {
  if (kind === "call" && tool !== "shell") return `${tool} ${paths.join(" ") || (text ?? "")}`;
  const call = parseCall({ tool: "shell", command: kind === "call" ? (text ?? "") : "", paths: [] });
  const matched = call.commands.find((one) =>
    matchesCall({ commands, paths: [], tools: [] }, { ...call, commands: [one], followed: () => undefined }),
  );
  return matched?.text ?? text ?? "";
}
