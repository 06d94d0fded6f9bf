import { difference, memoize, uniq } from "es-toolkit";
import type { Filter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import { RestatementSearch, type RuleSource } from "../model/restatements.ts";
import { ownWords } from "../text/own-words.ts";
import { directivesIn } from "./directives.ts";

export interface RuleToFind {
  /** Only its sentences that give a rule are looked for: the explanations around them would match other prompts. */
  text: string;
  /** What to look for if no sentence reads as a rule. */
  fallback?: string;
  /** The ids of the moments that it was accepted on. */
  evidence?: string[];
  /** A lesson, unless it says otherwise. */
  source?: RuleSource;
}

/** Prompt ids. Only the sure ones may be counted: a wrong recurrence makes a working rule look ignored. */
export type Restatements = Record<"sure" | "doubtful", string[]>;

export type FindRestatements = (rule: RuleToFind) => Restatements;

type PromptRow = { id: string; text: string; pasted: string | null; selected: boolean; pushback: boolean };

/** Reads every prompt once, for any number of rules. */
export async function restatementFinder(history: History, filter: Filter): Promise<FindRestatements> {
  const prompts = await history.query<PromptRow>("effect/prompts", { filter });
  const search = new RestatementSearch(prompts.map(({ text, pasted }) => ownWords(text, { pasted, keepInline: true })));
  const placeOf = new Map(prompts.map(({ id }, place) => [id, place]));
  const isPushback = (place: number) => prompts[place]?.pushback === true;
  // CLAUDE.md and AGENTS.md often hold the same lines.
  const findLine = memoize((wording: string) => search.find(wording, { source: "file", isPushback }));

  return ({ text, fallback, evidence = [], source }) => {
    const known = evidence.flatMap((id) => placeOf.get(id) ?? []);
    const directives = uniq(directivesIn(text));
    const wordings = directives.length === 0 && fallback ? [fallback] : directives;
    const found = wordings.map((wording) =>
      source === "file" ? findLine(wording) : search.find(wording, { evidence: known }),
    );
    const idsOf = (kind: keyof Restatements) =>
      uniq(found.flatMap((one) => one[kind])).flatMap((place) => (prompts[place]?.selected ? prompts[place].id : []));
    const sure = idsOf("sure");
    return { sure, doubtful: difference(idsOf("doubtful"), sure) };
  };
}
