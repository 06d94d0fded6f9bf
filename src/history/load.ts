import type { Unreadable } from "../transcripts/discover.ts";
import { readAll } from "../transcripts/read-all.ts";
import type { PackedTranscript, ReadOutcome } from "../transcripts/read-job.ts";
import { type History, wellFormed } from "./history.ts";
import { writeMeta } from "./meta.ts";
import { type LoadJob, type LoadPlan, namelessFile, READER_VERSION } from "./sources.ts";

/** Files are stored in transactions of about this much JSON, so that a crash costs little and memory stays flat. */
const BATCH_CHARS = 4 * 2 ** 20;

export interface LoadOptions {
  /** Takes out what the person asked to forget, before it is stored. */
  admit?: (transcript: PackedTranscript) => PackedTranscript;
  onProgress?: (doneBytes: number, totalBytes: number) => void;
}

interface Reading {
  job: LoadJob;
  outcome: Extract<ReadOutcome, { status: "read" }>;
}

/** Reads and stores the planned files. Returns those that could not be read; the next scan tries them again. */
export async function load(history: History, plan: LoadPlan, options: LoadOptions = {}): Promise<Unreadable[]> {
  const totalBytes = plan.jobs.reduce((sum, { bytes }) => sum + bytes, 0);
  const unreadable: Unreadable[] = [];
  const vanished = [...plan.vanished];
  const batch: Reading[] = [];
  let batchChars = 0;
  let doneBytes = 0;

  await readAll(plan.jobs, async (job, outcome) => {
    if (outcome.status === "unreadable") unreadable.push({ path: job.path, reason: outcome.reason });
    else if (outcome.status === "read") {
      const transcript = outcome.transcript && (options.admit?.(outcome.transcript) ?? outcome.transcript);
      const isForgotten = options.admit !== undefined && transcript?.sessions.length === 0;
      if (!isForgotten) batch.push({ job, outcome: { ...outcome, transcript } });
      else {
        const emptied = { ...outcome, transcript: { ...transcript, drift: false }, broken: [], brokenCount: 0 };
        batch.push({ job: { ...job, path: namelessFile(job.path) }, outcome: emptied });
      }
      batchChars += transcript?.moments.reduce((sum, { length }) => sum + length, 0) ?? 0;
    } else if (job.source !== undefined) vanished.push(job.source);
    doneBytes += job.bytes;
    options.onProgress?.(doneBytes, totalBytes);
    if (batchChars < BATCH_CHARS) return;
    batchChars = 0;
    await store(history, batch.splice(0), []);
  });
  if (batch.length > 0 || vanished.length > 0) await store(history, batch, vanished);
  return unreadable;
}

/**
 * A file that only grew replaces its earlier reading, since later rows can change what earlier ones meant. Any other
 * change leaves the earlier reading in place as a gone source, so that what the file lost is kept.
 */
function store(history: History, batch: Reading[], vanished: number[]): Promise<void> {
  const earlier = (grown: boolean) =>
    batch.flatMap(({ job, outcome }) => (outcome.grown === grown ? (job.source ?? []) : []));
  const replaced = earlier(true);
  const gone = [...earlier(false), ...vanished];

  return history.transaction(async () => {
    const [last] = await history.sql<{ id: number }>("SELECT coalesce(max(id), 0) AS id FROM raw.sources");
    const readings = batch.map(({ job, outcome }, index) => ({
      source: (last?.id ?? 0) + 1 + index,
      file: job.path,
      ...outcome,
    }));
    if (replaced.length > 0) await history.query("history/remove-sources", { sources: replaced });
    if (gone.length > 0) await history.query("history/mark-gone", { sources: gone });

    await history.insert(
      "raw.sources",
      readings.map(({ source, file, transcript, bytes, modifiedMs, fingerprint, brokenCount }) => ({
        id: source,
        file,
        agent: transcript?.agent,
        bytes,
        modified_ms: modifiedMs,
        fingerprint,
        reader_version: READER_VERSION,
        gone: false,
        drift: transcript?.drift ?? false,
        broken_lines: brokenCount,
      })),
    );
    await history.insert(
      "raw.broken_lines",
      readings.flatMap(({ source, broken }) => broken.map((line) => ({ source, ...line }))),
    );
    const facts = readings.flatMap(({ source, transcript }) =>
      (transcript?.sessions ?? []).map((session) => ({ source, session: session.id, facts: JSON.stringify(session) })),
    );
    await history.insert("raw.session_facts", facts);
    await insertMoments(
      history,
      readings.flatMap(
        ({ source, transcript }) => transcript?.moments.map((json) => `{"source":${source},"moments":${json}}`) ?? [],
      ),
    );

    await history.query("history/unjudge", { sessions: facts.map(({ session }) => session) });
    await writeMeta(history, "derived", undefined);
  });
}

async function insertMoments(history: History, pieces: string[]): Promise<void> {
  while (pieces.length > 0) {
    let chars = 0;
    const full = pieces.findIndex(({ length }) => {
      chars += length;
      return chars > BATCH_CHARS * 2;
    });
    const batches = `[${pieces.splice(0, full < 0 ? pieces.length : full + 1).join(",")}]`;
    await history.query("history/insert-moments", { batches: wellFormed(batches) });
  }
}
