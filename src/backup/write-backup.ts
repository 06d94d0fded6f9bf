import { createWriteStream, existsSync, renameSync, rmSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import type { History } from "../history/history.ts";
import type { OpenOptions } from "../history/open.ts";
import { type Host, PRIVATE_FILE, type Store } from "../home/home.ts";
import { readText } from "../home/read-text.ts";
import { readDeliveries } from "../lessons/deliveries.ts";
import { readJournal } from "../lessons/journal.ts";
import { foldJournal } from "../lessons/journal-fold.ts";
import { readExchanges } from "../mining/deep/exchanges.ts";
import { readRuleDates } from "../rules/dates.ts";
import { readHistory } from "../scan/derive/current.ts";
import { REDACTION_VERSION } from "../text/redaction-version.ts";
import { UserError } from "../text/user-error.ts";
import { BACKUP_FORMAT, BACKUP_VERSION, type Header, type RecordKind, TABLE_ROWS, type TableName } from "./format.ts";

export interface BackupReport {
  file: string;
  sessions: number;
  prompts: number;
  lessons: number;
  decisions: number;
  /** The journal's lines that could not be read, and are left out. */
  brokenLines: number[];
}

/** Replaces `file` whole or not at all. It holds the history meanwhile, so no scan or `forget` can come in between. */
export function writeBackup(host: Host, store: Store, file: string, options: OpenOptions = {}): Promise<BackupReport> {
  async function write(history?: History): Promise<BackupReport> {
    const { entries, brokenLines } = readJournal(store, { asWritten: true });
    const config = readText(store.config);
    const files: [RecordKind, unknown[]][] = [
      ["decision", entries],
      ["deep", readExchanges(store)],
      ["delivery", readDeliveries(store, { asWritten: true })],
      ["rule_dates", [readRuleDates(store)]],
      ["config", config === undefined ? [] : [config]],
    ];
    const at = host.now().toISOString();
    const header: Header = { format: BACKUP_FORMAT, version: BACKUP_VERSION, at, redaction: REDACTION_VERSION };
    const draft = `${file}.${process.pid}.part`;
    const output = createWriteStream(draft, { flags: "wx", mode: PRIVATE_FILE, flush: true });
    try {
      await pipeline(linesOf(header, files, history), createGzip(), output);
      renameSync(draft, file);
    } finally {
      rmSync(draft, { force: true });
    }
    const [totals] = (await history?.query<{ sessions: number; prompts: number }>("upkeep/totals")) ?? [];
    const { sessions = 0, prompts = 0 } = totals ?? {};
    const lessons = foldJournal(entries).lessons.length;
    return { file, sessions, prompts, lessons, decisions: entries.length, brokenLines };
  }

  if (existsSync(store.history)) return readHistory(store, write, options);
  if (existsSync(store.journal) || existsSync(store.config)) return write();
  throw new UserError(`there is nothing to back up in ${store.folder}.\nRun \`toldyou scan\` first.`);
}

async function* linesOf(header: Header, files: [RecordKind, unknown[]][], history: History | undefined) {
  let count = 0;
  const lines = (kind: RecordKind, values: string[]) => {
    count += values.length;
    return values.map((json) => `["${kind}",${json}]\n`).join("");
  };
  yield `${JSON.stringify(header)}\n`;
  for (const [kind, values] of files) {
    yield lines(
      kind,
      values.map((value) => JSON.stringify(value)),
    );
  }
  for (const table of Object.keys(TABLE_ROWS) as TableName[]) {
    if (history) for await (const rows of rowsOf(history, table)) yield lines(table, rows);
  }
  yield `["end",${count}]\n`;
}

/** The table's rows as JSON, a few thousand at a time. The patch drops nulls. */
async function* rowsOf(history: History, table: TableName): AsyncGenerator<string[]> {
  const fields = Object.keys(TABLE_ROWS[table].shape).map(
    (name) => `'${name}': ${name === "time" ? "epoch_ms(time)" : `"${name}"`}`,
  );
  // A source without moments only says that a file of this machine need not be read again.
  const wanted = table === "sources" ? "id IN (SELECT source FROM raw.session_facts)" : "true";
  const result = await history.connection.stream(
    `SELECT json_merge_patch('{}', to_json({${fields}}))::VARCHAR FROM raw.${table} WHERE ${wanted}`,
  );
  for (let chunk = await result.fetchChunk(); chunk?.rowCount; chunk = await result.fetchChunk()) {
    yield chunk.getColumnValues(0) as string[];
  }
}
