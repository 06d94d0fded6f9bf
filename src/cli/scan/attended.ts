import { profileOf } from "../../agents/agents.ts";
import { writeLastScan } from "../../home/last-scan.ts";
import { type ScanReport, scan } from "../../scan/scan.ts";
import type { Context } from "../context.ts";
import { scanWarnings, tagLines } from "./messages.ts";
import { progressBar } from "./progress.ts";

export interface AttendedOptions {
  paths: string[];
  full?: boolean;
  /** Leave tags in the queue even at a terminal. */
  keepTags?: boolean;
}

/** A scan that somebody is waiting for: it shows progress and warnings. */
export async function attendedScan(context: Context, { paths, full, keepTags }: AttendedOptions): Promise<ScanReport> {
  const { host, store } = context;
  const at = host.now().toISOString();
  const bar = progressBar(process.stderr);
  const {
    report,
    waiting: queued,
    queue,
    files,
  } = await scan(host, store, {
    paths,
    full,
    onWait: context.note,
    onProgress: bar.update,
  }).finally(bar.clear);
  for (const warning of scanWarnings(report)) context.note(warning);
  if (paths.length > 0) return report;

  // Only the person's own folders are trusted to write lessons, and only while the person sees it happen.
  const changes =
    queue && context.interactive && !keepTags
      ? (await import("../../queue/promote-tags.ts")).promoteTags(store, queue, host, files)
      : { promoted: [], retired: [] };
  for (const line of tagLines(changes)) context.note(line);
  const waiting = queued.filter((id) => !changes.promoted.some(({ candidate }) => candidate.id === id));
  writeLastScan(store, { at, candidates: waiting }, profileOf(host));
  return { ...report, candidates: waiting.length - report.stated };
}
