import { createReadStream, statSync } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { oneLine } from "../text/terminal-safe.ts";
import { codeOf, messageOf, UserError } from "../text/user-error.ts";
import { lineSplitter, parseLine } from "../transcripts/json-lines.ts";
import { BACKUP_VERSION, type BackupRecord, type Header, headerSchema, RECORDS, type RecordKind } from "./format.ts";

const MAX_RECORD_MB = 16;
/** Real backups shrink to about a fifth. */
const MAX_GROWTH = 100;
const ALWAYS_ALLOWED_BYTES = 32 * 2 ** 20;

export function damaged(file: string, cause: string): UserError {
  return new UserError(`${file} is damaged, so nothing was merged: ${oneLine(cause)}.\nMake the backup again.`);
}

function notABackup(file: string): UserError {
  return new UserError(`${file} is not a toldyou backup.\nMake one with: toldyou backup FILE`);
}

/** Gives `take` the checked records, some at a time. Only once this has returned is the file known to be whole. */
export async function readBackup(file: string, take: (records: BackupRecord[]) => Promise<void>): Promise<Header> {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new UserError(`there is no file ${file}.\nCheck the path.`);
  let header: Header | undefined;
  let isWhole = false;
  const records: BackupRecord[] = [];
  const lines = lineSplitter(
    (bytes, line) => {
      if (line === 1) {
        header = headerIn(file, bytes && parseLine(bytes).row);
        return;
      }
      if (!bytes) throw damaged(file, `line ${line} is over ${MAX_RECORD_MB} MB`);
      const record = recordIn(parseLine(bytes).row);
      if (typeof record === "string") throw damaged(file, `line ${line} ${record}`);
      isWhole = record[0] === "end" && record[1] === line - 2;
      records.push(record);
    },
    MAX_RECORD_MB * 2 ** 20,
  );

  let allowedBytes = ALWAYS_ALLOWED_BYTES + MAX_GROWTH * stats.size;
  try {
    // The loop gets any error of either stream.
    for await (const chunk of pipeline(createReadStream(file), createGunzip({ chunkSize: 2 ** 20 }), () => {})) {
      allowedBytes -= chunk.length;
      if (allowedBytes < 0) throw damaged(file, `it unpacks to over ${MAX_GROWTH} times its size`);
      lines.push(chunk);
      await take(records.splice(0));
    }
  } catch (error) {
    if (!codeOf(error)?.startsWith("Z_")) throw error;
    if (stats.size === 0 || messageOf(error) === "incorrect header check") throw notABackup(file);
    throw damaged(file, codeOf(error) === "Z_BUF_ERROR" ? "it is cut short" : messageOf(error));
  }
  lines.end();
  if (!header) throw notABackup(file);
  if (!isWhole) throw damaged(file, "some of its records are missing");
  await take(records);
  return header;
}

function headerIn(file: string, row: unknown): Header {
  const { data } = headerSchema.pick({ format: true, version: true }).safeParse(row);
  if (!data) throw notABackup(file);
  if (data.version > BACKUP_VERSION) {
    throw new UserError(`${file} was written by a newer toldyou.\nUpgrade toldyou to merge it.`);
  }
  const { data: header } = headerSchema.safeParse(row);
  if (!header) throw damaged(file, "its header is incomplete");
  return header;
}

/** The record, or what is wrong with it. */
function recordIn(row: unknown): BackupRecord | string {
  const [kind, value] = Array.isArray(row) ? row : [];
  if (typeof kind !== "string" || !Object.hasOwn(RECORDS, kind)) return "is no record";
  const { data, error } = RECORDS[kind as RecordKind].safeParse(value);
  return error
    ? `(${kind}) has a wrong ${error.issues[0]?.path[0]?.toString() ?? "value"}`
    : ([kind, data] as BackupRecord);
}
