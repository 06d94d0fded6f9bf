import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Store } from "../../home/home.ts";
import type { Heard } from "../../policy/deliver.ts";
import { NO_FLAGS, type PromptFlags } from "../../policy/guards/guard.ts";
import { hookFile } from "./files.ts";
import { changeRecord } from "./shared-record.ts";

// The agents delete a transcript after about as long, and then its session cannot be resumed.
const KEEP_SESSION_MS = 30 * 24 * 3_600_000;
const MAX_ID_CHARS = 160;

/** All that is kept about a session. After the colon comes a sub-agent's id, or nothing for the main agent. */
export interface SessionRecord {
  spent: string[];
  flags: PromptFlags;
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

/** A prompt that no guard has read must still end what the one before it allowed. */
export function withdrawOrders(record: string): void {
  changeRecord<SessionRecord>(record, ({ flags }) => ({ set: flags ? { flags: NO_FLAGS } : {} }));
}
