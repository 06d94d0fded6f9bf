import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import type { FoundFile } from "../transcripts/discover.ts";
import type { ReadJob } from "../transcripts/read-job.ts";
import type { History } from "./history.ts";

/** Raise this when a reader improves, and the next scan reads the existing transcripts again. */
export const READER_VERSION = 2;

export interface LoadJob extends ReadJob {
  /** The source that this file was last read as. */
  source?: number;
  /** An older reader read it. */
  isOutdated?: boolean;
  /** It is listed without its path, since all that it held was forgotten. */
  isNameless?: boolean;
}

export interface LoadPlan {
  jobs: LoadJob[];
  /** Sources whose file is no longer there. */
  vanished: number[];
}

interface Source {
  id: number;
  file: string;
  bytes: number;
  modified_ms: number;
  fingerprint: string;
  reader_version: number;
}

const NAMELESS = "sha256:";

/** How a file is listed once all in it is forgotten: its path would name the project and the session. */
export const namelessFile = (path: string) => NAMELESS + hash("sha256", path);

/** Compares the files with what was loaded, without opening any. */
export async function planLoad(history: History, files: FoundFile[], full: boolean): Promise<LoadPlan> {
  const sources = await history.sql<Source>(
    "SELECT id, file, bytes, modified_ms, fingerprint, reader_version FROM raw.sources WHERE NOT gone",
  );
  const unseen = new Map(sources.map((source) => [source.file, source]));
  const jobs: LoadJob[] = [];
  for (const { path, bytes, modifiedMs } of files) {
    const source = unseen.get(path) ?? unseen.get(namelessFile(path));
    unseen.delete(source?.file ?? path);
    if (!source) jobs.push({ path, bytes });
    else if (
      full ||
      source.bytes !== bytes ||
      source.modified_ms !== modifiedMs ||
      source.reader_version !== READER_VERSION
    ) {
      const before = { bytes: source.bytes, fingerprint: source.fingerprint, modifiedMs: source.modified_ms };
      const isOutdated = source.reader_version !== READER_VERSION;
      const isNameless = source.file !== path;
      jobs.push({ path, bytes, source: source.id, isOutdated, isNameless, before, whole: full || isOutdated });
    }
  }
  return {
    jobs,
    vanished: [...unseen.values()]
      .filter(({ file }) => !file.startsWith(NAMELESS) && !existsSync(file))
      .map(({ id }) => id),
  };
}
