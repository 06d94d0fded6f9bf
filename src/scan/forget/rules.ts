import { uniqBy } from "es-toolkit";
import type { History } from "../../history/history.ts";
import { readMeta } from "../../history/meta.ts";
import type { Store } from "../../home/home.ts";
import { type Forgotten, readDecisions } from "../../lessons/journal.ts";
import { shortId } from "../../text/short-id.ts";

/** The journal must keep a thing out of later scans without holding its name, so it holds this instead. */
export const disguise = (name: string) => shortId("forgotten", name);

export interface ForgetRules {
  entries: Forgotten[];
  /** Changes whenever the rules do. Empty if there are none. */
  stamp: string;
  beforeMs: number;
  /** Moments that another store forgot. This one may hold them without their session, as copies in a fork. */
  moments?: string[];
  has(target: Forgotten["target"], value: string | null | undefined): boolean;
}

/** Both the journal and the history list what was forgotten, so damage to one does not bring it back. */
export async function readRules(history: History, store: Store): Promise<ForgetRules> {
  const stored = await history.sql<Forgotten>("FROM raw.forgotten");
  return forgetRules([...stored, ...readDecisions(store).forgotten.flatMap(fromVersion1)]);
}

/** True if a `forget` was cut short, or the history was restored from before one. */
export async function needsPurge(history: History, rules: ForgetRules): Promise<boolean> {
  return ((await readMeta(history, "purged")) ?? "") !== rules.stamp;
}

/** Version 1 wrote a project's name, then its folders and their slugs, all as "project", and then its sessions. */
function fromVersion1(entry: Forgotten, index: number, all: Forgotten[]): Forgotten[] {
  if (entry.target !== "project" || all[index - 1]?.target !== "project") return [entry];
  return [
    { ...entry, target: "folder" },
    { ...entry, target: "slug" },
  ];
}

export function forgetRules(forgotten: Forgotten[]): ForgetRules {
  const keyOf = ({ target, value }: Forgotten) => `${target} ${value}`;
  const entries = uniqBy(forgotten, keyOf);
  const keys = new Set(entries.map(keyOf));
  return {
    entries,
    stamp: keys.size > 0 ? shortId([...keys].sort().join()) : "",
    beforeMs: Math.max(0, ...entries.flatMap(({ target, value }) => (target === "before" ? Date.parse(value) : []))),
    has: (target, value) => Boolean(value && keys.has(keyOf({ target, value: disguise(value) }))),
  };
}
