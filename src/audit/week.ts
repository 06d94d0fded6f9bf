import { join } from "node:path";
import { millisecondsInWeek } from "date-fns/constants";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import { measureEffects } from "../effect/measure.ts";
import { byFamily } from "../effect/rates.ts";
import type { Judgement, Verdict } from "../effect/verdict.ts";
import { countFamilies } from "../history/families/count-families.ts";
import type { History } from "../history/history.ts";
import { type Host, PRIVATE_FILE, type Store } from "../home/home.ts";
import { readText } from "../home/read-text.ts";
import type { Candidate } from "../mining/candidate.ts";
import { readQueue } from "../queue/queue.ts";
import { isUnseen, seenKeys } from "../queue/seen.ts";
import { auditRules } from "../rules/audit-rules.ts";
import { readWithTeams } from "../team/with-team.ts";
import { parseObject } from "../text/parse-object.ts";
import type { Comparison, Rate } from "./audit.ts";
import { compareRates } from "./compare.ts";
import { estimateRate } from "./rate.ts";
import { promptsIn } from "./selector.ts";
import { countThemes } from "./themes.ts";

export interface Period {
  since: string;
  until: string;
  prompts: number;
  families: number;
  pushback: Rate;
  repeats: Rate;
}

export interface Week {
  /** When the person last looked. Null the first time, when the news is that of the last seven days. */
  lastLooked: string | null;
  /** The time of the history's latest prompt. */
  latestPrompt: string | null;
  /** Who judged both weeks: a deep scan's model only if it has read them whole. */
  judge: "model" | "offline";
  thisWeek: Period;
  lastWeek: Period;
  change: Record<"pushback" | "repeats", Comparison["change"]>;
  themes: { id: string; title: string; prompts: number; families: number }[];
  candidates: { id: string; kind: string; summary: string; occurrences: number; families: number }[];
  verdicts: ({ id: string; summary: string } & Pick<Judgement, "verdict" | "reason" | "unheard">)[];
  rules: {
    id: string;
    file: string;
    line: number;
    text: string;
    evidence: { id: string; file: string; line: number }[];
  }[];
}

/** How things stood at the last look. Times alone would miss what happened before it and was scanned after. */
const lookSchema = z.object({
  version: z.literal(1),
  at: z.iso.datetime(),
  themes: z.array(z.string()),
  candidates: z.array(z.string()),
  /** The last firm verdict on each lesson. */
  verdicts: z.record(z.string(), z.string()),
  /** When each rule was last broken, or "". */
  broken: z.record(z.string(), z.string()),
});

export type Look = z.output<typeof lookSchema>;

const FIRM_VERDICTS: Verdict[] = ["working", "ignored", "not delivered"];
const lookFile = (store: Store) => join(store.state, "week.json");

export function saveLook(store: Store, look: Look): void {
  writeFileAtomic.sync(lookFile(store), JSON.stringify(look), { mode: PRIVATE_FILE });
}

/** What has changed since the last look, and the look to save once the person has been shown it. */
export async function readWeek(history: History, store: Store, host: Host): Promise<{ week: Week; look: Look }> {
  const now = host.now();
  const last = lookSchema.safeParse(parseObject(readText(lookFile(store)) ?? "")).data;
  const weeks = await compareWeeks(history, now);
  const since = last?.at ?? weeks.thisWeek.since;

  await history.query("audit/select-prompts", { filter: {} });
  const [latest] = await history.sql<{ at: string | null }>('SELECT max(time) AS "at" FROM audited');
  const { themes } = await countThemes(history, {});
  const queue = await readQueue(history, store);
  const candidates = [...queue.candidates, ...queue.commands];
  const seen = new Set(last?.candidates);
  const lessons = readWithTeams(store, host).lessons.filter(({ status }) => status === "active");
  const judged = (await measureEffects(history, store, host, {}, lessons)).filter(({ verdict }) =>
    FIRM_VERDICTS.includes(verdict),
  );
  const { rules } = await auditRules(history, store, host);

  const week: Week = {
    lastLooked: last?.at ?? null,
    latestPrompt: latest?.at ?? null,
    ...weeks,
    themes: themes
      .filter(({ id, first }) => (last ? !last.themes.includes(id) : first >= since))
      .map(({ id, title, prompts, families }) => ({ id, title, prompts, families })),
    candidates: candidates
      .filter((one) => (last ? isUnseen(one, seen) : queuedAt(one) >= since))
      .map(({ id, kind, summary, evidence, families }) => ({
        id,
        kind,
        summary,
        occurrences: evidence.length,
        families,
      })),
    verdicts: judged
      .filter(({ id, verdict }) => last?.verdicts[id] !== verdict)
      .map(({ id, summary, verdict, reason, unheard }) => ({ id, summary, verdict, reason, unheard })),
    rules: rules
      .map(({ id, file, line, text, evidence }) => {
        const fresh = evidence.filter(({ at }) => at > (last?.broken[id] ?? since));
        return { id, file, line, text, evidence: fresh.map((one) => ({ id: one.id, file: one.file, line: one.line })) };
      })
      .filter(({ evidence }) => evidence.length > 0)
      .sort((one, other) => other.evidence.length - one.evidence.length),
  };
  const look: Look = {
    version: 1,
    at: now.toISOString(),
    themes: themes.map(({ id }) => id),
    candidates: candidates.flatMap(seenKeys),
    verdicts: { ...last?.verdicts, ...Object.fromEntries(judged.map(({ id, verdict }) => [id, verdict])) },
    broken: Object.fromEntries(rules.map(({ id, evidence }) => [id, evidence.at(-1)?.at ?? ""])),
  };
  return { week, look };
}

/** When it came up in a second conversation, or in its only one. */
function queuedAt({ evidence }: Candidate): string {
  return (evidence.find(({ family }) => family !== evidence[0]?.family) ?? evidence[0])?.at ?? "";
}

type Judged = { family: string; at: string } & Record<"pushback" | "repeats" | "deepRead", boolean>;

/** The last seven days, and the seven before them. */
async function compareWeeks(history: History, now: Date) {
  const weeksAgo = (weeks: number) => new Date(now.getTime() - weeks * millisecondsInWeek).toISOString();
  await history.query("audit/select-prompts", { filter: { since: weeksAgo(2), until: weeksAgo(0) } });
  const rows = await history.query<Judged>("audit/week");
  const isRead = rows.length > 0 && rows.every(({ deepRead }) => deepRead);
  function period(since: string, until: string) {
    const prompts = rows.filter(({ at }) => since <= at && at < until);
    const measure = (name: "pushback" | "repeats") => {
      const narrowed = { [name === "repeats" ? "repeat" : name]: true, offline: !isRead, withReplies: true };
      const families = byFamily(
        prompts,
        prompts.filter((prompt) => prompt[name]),
      );
      return { families, rate: estimateRate(families, promptsIn({ since, until }, narrowed)) };
    };
    const [pushback, repeats] = [measure("pushback"), measure("repeats")];
    const figures = { since, until, prompts: prompts.length, families: countFamilies(prompts) };
    return { pushback, repeats, figures: { ...figures, pushback: pushback.rate, repeats: repeats.rate } };
  }
  const [before, after] = [period(weeksAgo(2), weeksAgo(1)), period(weeksAgo(1), weeksAgo(0))];
  return {
    judge: isRead ? ("model" as const) : ("offline" as const),
    thisWeek: after.figures,
    lastWeek: before.figures,
    change: {
      pushback: compareRates(before.pushback, after.pushback).change,
      repeats: compareRates(before.repeats, after.repeats).change,
    },
  };
}
