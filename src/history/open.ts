import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { explainFileFault } from "../home/file-fault.ts";
import type { Store } from "../home/home.ts";
import { REDACTION_VERSION } from "../text/redaction-version.ts";
import { messageOf, UserError } from "../text/user-error.ts";
import { type Access, type Connected, connect } from "./connect.ts";
import { createHistory } from "./create.ts";
import type { History } from "./history.ts";
import { removeLeftovers } from "./leftovers.ts";
import { readMeta } from "./meta.ts";
import { isMigrated, migrate, schemaVersion } from "./migrate.ts";
import { isRewriteDue, rewriteAndClose } from "./rewrite.ts";
import { isScan } from "./scan-marker.ts";

const RETRY_MS = 100;
const QUIET_WAIT_MS = 300;
const MAX_WAIT_MS = 10 * 60_000;
const DAMAGE =
  /not a valid DuckDB database|Corrupt database|checksum|Could not read (?:enough|all) bytes|Serialization Error|replaying WAL/i;

export interface OpenOptions {
  /** Told once why this has to wait. */
  onWait?: (reason: string) => void;
  /** Told if the file could not be cleaned of removed text. The work itself is done. Defaults to `onWait`. */
  onRewriteFault?: (reason: string) => void;
  /** Throw `ScanRunning` instead of waiting for a scan. */
  yieldToScan?: boolean;
}

export class ScanRunning extends UserError {}
export class DamagedHistory extends UserError {}

// A second instance in one process silently drops the file's lock, so the uses within a process take turns.
let turn: Promise<unknown> = Promise.resolve();

/**
 * Opens the history, works, and closes it: any open handle keeps other processes from writing. Calls must not nest.
 * The history is created, migrated and redacted again as needed.
 */
export function withHistory<Result>(
  store: Store,
  access: Access,
  work: (history: History) => Promise<Result>,
  options: OpenOptions = {},
): Promise<Result> {
  const result = turn.then(async () => {
    const connected = await open(store, access, options);
    try {
      if (access === "write") removeLeftovers(store);
      const done = await work(connected.history);
      if (access === "write" && (await isRewriteDue(connected.history))) {
        await rewriteAndClose(connected, store).catch((error: unknown) => {
          const { onRewriteFault = options.onWait } = options;
          onRewriteFault?.(
            `${store.history} could not be replaced (${messageOf(error)}), so removed text is still in the file.\nThe next scan tries again.`,
          );
        });
      }
      return done;
    } finally {
      connected.close();
    }
  });
  turn = result.catch(() => undefined);
  return result.catch((error: unknown) => {
    throw explained(store, error);
  });
}

async function open(store: Store, access: Access, options: OpenOptions): Promise<Connected> {
  if (!existsSync(store.history)) await createHistory(store);
  const connected = await connectInTurn(store, access, options);
  try {
    const { history } = connected;
    const migrated = await isMigrated(history, store.history);
    const redacted = Number(await readMeta(history, "redaction")) >= REDACTION_VERSION;
    if (migrated && redacted) return connected;
    if (access === "write" && !migrated)
      await migrate(history, store.history, await schemaVersion(history, store.history));
    if (access === "write" && !redacted)
      await (await import("./redact-stored.ts")).redactStored(history, store, options.onWait);
  } catch (error) {
    connected.close();
    throw error;
  }
  if (access === "write") return connected;
  connected.close();
  (await open(store, "write", options)).close();
  return open(store, access, options);
}

async function connectInTurn(store: Store, access: Access, { onWait, yieldToScan }: OpenOptions): Promise<Connected> {
  for (let waitedMs = 0; ; waitedMs += RETRY_MS) {
    try {
      return await connect(store.history, access);
    } catch (error) {
      if (!/Could not set lock|being used by another process|already open in/.test(messageOf(error))) throw error;
      const pid = /PID (\d+)/.exec(messageOf(error))?.[1];
      const scanning = isScan(store, pid);
      const holder = `${scanning ? "a running scan" : "another program"}${pid ? ` (process ${pid})` : ""}`;
      if (scanning && yieldToScan) throw new ScanRunning("another scan is running");
      if (waitedMs >= MAX_WAIT_MS)
        throw new UserError(`${holder} still has the history open.\nEnd it, then try again.`);
      if (waitedMs === QUIET_WAIT_MS) onWait?.(`Waiting for ${holder}, which has the history open.`);
      await sleep(RETRY_MS);
    }
  }
}

function explained(store: Store, error: unknown): unknown {
  if (error instanceof UserError) return error;
  const damage = DAMAGE.exec(messageOf(error))?.[0];
  if (damage) {
    return new DamagedHistory(
      `${store.history} is damaged, and was left as it is (${damage}).\nRestore it from a backup, or move it away and scan again to load the transcripts that still exist.`,
    );
  }
  return explainFileFault(store, error);
}
