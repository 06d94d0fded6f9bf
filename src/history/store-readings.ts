import { jsonBytes } from "../text/json-bytes.ts";
import type { ReadOutcome } from "../transcripts/read-job.ts";
import type { History } from "./history.ts";
import { AGENTS_WITHOUT_IDS, matchReadings } from "./match-readings.ts";
import { writeMeta } from "./meta.ts";
import { type LoadJob, READER_VERSION } from "./sources.ts";

/** DuckDB needs many times the size of a JSON text to parse it. */
const INSERT_BYTES = 4 * 2 ** 20;

export interface Reading {
  job: LoadJob;
  outcome: Extract<ReadOutcome, { status: "read" }>;
}

/**
 * Stores files in one transaction. A file that only grew replaces its earlier reading, since later rows can change what
 * earlier ones meant. Any other change leaves the earlier reading as a gone source, so that what the file lost is kept.
 * A reading of only what changed, as of a database, takes over all else from the earlier one.
 */
export function storeReadings(history: History, batch: Reading[], vanished: number[]): Promise<void> {
  const earlier = (grown: boolean) =>
    batch.flatMap(({ job, outcome }) => ((outcome.addsToEarlier || outcome.grown) === grown ? (job.source ?? []) : []));
  const replaced = earlier(true);
  const gone = [...earlier(false), ...vanished];

  return history.transaction(async () => {
    const [{ first, anyLost }] = (await history.sql(
      'SELECT coalesce(max(id), 0) + 1 AS first, bool_or(gone OR rewritten) AS "anyLost" FROM raw.sources',
    )) as [{ first: number; anyLost: boolean | null }];
    const readings = batch.map(({ job, outcome }, index) => ({ source: first + index, file: job.path, ...outcome }));
    if (gone.length > 0) await history.query("history/mark-gone", { sources: gone });

    const sources = readings.map(({ source, file, transcript, bytes, modifiedMs, fingerprint, brokenCount }) => ({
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
      rewritten: false,
    }));
    const facts = readings.flatMap(({ source, transcript }) =>
      (transcript?.sessions ?? []).map((session) => ({
        source,
        session: session.id,
        facts: jsonBytes(session).toString(),
      })),
    );
    await history.insert("raw.sources", sources);
    await history.insert("raw.session_facts", facts);
    await history.insert(
      "raw.broken_lines",
      readings.flatMap(({ source, broken }) => broken.map((line) => ({ source, ...line }))),
    );
    await insertMoments(
      history,
      readings.flatMap(({ source, transcript }) => (transcript?.moments ?? []).map((json) => ({ source, json }))),
    );

    if (first > 1) await reconcile(history, batch, first, anyLost || gone.length > 0);
    const continued = batch.flatMap(({ job, outcome }, index) =>
      outcome.addsToEarlier && job.source !== undefined ? { before: job.source, now: first + index } : [],
    );
    const superseded = [...replaced, ...gone].filter((source) => !continued.some(({ before }) => before === source));
    await history.query("history/mark-changed", { first, earlier: superseded });
    if (continued.length > 0) await history.query("history/add-to-earlier", { pairs: continued });
    if (replaced.length > 0) await history.query("history/remove-sources", { sources: replaced });

    await writeMeta(history, "derived", undefined);
  });
}

/**
 * Makes the sources from `first` on agree with earlier readings on each moment's id and time. `anyLost` says that some
 * source is gone or was rewritten.
 */
async function reconcile(history: History, batch: Reading[], first: number, anyLost: boolean): Promise<void> {
  const upgraded = batch.flatMap(({ job, outcome }, index) =>
    job.isOutdated && outcome.grown && !outcome.addsToEarlier ? { before: job.source, now: first + index } : [],
  );
  if (upgraded.length > 0) await history.query("history/note-renames", { pairs: upgraded });
  const rewritten = anyLost
    ? await history.query<{ source: number; agent: string; earlier: number[] }>("history/earlier-readings", {
        first,
        agents: AGENTS_WITHOUT_IDS,
      })
    : [];
  for (const { source, earlier, agent } of rewritten) {
    if (batch[source - first]?.outcome.addsToEarlier) continue;
    await matchReadings(history, source, earlier, agent);
    await history.sql("UPDATE raw.sources SET rewritten = true WHERE id = $source", { source });
  }
  const sessions = batch.flatMap(({ outcome: { transcript } }) =>
    transcript?.agent === "cursor" ? transcript.sessions.map(({ id }) => id) : [],
  );
  if (sessions.length > 0) await history.query("history/keep-first-times", { sessions });
}

async function insertMoments(history: History, lists: { source: number; json: Uint8Array }[]): Promise<void> {
  let pieces: Uint8Array[] = [];
  let bytes = 0;
  for (const [index, { source, json }] of lists.entries()) {
    pieces.push(Buffer.from(`${bytes === 0 ? "[" : "},"}{"source":${source},"moments":`), json);
    bytes += json.length;
    if (bytes < INSERT_BYTES && index < lists.length - 1) continue;
    await history.query("history/insert-moments", { batches: Buffer.concat([...pieces, Buffer.from("}]")]) });
    pieces = [];
    bytes = 0;
  }
}
