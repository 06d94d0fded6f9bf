import type { History } from "../history/history.ts";
import { type LoadOptions, load } from "../history/load.ts";
import { type OpenOptions, withHistory } from "../history/open.ts";
import { whileMarkedAsScan } from "../history/scan-marker.ts";
import { planLoad } from "../history/sources.ts";
import { createStore, type Host, type Store } from "../home/home.ts";
import { bringUpToDate } from "../mining/current.ts";
import { type Queue, readQueue } from "../mining/queue/queue.ts";
import { discover, type Unreadable } from "../transcripts/discover.ts";

export interface ScanOptions extends OpenOptions, Pick<LoadOptions, "onProgress"> {
  /** Replace the agents' own folders. */
  paths?: string[];
  /** Read unchanged files too, and work everything out again. */
  full?: boolean;
}

export interface ScanReport {
  files: { found: number; read: number; unchanged: number; skipped: number };
  /** Of the files read in this scan. */
  broken: { file: string; lines: number; firstLine: number }[];
  drifted: string[];
  unreadable: Unreadable[];
  /** Of the whole history. */
  sessions: number;
  families: number;
  prompts: number;
}

interface ReadFile {
  file: string;
  agent: string | null;
  drift: boolean;
  brokenLines: number;
  firstBrokenLine: number;
}

/** Loads what changed, and mines the history again if anything did. */
export async function scan(
  host: Host,
  store: Store,
  options: ScanOptions = {},
): Promise<{ report: ScanReport; queue: Queue }> {
  const { paths = [], full = false, onProgress } = options;
  const found = discover(host, paths);
  createStore(store);

  async function work(history: History) {
    const plan = await planLoad(history, found.files, full);
    const unreadable = await load(history, plan, { onProgress });
    await bringUpToDate(history, store, { thorough: true, rejudge: full });

    const read = await history.query<ReadFile>("upkeep/read-files", { files: plan.jobs.map(({ path }) => path) });
    const skipped = read.filter(({ agent }) => !agent).length;
    const [totals] = await history.query<Pick<ScanReport, "sessions" | "families" | "prompts">>("upkeep/totals");
    const report: ScanReport = {
      files: {
        found: found.files.length,
        read: read.length - skipped,
        unchanged: found.files.length - plan.jobs.length,
        skipped,
      },
      broken: read
        .filter(({ brokenLines }) => brokenLines > 0)
        .map(({ file, brokenLines, firstBrokenLine }) => ({ file, lines: brokenLines, firstLine: firstBrokenLine })),
      drifted: read.filter(({ drift }) => drift).map(({ file }) => file),
      unreadable: [...found.unreadable, ...unreadable],
      ...{ sessions: 0, families: 0, prompts: 0, ...totals },
    };
    return { report, queue: await readQueue(history, store) };
  }

  return withHistory(store, "write", (history) => whileMarkedAsScan(store, () => work(history)), options);
}
