// The writing half of the log. Hooks load it, so it must not import zod as the reading half does.
import { appendFileSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { PRIVATE_FILE, PRIVATE_FOLDER, type Store } from "../home/home.ts";

export const DELIVERY_VERSION = 1;
export const OCCASIONS = ["start", "prompt", "call", "failure", "finish"] as const;
export type Occasion = (typeof OCCASIONS)[number];

const MAX_FILE_BYTES = 1024 * 1024;
const MAX_FULL_FILES = 8;
const CURRENT_FILE = "current.jsonl";

/** One lesson put before an agent. It holds no text of the prompt or the call. */
export interface Delivery {
  at: string;
  /** A lesson's id, or the name of a built-in guard. */
  lesson: string;
  on: Occasion;
  /** Whether the call was turned back. */
  denied: boolean;
  agent: string;
  /** The agent's own id for the session. */
  session: string;
  subagent?: string;
  /** Every id that the project goes by, the usual one first. */
  projects: string[];
}

export function deliveryFolder(store: Store): string {
  return join(store.state, "deliveries");
}

/** Each line opens with a line break, so that one cut short cannot take the next with it. */
export function deliveryLines(deliveries: Delivery[]): string {
  return deliveries.map((delivery) => `\n${JSON.stringify({ v: DELIVERY_VERSION, ...delivery })}`).join("");
}

export function logDeliveries(store: Store, deliveries: Delivery[]): void {
  const [first] = deliveries;
  if (!first) return;
  const folder = deliveryFolder(store);
  const current = join(folder, CURRENT_FILE);
  mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
  appendFileSync(current, deliveryLines(deliveries), { mode: PRIVATE_FILE });
  if (statSync(current).size < MAX_FILE_BYTES) return;
  // With a fixed name, the second of two hooks that rotate at once would overwrite the full file.
  renameSync(current, join(folder, `${first.at.replace(/\D/g, "")}-${process.pid}.jsonl`));
  const full = readdirSync(folder).filter((name) => name !== CURRENT_FILE);
  for (const name of full.sort().slice(0, -MAX_FULL_FILES)) rmSync(join(folder, name), { force: true });
}
