import type { Filter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import { readConfig } from "../home/config.ts";
import type { Host, Store } from "../home/home.ts";
import { progressOf, standingOf } from "./answers.ts";
import type { Audit, Totals } from "./audit.ts";
import { readGroups } from "./groups.ts";
import { compareMeasures } from "./measures.ts";
import { countPhrases, readMentions, wantedSets } from "./phrases.ts";
import { countRequests, readMinedRequests } from "./requests.ts";
import { NO_THEME, promptsIn } from "./selector.ts";
import { countMissedSkills, countSkillLoads, readUnusedSkills } from "./skills.ts";
import { readSpend } from "./spend.ts";
import { countStoppedCalls, readStoppedCalls } from "./stopped-calls.ts";
import { readBasis, readTallies } from "./tallies.ts";
import { countThemes } from "./themes.ts";

export interface AuditOptions {
  filter?: Filter;
  phrases?: string[];
  /** The skill that should load when one of `phrases` is said. */
  skill?: string;
  /** An ISO time: compare each rate before and after it. */
  split?: string;
  /** A command pattern: count against its matches too. */
  per?: string;
  /** No agent has toldyou's hooks. */
  lacksHooks?: boolean;
}

export async function readAudit(
  history: History,
  store: Store,
  host: Host,
  options: AuditOptions = {},
): Promise<Audit> {
  const { filter = {}, lacksHooks = false } = options;
  // The matchers load while the database works.
  const lessonFigures = import("./lesson-figures.ts");
  const sets = wantedSets(readConfig(store).audit, options.phrases, options.skill);
  await history.query("audit/select-prompts", { filter });
  const basis = await readBasis(history);
  const tallies = await readTallies(history, basis);
  const { themes, covered } = await countThemes(history, filter, { basis, tallies });
  const { total, ...groups } = await readGroups(history, filter, basis);
  const mentions = await readMentions(history, sets);
  const mined = await readMinedRequests(history);
  const { requests, keptTyping } = await countRequests(history, mined, filter);
  const totals = { ...total, ...(await readCounts(history, filter)), keptTyping };
  return {
    generatedAt: host.now().toISOString(),
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    filter,
    totals,
    themes,
    withoutTheme: {
      count: total.pushback.count - covered,
      open: promptsIn(filter, { pushback: true, theme: NO_THEME }),
    },
    progress: progressOf(tallies, basis, filter),
    standings: [standingOf("model", tallies, basis, filter), standingOf("agent", tallies, basis, filter)],
    judge: basis.judge,
    automated: await readAutomated(history, filter),
    requests,
    ...groups,
    phraseSets: countPhrases(sets, mentions, filter),
    ...(await compareMeasures(history, { sets, mentions, mined, requests }, { ...options, filter, basis })),
    stopped: countStoppedCalls(await readStoppedCalls(history, filter), filter),
    skills: {
      loaded: await countSkillLoads(history, filter),
      missed: await countMissedSkills(history, sets, mentions, filter),
      unused: totals.last ? await readUnusedSkills(history, filter, totals.last) : [],
    },
    spend: await readSpend(history, filter),
    ...(await (await lessonFigures).readLessonFigures(history, store, host, filter, themes, lacksHooks)),
  };
}

async function readCounts(history: History, filter: Filter) {
  type Counts = Record<"sessions" | "corrections" | "failures" | "interrupts", number>;
  const [row] = await history.query<Counts & Pick<Totals, "projects" | "first" | "last">>("audit/totals", { filter });
  const {
    sessions = 0,
    corrections = 0,
    failures = 0,
    interrupts = 0,
    projects = 0,
    first = null,
    last = null,
  } = row ?? {};
  return {
    projects,
    first,
    last,
    sessions: { count: sessions, open: { list: "sessions", ...filter } },
    corrections: { count: corrections, open: promptsIn(filter, { verdict: "correction" }) },
    failures: { count: failures, open: promptsIn(filter, { verdict: "failure" }) },
    interrupts: { count: interrupts, open: { list: "interrupts", ...filter } },
  } satisfies Partial<Totals>;
}

async function readAutomated(history: History, filter: Filter): Promise<Audit["automated"]> {
  const rows = await history.query<{ reason: string; sessions: number; messages: number }>("audit/automated", {
    filter,
  });
  return rows.map(({ reason, sessions, messages }) => ({
    reason,
    sessions,
    messages: { count: messages, open: { list: "automated", ...filter, name: reason } },
  }));
}
