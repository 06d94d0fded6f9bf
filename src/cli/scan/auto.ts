import { millisecondsInHour } from "date-fns/constants";
import { profileOf } from "../../agents/agents.ts";
import { ScanRunning } from "../../history/open.ts";
import { type Config, defaultConfig, readConfig } from "../../home/config.ts";
import type { Store } from "../../home/home.ts";
import { isScannedWithin, writeLastScan } from "../../home/last-scan.ts";
import { logScan } from "../../home/scan-log.ts";
import { type ScanReport, scan } from "../../scan/scan.ts";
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
    const { autoIntervalHours, fault } = scanSettings(store);
    // Other paths say nothing of the agents' own folders, nor the other way round.
    const profile = paths.length === 0 ? profileOf(host) : undefined;
    if (profile && isScannedWithin(store, profile, now, autoIntervalHours * millisecondsInHour))
      return { skipped: `the last scan was under ${autoIntervalHours} hours ago` };

    const { report, waiting } = await scan(host, store, { paths, full, yieldToScan: true });
    if (profile) writeLastScan(store, { at, candidates: waiting }, profile);
    if (fault) throw fault;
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

/** Transcripts expire, so a fault in the config is reported only after they have been read. */
function scanSettings(store: Store): Config["scan"] & { fault?: unknown } {
  try {
    return readConfig(store).scan;
  } catch (fault) {
    return { ...defaultConfig().scan, fault };
  }
}
