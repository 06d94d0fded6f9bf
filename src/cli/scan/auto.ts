import { millisecondsInHour } from "date-fns/constants";
import { ScanRunning } from "../../history/open.ts";
import { readConfig } from "../../home/config.ts";
import { readLastScan, writeLastScan } from "../../home/last-scan.ts";
import { type ScanReport, scan } from "../../scan/scan.ts";
import { logScan } from "../../scan/scan-log.ts";
import { messageOf } from "../../text/user-error.ts";
import type { Context } from "../context.ts";
import { scanSummary, scanWarnings } from "./messages.ts";

export interface AutoOptions {
  paths: string[];
  full?: boolean;
  /** Runs after the local scan. */
  afterwards: () => Promise<unknown>;
}

/** A scan that nobody watches: it says nothing, promotes nothing, and logs how it went. */
export async function autoScan(
  { host, store }: Context,
  { paths, full, afterwards }: AutoOptions,
): Promise<ScanReport | { skipped: string }> {
  const now = host.now();
  const at = now.toISOString();
  try {
    const { autoIntervalHours } = readConfig(store).scan;
    // A last scan in the future means that the clock was wrong, and must not stop scans until then.
    const ageMs = now.getTime() - Date.parse(readLastScan(store)?.at ?? "");
    if (ageMs >= 0 && ageMs < autoIntervalHours * millisecondsInHour)
      return { skipped: `the last scan was under ${autoIntervalHours} hours ago` };

    const { report, queue } = await scan(host, store, { paths, full, yieldToScan: true });
    writeLastScan(store, { at, candidates: queue.candidates.map(({ id }) => id) });
    logScan(store, { at, result: "scanned", detail: [scanSummary(report), ...scanWarnings(report)].join("\n") });
    await afterwards();
    return report;
  } catch (error) {
    if (error instanceof ScanRunning) return { skipped: error.message };
    // On a full disk the log fails too, and the first error is the one to report.
    await Promise.resolve()
      .then(() => logScan(store, { at, result: "failed", detail: messageOf(error) }))
      .catch(() => undefined);
    throw error;
  }
}
