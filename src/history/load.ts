import { setFlagsFromString } from "node:v8";
import type { Unreadable } from "../transcripts/discover.ts";
import type { OfSession, PackedTranscript } from "../transcripts/read-job.ts";
import type { History } from "./history.ts";
import { type LoadPlan, namelessFile } from "./sources.ts";
import type { Reading } from "./store-readings.ts";

/** Files are stored in transactions of about this much JSON, so that a crash costs little and memory stays flat. */
const BATCH_BYTES = 4 * 2 ** 20;

type Admit = (transcript: PackedTranscript) => PackedTranscript;

export interface LoadOptions {
  /** Takes out what the person asked to forget, before it is stored. */
  admit?: Admit;
  /** Given the signals that the reading threads worked out. A small load has no threads. */
  onSignals?: (signals: OfSession, file: string) => void;
  onProgress?: (doneBytes: number, totalBytes: number) => void;
}

/** Reads and stores the planned files. Returns those that could not be read; the next scan tries them again. */
export async function load(
  history: History,
  plan: LoadPlan,
  { admit, onSignals, onProgress }: LoadOptions = {},
): Promise<Unreadable[]> {
  if (plan.jobs.length + plan.vanished.length === 0) return [];
  const afterReading = tuneV8();
  const [{ readAll }, { storeReadings }] = await Promise.all([
    import("../transcripts/read-all.ts"),
    import("./store-readings.ts"),
  ]);
  const totalBytes = plan.jobs.reduce((sum, { bytes }) => sum + bytes, 0);
  const unreadable: Unreadable[] = [];
  const vanished = [...plan.vanished];
  const batch: Reading[] = [];
  let batchBytes = 0;
  let doneBytes = 0;

  // The readers have the cores, and with a second thread DuckDB spins while it waits for one.
  await history.sql("SET threads = 1");
  await readAll(plan.jobs, async (job, outcome) => {
    if (outcome.status === "unreadable") unreadable.push({ path: job.path, reason: outcome.reason });
    else if (outcome.status === "read") {
      batch.push(admit ? admitted({ job, outcome }, admit) : { job, outcome });
      if (!admit) for (const signals of outcome.signals ?? []) onSignals?.(signals, job.path);
      for (const { length } of outcome.transcript?.moments ?? []) batchBytes += length;
    } else if (job.source !== undefined) vanished.push(job.source);
    doneBytes += job.bytes;
    onProgress?.(doneBytes, totalBytes);
    if (batchBytes < BATCH_BYTES) return;
    batchBytes = 0;
    await storeReadings(history, batch.splice(0), []);
  });
  if (batch.length > 0 || vanished.length > 0) await storeReadings(history, batch, vanished);
  await history.sql("RESET threads");
  afterReading();
  return unreadable;
}

/** Sets V8 up for a run of seconds on busy cores. Call the result once a core is free again. */
function tuneV8(): () => void {
  // Each thread optimises its code anew, and inlining costs the compiler more than it saves.
  setFlagsFromString("--no-turbo-inlining");
  // By default the heap may grow to four times what is in use.
  setFlagsFromString("--heap-growing-percent=50");
  // V8 complains aloud of a flag that it lacks, and these were measured on that of Node 20.
  if (!process.versions.v8.startsWith("11.3.")) return () => {};
  setFlagsFromString("--no-turbo-inline-array-builtins --no-turbo-loop-peeling --semi-space-growth-factor=16");
  // Code is optimised only when it has run six times as long as usual.
  setFlagsFromString("--interrupt-budget=400000");
  return () => setFlagsFromString("--interrupt-budget=67584");
}

function admitted({ job, outcome }: Reading, admit: Admit): Reading {
  if (!outcome.transcript?.sessions.length) return job.isNameless ? nameless({ job, outcome }) : { job, outcome };
  const transcript = admit(outcome.transcript);
  if (transcript.sessions.length > 0 || outcome.addsToEarlier) return { job, outcome: { ...outcome, transcript } };
  return nameless({ job, outcome: { ...outcome, transcript: { ...transcript, drift: false } } });
}

function nameless({ job, outcome }: Reading): Reading {
  return { job: { ...job, path: namelessFile(job.path) }, outcome: { ...outcome, broken: [], brokenCount: 0 } };
}
