import { existsSync } from "node:fs";
import { once } from "es-toolkit";
import type { History } from "../history/history.ts";
import { type LoadOptions, load } from "../history/load.ts";
import { readMeta } from "../history/meta.ts";
import { type OpenOptions, withHistory } from "../history/open.ts";
import { whileMarkedAsScan } from "../history/scan-marker.ts";
import { type LoadPlan, planLoad } from "../history/sources.ts";
import { clearDerived } from "../history/tables.ts";
import { createStore, type Host, type Store } from "../home/home.ts";
import { readText } from "../home/read-text.ts";
import { keepingOne } from "../mining/findings.ts";
import { packageFile } from "../package-file.ts";
import type { Queue } from "../queue/queue.ts";
import type { SessionSignals, SignalsFromFile } from "../signals/session-signals.ts";
import { type Discovery, discover, type Unreadable } from "../transcripts/discover.ts";
import type { OfSession } from "../transcripts/read-job.ts";
import { bringUpToDate } from "./derive/current.ts";
import { keepForgotten } from "./forget/keep-forgotten.ts";

export interface ScanOptions extends OpenOptions, Pick<LoadOptions, "onProgress"> {
  /** Replace the agents' own folders. */
  paths?: string[];
  /** Read unchanged files too, and work everything out again. */
  full?: boolean;
  /** Give the whole queue too. */
  withQueue?: boolean;
}

export interface ScanReport {
  files: { found: number; read: number; unchanged: number; skipped: number };
  /** Of the files read in this scan. */
  broken: { file: string; lines: number; firstLine: number; reason: string }[];
  drifted: string[];
  unreadable: Unreadable[];
  /** Of the whole history. */
  sessions: number;
  families: number;
  prompts: number;
  /** Those that recur. The standing orders, which one mention is enough for, are counted apart in `stated`. */
  candidates: number;
  stated: number;
  /** The requests to save as commands, which are counted apart too. */
  commands: number;
}

type Totals = Pick<ScanReport, "sessions" | "families" | "prompts">;
type ReadFile = {
  file: string;
  agent: string | null;
  drift: boolean;
  brokenLines: number;
  firstLine: number;
  reason: string;
};

export interface ScanResult {
  report: ScanReport;
  /** The ids of the candidates that wait. */
  waiting: string[];
  /** Only if it was asked for, or a #lesson tag waits or was cancelled. */
  queue?: Queue;
  /** The transcripts that were found. */
  files: Set<string>;
}

/** Loads the files that changed. The five steps that follow are in derive/derive.ts. */
export function scan(host: Host, store: Store, options: ScanOptions = {}): Promise<ScanResult> {
  const { paths = [], full = false, withQueue = false, onProgress } = options;
  const found = discover(host, paths);
  createStore(store);

  async function work(history: History): Promise<ScanResult> {
    const admit = await keepForgotten(history, store);
    const plan = await planLoad(history, found.files, full);
    const signals: SignalsFromFile[] = [];
    const onSignals = (one: OfSession, file: string) => signals.push({ ...(one as SessionSignals), file });
    const unreadable = await load(history, plan, { onProgress, onSignals, admit });
    if (full) await history.transaction(() => clearDerived(history));
    await bringUpToDate(history, store, { thorough: true, signals });

    const { totals, waiting, stated, commands, queue } = await summarise(history, store, withQueue);
    const report = await reportOn(history, found, plan);
    return {
      report: {
        ...report,
        unreadable: [...found.unreadable, ...unreadable],
        ...totals,
        candidates: waiting.length - stated,
        stated,
        commands,
      },
      ...{ waiting, queue, files: new Set(found.files.map(({ path }) => path)) },
    };
  }

  return withHistory(store, "write", (history) => whileMarkedAsScan(store, () => work(history)), options);
}

async function reportOn(history: History, found: Discovery, { jobs }: LoadPlan) {
  const files = jobs.map(({ path }) => path);
  const read = files.length > 0 ? await history.query<ReadFile>("upkeep/read-files", { files }) : [];
  const skipped = read.filter(({ agent }) => !agent).length;
  return {
    files: {
      found: found.files.length,
      read: read.length - skipped,
      unchanged: found.files.length - jobs.length,
      skipped,
    },
    broken: read
      .filter(({ brokenLines }) => brokenLines > 0)
      .map(({ file, brokenLines, firstLine, reason }) => ({ file, lines: brokenLines, firstLine, reason })),
    drifted: read.filter(({ drift }) => drift).map(({ file }) => file),
  };
}

/** Counting and building the queue would be most of a scan that finds nothing new, so the summary is kept. */
async function summarise(history: History, store: Store, withQueue: boolean) {
  const build = once(async () => (await import("../queue/queue.ts")).readQueue(history, store));
  async function workOut() {
    const [totals] = (await history.query<Totals>("upkeep/totals")) as [Totals];
    const { candidates, commands, withdrawn } = await build();
    const hasTags = withdrawn.size > 0 || candidates.some(({ kind }) => kind === "tag");
    const stated = candidates.filter(({ kind }) => kind === "stated").length;
    return { totals, waiting: candidates.map(({ id }) => id), stated, commands: commands.length, hasTags };
  }
  const inputs = [await readMeta(history, "derived"), readText(store.journal), readText(packageFile("package.json"))];
  const summary = await keepingOne(history, "summary", inputs, workOut);
  return { ...summary, queue: withQueue || summary.hasTags ? await build() : undefined };
}

/** The files that a scan would read. It creates nothing. */
export async function changedFiles(host: Host, store: Store, options: ScanOptions): Promise<string[]> {
  const { files } = discover(host, options.paths ?? []);
  const plan = (history: History) => planLoad(history, files, options.full ?? false);
  const changed = existsSync(store.history) ? (await withHistory(store, "read", plan, options)).jobs : files;
  return changed.map(({ path }) => path).sort();
}
