import { millisecondsInDay } from "date-fns/constants";
import { sortBy, uniq } from "es-toolkit";
import { readSkillLoads } from "../audit/skills.ts";
import type { History } from "../history/history.ts";
import { groupBy } from "../text/group-by.ts";
import type { Skill } from "./installed.ts";

export const USE_DAYS = 30;
const CHARS_PER_TOKEN = 4;

export interface Use {
  /** How often it was loaded in the last USE_DAYS. */
  uses: number;
  lastUsed: string | null;
  /** `new`: installed or edited in that time. `unknown`: no agent that has it was run in that time. */
  status: "used" | "unused" | "new" | "unknown";
}

/** A transcript gives only a skill's name, so skills of one name share their uses. */
export async function readUse(history: History, now: Date): Promise<(skill: Skill) => Use> {
  const sinceMs = now.getTime() - USE_DAYS * millisecondsInDay;
  const byName = groupBy(await readSkillLoads(history, {}), ({ name }) => name.toLowerCase());
  const active = await history.query<{ agent: string }>("skills/active-agents", {
    since: new Date(sinceMs).toISOString(),
  });
  return ({ aliases, agents, changedMs }) => {
    const times = [...new Set(aliases)].flatMap((alias) => byName.get(alias) ?? []).map(({ at }) => at);
    const uses = times.filter((at) => Date.parse(at) >= sinceMs).length;
    const lastUsed = times.sort().at(-1) ?? null;
    if (uses > 0) return { uses, lastUsed, status: "used" };
    if (!active.some(({ agent }) => agents.includes(agent))) return { uses, lastUsed, status: "unknown" };
    return { uses, lastUsed, status: changedMs >= sinceMs ? "new" : "unused" };
  };
}

/** One row for each skill and its links, the least used first. Without a history there is no `use`. */
export function summarise(skills: Skill[], use?: (skill: Skill) => Use) {
  const linked = groupBy(skills, ({ file, parked }) => `${parked} ${file}`);
  const rows = Array.from(linked.values(), (entries) => rowOf(entries, use));
  return sortBy(rows, ["parked", "uses", "name"]);
}

function rowOf(entries: Skill[], use?: (skill: Skill) => Use) {
  const [first] = entries as [Skill];
  const { name, description, scope, parked, offered } = first;
  const agents = uniq(entries.flatMap((entry) => entry.agents));
  const {
    uses = null,
    lastUsed = null,
    status = "unknown",
  } = use?.({
    ...first,
    agents,
    aliases: entries.flatMap(({ aliases }) => aliases),
    changedMs: Math.max(...entries.map(({ changedMs }) => changedMs)),
  }) ?? {};
  const chars = offered && !parked ? name.length + description.length : 0;
  return {
    ...{ name, description, scope, agents, parked, status: parked ? "parked" : status, uses, lastUsed },
    ...{ chars, tokens: Math.ceil(chars / CHARS_PER_TOKEN) },
    paths: entries.map(({ path, parkedPath }) => (parked ? parkedPath : path)),
    owner: entries.find(({ owner }) => owner)?.owner ?? null,
  };
}
