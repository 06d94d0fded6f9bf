import { accessSync, constants, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { millisecondsInDay } from "date-fns/constants";
import type { Store } from "../../home/home.ts";
import type { Progress } from "../../policy/checks/progress.ts";
import type { Heard } from "../../policy/deliver.ts";
import type { PromptFlags } from "../../policy/guards/guard.ts";
import { hookFile } from "./files.ts";
import { type Change, changeRecord, readRecord } from "./shared-record.ts";

// The agents delete a transcript after about as long, and then its session cannot be resumed.
const KEEP_SESSION_MS = 30 * millisecondsInDay;
const MAX_ID_CHARS = 160;

/** All that is kept about a session. After the colon comes a sub-agent's id, or nothing for the main agent. */
export interface SessionRecord {
  spent: string[];
  charged: number[];
  flags: PromptFlags;
  /** The checksums of the paths of the files that the agent has created. */
  created: string[];
  /** By lesson. */
  checks: Record<string, Progress>;
  /** The agent's id for the turn in which a check last moved on. */
  turn: string | undefined;
  /** Whether a check has sent the agent back in this turn. */
  sentBack: boolean;
  /** The agents and sub-agents whose compaction was announced, and who have heard nothing since. */
  compacted: string[];
  [heard: `heard:${string}`]: Heard;
  [skills: `skills:${string}`]: string[];
}

export function sessionFile(store: Store, agent: string, session: string): string {
  const id = session.replace(/[^\w-]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
  return hookFile(store, "sessions", `${agent}-${id.slice(-MAX_ID_CHARS)}.jsonl`);
}

export function pruneSessions(store: Store, now: Date): void {
  const folder = hookFile(store, "sessions");
  for (const file of readdirSync(folder).map((name) => join(folder, name))) {
    const changedAt = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (now.getTime() - changedAt > KEEP_SESSION_MS) rmSync(file, { force: true });
  }
}

/** The change that marks skills as loaded by one agent or sub-agent. */
export function withSkills(fields: Partial<SessionRecord>, listener: string, names: string[]): Partial<SessionRecord> {
  const set: Partial<SessionRecord> = {};
  if (names.length > 0) set[`skills:${listener}`] = [...new Set([...(fields[`skills:${listener}`] ?? []), ...names])];
  return set;
}

/** The lost change may have ended a permission or started a wait, so until the next prompt it counts as both. */
function afterDamage({ flags }: Partial<SessionRecord>): Partial<SessionRecord> {
  return { flags: { orders: [], plan: flags?.plan ?? "held" } };
}

export function changeSession<Result = never>(
  record: string,
  change: (fields: Partial<SessionRecord>) => Change<SessionRecord, Result>,
): Result | undefined {
  return changeRecord(record, change, afterDamage);
}

/** The record as guards may trust it. If it cannot be written, a later prompt may have failed to end its orders. */
export function readSession(record: string): Partial<SessionRecord> {
  const fields = readRecord(record, afterDamage);
  try {
    if (fields.flags?.orders.length) accessSync(record, constants.W_OK);
    return fields;
  } catch {
    return { ...fields, flags: { orders: [], plan: fields.flags?.plan } };
  }
}

/** A prompt that no guard has read must still end what the one before it allowed. */
export function withdrawOrders(record: string, { keepWaiting = false } = {}): void {
  try {
    changeSession(record, ({ flags }) => ({
      set: flags ? { flags: { orders: [], plan: keepWaiting ? flags.plan : undefined } } : {},
    }));
  } catch {
    // A full disk still lets a file be removed.
    rmSync(record, { force: true });
  }
}
