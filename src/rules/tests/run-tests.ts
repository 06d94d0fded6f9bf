import { memoize } from "es-toolkit";
import { TOOLS } from "../../agents/agent.ts";
import { anyUseOfTools } from "../../backtest/find-matches.ts";
import type { PastSession } from "../../backtest/past-sessions.ts";
import type { Filter } from "../../history/filter.ts";
import type { History } from "../../history/history.ts";
import type { Triggers } from "../../lessons/lesson.ts";
import type { RuleTest } from "../../lessons/rule-test.ts";
import { compileMatcher } from "../../policy/compile-matcher.ts";
import { matchesCall, type ParsedCall, parseCall } from "../../policy/match-call.ts";
import { type Matcher, mayMatch } from "../../policy/matcher.ts";
import { commandFilters, pathFilter } from "../../policy/required-text.ts";
import type { ShellCommand } from "../../shell/commands.ts";

const SHOWS_FILES = new Set(["cat", "head", "tail", "less", "bat", "nl"]);
const RUNS_ELSEWHERE = new Set(["ssh", "docker", "podman", "kubectl"]);
const LAUNCHER =
  /^(?:(?:npx|bunx|uvx)(?: -y)?|(?:pnpm|yarn)(?: (?:--filter|-F|-C|--dir)[ =]\S+)?(?: exec| dlx)?|(?:npm|bun|mise|uv|poetry|bundle) (?:exec|x|run)(?: --)?|python3? -m) /;
