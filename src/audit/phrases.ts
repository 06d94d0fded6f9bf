import type { Filter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import type { AuditSettings } from "../home/settings/audit.ts";
import type { PhraseCount, PhraseSet } from "./audit.ts";
import { anyWordOf, phraseFinder, spokenText } from "./say-phrase.ts";
import { promptsIn } from "./selector.ts";

export const TOLD_YOU = { name: "I told you", phrases: ["again", "I said", "I told you"] };

export interface WantedSet {
  name: string;
  phrases: string[];
  skill?: string;
}

interface Mention {
  id: string;
  pushback: boolean;
}

/** The prompts that say any of these phrases. */
export type Mentions = (phrases: string[]) => Mention[];

/** The command line's phrases come first. A configured set replaces the built-in one of the same name. */
export function wantedSets({ phraseSets }: AuditSettings, phrases: string[] = [], skill?: string): WantedSet[] {
  const configured = Object.entries({ [TOLD_YOU.name]: TOLD_YOU.phrases, ...phraseSets }).map(([name, set]) =>
    Array.isArray(set) ? { name, phrases: set } : { name, ...set },
  );
  const given = phrases.length > 0 ? [{ name: "--phrase", phrases, skill }] : [];
  return [...given, ...configured].map((set) => ({ ...set, phrases: [...new Set(set.phrases)] }));
}

export async function readMentions(history: History, sets: WantedSet[]): Promise<Mentions> {
  const phrases = [...new Set(sets.flatMap((set) => set.phrases))];
  const finders = phrases.map(phraseFinder);
  const rows = await history.query<Mention & { text: string; pasted: string | null }>("audit/mentions", {
    anyWord: anyWordOf(phrases),
  });
  const mentions = rows.map(({ id, pushback, text, pasted }) => {
    const spoken = spokenText(text, pasted);
    return { id, pushback, says: phrases.filter((_, index) => finders[index]?.(spoken)) };
  });
  return (wanted) => mentions.filter(({ says }) => says.some((phrase) => wanted.includes(phrase)));
}

export function countPhrases(sets: WantedSet[], mentions: Mentions, filter: Filter): PhraseSet[] {
  function count(name: string, phrases: string[]): PhraseCount {
    const found = mentions(phrases);
    const open = promptsIn(filter, { phrases });
    return {
      name,
      prompts: { count: found.length, open },
      pushback: { count: found.filter(({ pushback }) => pushback).length, open: { ...open, pushback: true } },
    };
  }
  return sets.map(({ name, phrases }) => ({
    ...count(name, phrases),
    phrases: phrases.map((phrase) => count(phrase, [phrase])),
  }));
}
