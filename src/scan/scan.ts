import { existsSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import type { History } from "../history/history.ts";
import { type LoadOptions, load } from "../history/load.ts";
import { type OpenOptions, withHistory } from "../history/open.ts";
import { whileMarkedAsScan } from "../history/scan-marker.ts";
import { planLoad } from "../history/sources.ts";
import { createStore, type Host, type Store } from "../home/home.ts";
import { type Queue, readQueue } from "../queue/queue.ts";
import { discover, type Unreadable } from "../transcripts/discover.ts";
import { bringUpToDate } from "./derive/current.ts";
import { listProjects } from "./derive/list-projects.ts";
import { keepForgotten } from "./forget/forget.ts";

export interface ScanOptions extends OpenOptions, Pick<LoadOptions, "onProgress"> {
  /** Replace the agents' own folders. */
  paths?: string[];
  /** Read unchanged files too, and work everything out again. */
  full?: boolean;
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
  candidates: number;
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

/** Loads what changed, and mines the history again if anything did. */
export async function scan(
  host: Host,
  store: Store,
  options: ScanOptions = {},
): Promise<{ report: ScanReport; queue: Queue; files: Set<string> }> {
  const { paths = [], full = false, onProgress } = options;
  // Each thread optimises its code anew, and in a run of seconds inlining costs the compiler more than it saves.
  setFlagsFromString("--no-turbo-inlining");
  const found = discover(host, paths);
  createStore(store);

  async function work(history: History) {
    const admit = await keepForgotten(history, store);
    const plan = await planLoad(history, found.files, full);
    const unreadable = await load(history, plan, { onProgress, admit });
    await bringUpToDate(history, store, { thorough: true, rejudge: full });
    await listProjects(history, store);

    const read = await history.query<ReadFile>("upkeep/read-files", { files: plan.jobs.map(({ path }) => path) });
    const skipped = read.filter(({ agent }) => !agent).length;
    const [totals] = (await history.query<Totals>("upkeep/totals")) as [Totals];
    const queue = await readQueue(history, store);
    const report: ScanReport = {
      files: {
        found: found.files.length,
        read: read.length - skipped,
        unchanged: found.files.length - plan.jobs.length,
        skipped,
      },
      broken: read
        .filter(({ brokenLines }) => brokenLines > 0)
        .map(({ file, brokenLines, firstLine, reason }) => ({ file, lines: brokenLines, firstLine, reason })),
      drifted: read.filter(({ drift }) => drift).map(({ file }) => file),
      unreadable: [...found.unreadable, ...unreadable],
      ...totals,
      candidates: queue.candidates.length,
    };
    return { report, queue, files: new Set(found.files.map(({ path }) => path)) };
  }

  return withHistory(store, "write", (history) => whileMarkedAsScan(store, () => work(history)), options);
}

/** The files that a scan would read. It creates nothing. */
export async function changedFiles(host: Host, store: Store, options: ScanOptions): Promise<string[]> {
  const { files } = discover(host, options.paths ?? []);
  const plan = (history: History) => planLoad(history, files, options.full ?? false);
  const changed = existsSync(store.history) ? (await withHistory(store, "read", plan, options)).jobs : files;
  return changed.map(({ path }) => path).sort();
}