const QUOTED_HEREDOC = /((?<!<)<< ?['"](\w+)['"][^\n]{0,200}\n)[\s\S]*?^(\2)$/gm;
const RUNS_TEXT = /(?<![\w.-])(?:(?:ba|z|da|k|fi|pw)?sh|eval)\b/;
const MOVES_TO = /^\s*cd (\S+)/;
const CALLS_AT_ONCE = 10_000;
const NOTHING = "[^\\s\\S]";

export interface CallRow {
  id: string;
  file: string;
  line: number;
  session: string;
  position: number;
  atMs: number;
  tool: string;
  /** The agent's own name for the tool. */
  name: string | null;
  model: string | null;
  command: string | null;
  paths: string | null;
  cwd: string | null;
}

export interface Hit {
  /** For a command, `paths` is the folder that it starts by moving to. */
  call: Omit<CallRow, "command">;
  /** The command of the line that matched, or the tool and its file. Foreign text. */
  excerpt: string;
  /** False if the call may be innocent: `grep` at the end of a pipe, or a generator that writes its own file. */
  sure: boolean;
  /** It ran on another machine or in a container, so it is no sign that a rule was followed here. */
  elsewhere?: boolean;
}

interface Search {
  triggers: Triggers;
  matcher: Matcher;
  onFiles: boolean;
  /** A command line can match only if it matches all the expressions of one of these lists. */
  filters: string[][];
  hits: Hit[];
}

export type TestHits = Record<"forbids" | "keeps" | "first", Hit[]>;

/** The calls of these sessions that each part of each test matches, by the policy that the hooks and a backtest use. */
export async function runTests(
  history: History,
  tests: RuleTest[],
  sessions: PastSession[],
  filter: Filter,
): Promise<Map<RuleTest, TestHits>> {
  const searches = new Map<string, Search>();
  const hitsOf = (triggers: Triggers = {}, onFiles = false) => {
    const key = JSON.stringify([triggers, onFiles]);
    const search = searches.get(key) ?? searchFor(triggers, onFiles);
    searches.set(key, search);
    return search.hits;
  };
  const found = new Map(
    tests.map((test) => [
      test,
      { forbids: hitsOf(test.forbids, test.onFiles), keeps: hitsOf(test.keeps), first: hitsOf(test.first) },
    ]),
  );
  if (tests.length === 0 || sessions.length === 0) return found;

  const all = [...searches.values()];
  const path = pathFilter(all.flatMap(({ matcher }) => matcher.paths));
  const [{ calls = 0 } = {}] = await history.query<{ calls: number }>("rules/select-calls", {
    filter,
    sessions: sessions.map(({ id }) => id),
    anyUseOf: all.flatMap(({ matcher }) => anyUseOfTools(matcher)),
    command: [...new Set(all.flatMap(({ filters }) => filters.map(([rarest = ""]) => rarest))), path].join("|"),
    path,
  });
  const sessionOf = new Map(sessions.map((session) => [session.id, session]));
  const shared = memoize((text: string) => text);
  for (let from = 0; from < calls; from += CALLS_AT_ONCE) {
    const [part] = await history.query<{ calls: string }>("rules/calls", { from, count: CALLS_AT_ONCE });
    const matchCall = callMatcher(all);
    for (const row of JSON.parse(part?.calls ?? "[]") as CallRow[]) {
      const { top, cwd } = sessionOf.get(row.session) ?? {};
      const matched = matchCall(row, (top && cwd?.startsWith(top) ? top : cwd) ?? undefined);
      if (matched.length === 0) continue;
      // A hit is kept until the end, and a long history has a few hundred thousand.
      const { command, ...call } = { ...row, file: shared(row.file), cwd: row.cwd && shared(row.cwd) };
      const placed = { ...call, paths: call.paths ?? MOVES_TO.exec(command ?? "")?.[1] ?? null };
      for (const { search, ...hit } of matched) search.hits.push({ call: placed, ...hit });
    }
  }
  return found;
}

function searchFor(triggers: Triggers, onFiles: boolean): Search {
  const matcher = compileMatcher({ triggers });
  const filters = matcher.commands.map((pattern) =>
    [...commandFilters([pattern]), openingOf(pattern.source)].filter(Boolean),
  );
  return { triggers, matcher, onFiles, filters, hits: [] };
}

/**
 * The plain words that a pattern opens with, side by side: `go test` is not in `grep x a_test.go`. git is the
 * exception, since its options may stand before its subcommand.
 */
function openingOf(source: string): string {
  const [, words] = /^\^((?!git )[a-z][\w-]*(?: [a-z][\w-]*)*)(?: \(\?:|\(\?: \|\$\)$)/.exec(source) ?? [];
  const isWhole =
    words &&
    !source
      .slice(words.length)
      .replace(/\([^()]*\)/g, "")
      .includes("|");
  return isWhole ? String.raw`(?<![\w.-])${words.replaceAll(" ", String.raw`["'\s\\]+`)}(?![\w./-])` : "";
}

type Matched = Omit<Hit, "call"> & { search: Search };

/** Parsing a line is most of the cost, so only one that has a pattern's words is parsed, and only once. */
function callMatcher(searches: Search[]): (call: CallRow, top: string | undefined) => Matched[] {
  const expression = memoize((source: string) => new RegExp(source));
  const byPath = searches.filter(({ matcher }) => matcher.paths.length > 0);
  const anyPath = expression(pathFilter(searches.flatMap(({ matcher }) => matcher.paths)));
  const byTool = searches.filter(({ matcher }) => anyUseOfTools(matcher).length > 0);
  const byCommand = commandIndex(searches, expression);
  const answers = new Map<string, Matched[]>();

  return (call, top) => {
    const { tool, name, paths, cwd } = call;
    const command = call.command && withoutHeredocText(call.command);
    const text = command ?? paths ?? "";
    const nearPaths = anyPath.test(text)
      ? byPath.filter(({ matcher }) => matcher.paths.some((one) => mayMatch(one, text)))
      : [];
    const key = command && nearPaths.length === 0 ? command : [name, text, cwd, top].join("\0");
    let matched = answers.get(key);
    if (matched) return matched;
    const likely = new Set([
      ...(command ? byCommand(command) : []),
      ...nearPaths,
      ...byTool.filter(({ matcher }) => matcher.tools.includes(tool.toLowerCase())),
    ]);
    const place = { cwd: cwd ?? undefined, top };
    const parsed =
      likely.size > 0 && parseCall({ tool, command: command ?? undefined, paths: paths?.split("\n") ?? [], ...place });
    matched = [...likely].flatMap((search) => {
      const hit = parsed && hitOf(search, parsed, call, place);
      return hit ? { search, ...hit } : [];
    });
    answers.set(key, matched);
    return matched;
  };
}

/** Commit messages and scripts in other languages are most of the text, and no shell runs them. */
function withoutHeredocText(line: string): string {
  return line.includes("<<") && !RUNS_TEXT.test(line) ? line.replace(QUOTED_HEREDOC, "$1$3") : line;
}

/** Finds the searches whose words a line has. Most need one whole word, which is looked up and not searched for. */
function commandIndex(searches: Search[], expression: (source: string) => RegExp): (line: string) => Search[] {
  const byWord = new Map<string, { search: Search; filters: RegExp[] }[]>();
  for (const search of searches) {
    for (const filters of search.filters) {
      const word = filters.map((filter) => /^\\b(\w+)\\b$/.exec(filter)?.[1]).find(Boolean) ?? "";
      byWord.set(word, [...(byWord.get(word) ?? []), { search, filters: filters.map(expression) }]);
    }
  }
  const anyWord = new RegExp(`\\b(?:${[...byWord.keys(), NOTHING].filter(Boolean).join("|")})\\b`, "g");
  return (line) =>
    [...new Set(line.match(anyWord)), ""]
      .flatMap((word) => byWord.get(word) ?? [])
      .filter(({ filters }) => filters.every((filter) => filter.test(line)))
      .map(({ search }) => search);
}

function hitOf(
  { matcher, triggers, onFiles }: Search,
  parsed: ParsedCall,
  call: CallRow,
  place: { cwd?: string; top?: string },
): Omit<Hit, "call"> | undefined {
  if (!matchesCall(matcher, parsed)) {
    return matcher.paths.length > 0 ? shellHit(matcher, parsed, place) : launchedHit(matcher, parsed);
  }
  if (!call.command) {
    // WebFetch and WebSearch are both `web` to the policy, but a rule that names one allows the other.
    const isNamed = (name: string) =>
      TOOLS.some((tool) => tool === name) || name.toLowerCase() === call.name?.toLowerCase();
    if (triggers.toolNames?.length && !triggers.toolNames.some(isNamed)) return undefined;
    return { excerpt: `${call.name ?? call.tool} ${call.paths?.replaceAll("\n", " ") ?? ""}`, sure: true };
  }
  const matches = (one: ShellCommand) =>
    parsed.commands.length === 1 || matchesCall(matcher, { ...parsed, commands: [one] });
  const sure = parsed.commands.find(
    (one) => !(onFiles && (one.fedBy || one.input !== undefined || one.writes.length > 0)) && matches(one),
  );
  return { excerpt: sure?.text ?? call.command, sure: sure !== undefined };
}

/** A ban on reading or editing a file also holds for doing so through the shell. */
function shellHit(matcher: Matcher, { commands }: ParsedCall, place: { cwd?: string; top?: string }) {
  for (const { program, expanded, writes, folder, text } of commands) {
    const operands = expanded.slice(1).filter((word) => !word.startsWith("-"));
    const touches = (tool: string, paths: string[]) =>
      paths.length > 0 &&
      matchesCall(matcher, parseCall({ tool, paths, ...place, ...(folder?.startsWith("/") && { cwd: folder }) }));
    const inPlace = program === "sed" && expanded.some((word) => /^(?:-i|--in-place)/.test(word));
    if (SHOWS_FILES.has(program) && touches("read", operands)) return { excerpt: text, sure: true };
    if (inPlace && touches("edit", operands.slice(1))) return { excerpt: text, sure: true };
    if (touches("write", program === "tee" ? operands : writes)) return { excerpt: text, sure: false };
  }
  return undefined;
}

/** Whether a ban on `tsc` covers `npx tsc`, or `tsc` on another machine, depends on why it was written. */
function launchedHit(matcher: Matcher, parsed: ParsedCall) {
  const { commands } = parsed;
  const away = commands.find(({ program }) => RUNS_ELSEWHERE.has(program));
  if (away && matchesCall(matcher, { ...parsed, ...parsed.followed() })) {
    return { excerpt: away.text, sure: false, elsewhere: true };
  }
  const launched = commands.find(
    ({ text }) =>
      LAUNCHER.test(text) &&
      matchesCall(matcher, parseCall({ tool: "shell", command: text.replace(LAUNCHER, ""), paths: [] })),
  );
  return launched && { excerpt: launched.text, sure: false };
}
