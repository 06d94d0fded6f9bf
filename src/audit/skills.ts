import { millisecondsInDay } from "date-fns/constants";
import type { Filter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import { groupBy } from "../text/group-by.ts";
import type { Skills } from "./audit.ts";
import type { Mentions, WantedSet } from "./phrases.ts";
import { phraseFinder } from "./say-phrase.ts";
import { promptsIn } from "./selector.ts";

export const UNUSED_AFTER_DAYS = 30;

interface SkillLoad {
  id: string;
  name: string;
  at: string;
  /** The person asked for it by name. */
  asked: boolean;
}

export async function readSkillLoads(history: History, filter: Filter): Promise<SkillLoad[]> {
  type Row = Omit<SkillLoad, "asked"> & { commanded: boolean; prompt: string | null };
  const rows = await history.query<Row>("audit/skill-loads", { filter });
  return rows.map(({ commanded, prompt, ...load }) => ({
    ...load,
    asked: commanded || asksFor(load.name, prompt ?? ""),
  }));
}

/** "Commit this" does not name a skill called commit, but "/commit", "$commit" and "the commit skill" do. */
function asksFor(skill: string, prompt: string): boolean {
  const spaced = skill.replace(/[-_]/g, " ");
  const marked = [`/${skill}`, `$${skill}`, `:${skill}`, `${spaced} skill`, `skill ${spaced}`];
  const plain = prompt.toLowerCase().replace(/[`"*]/g, "");
  const names = spaced === skill ? marked : [skill, ...marked];
  return names.some((name) => plain.includes(name.toLowerCase()) && phraseFinder(name)(plain));
}

/** The prompts that the agent answered without having loaded the skill in that session. */
export async function withoutSkill(history: History, skill: string, prompts: { id: string }[]): Promise<Set<string>> {
  const rows = await history.query<{ id: string }>("audit/without-skill", { skill, ids: prompts.map(({ id }) => id) });
  return new Set(rows.map(({ id }) => id));
}

export async function countSkillLoads(history: History, filter: Filter): Promise<Skills["loaded"]> {
  const bySkill = groupBy(await readSkillLoads(history, filter), ({ name }) => name);
  return Array.from(bySkill, ([name, loads]): Skills["loaded"][number] => ({
    name,
    loads: { count: loads.length, open: { list: "skills", ...filter, name } },
    asked: { count: loads.filter(({ asked }) => asked).length, open: { list: "asked-skills", ...filter, name } },
    last: loads.at(-1)?.at ?? "",
  })).sort((one, other) => other.loads.count - one.loads.count);
}

export async function countMissedSkills(history: History, sets: WantedSet[], mentions: Mentions, filter: Filter) {
  const missed: Skills["missed"] = [];
  for (const { name, phrases, skill } of sets) {
    if (!skill) continue;
    const said = mentions(phrases);
    const open = promptsIn(filter, { phrases });
    missed.push({
      skill,
      phraseSet: name,
      prompts: { count: said.length, open },
      withoutSkill: { count: (await withoutSkill(history, skill, said)).size, open: { ...open, withoutSkill: skill } },
    });
  }
  return missed;
}

/** The days are counted back from the last prompt, so that a holiday does not make every skill look unused. */
export function readUnusedSkills(history: History, filter: Filter, lastPrompt: string): Promise<Skills["unused"]> {
  const cutoff = new Date(Date.parse(lastPrompt) - UNUSED_AFTER_DAYS * millisecondsInDay).toISOString();
  return history.query("audit/unused-skills", { filter: { ...filter, since: undefined }, cutoff });
}
