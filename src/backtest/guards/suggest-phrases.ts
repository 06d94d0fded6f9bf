import { countFamilies } from "../../history/families/count-families.ts";
import { isCommon } from "../../policy/common-words.ts";
import { spacedWords } from "../../policy/guards/skill-router.ts";
import { groupBy } from "../../text/group-by.ts";
import { stem } from "../../text/tokens.ts";

export interface SkillPrompt {
  family: string;
  text: string;
  /** The skills that the agent loaded in reply. */
  skills: string[];
}

export interface PhraseSuggestion {
  skill: string;
  phrase: string;
  /** The prompts with the phrase, and those of them after which the skill was loaded. */
  said: number;
  loaded: number;
  families: number;
}

const MAX_PHRASE_WORDS = 3;
const MIN_FAMILIES = 2;
const MIN_LOADS = 3;
const MIN_LOADED_SHARE = 0.5;
const MAX_PHRASES_PER_SKILL = 3;
const LOOSE_END = /^(?:an?|the|to|in|on|of|and|my) | (?:an?|the|to|in|on|of|and|my)$|\d/;

/** The person's own phrases that mostly led the agent to a skill. */
export function suggestPhrases(prompts: SkillPrompt[]): PhraseSuggestion[] {
  const read = prompts.map((prompt) => ({ ...prompt, phrases: phrasesOf(prompt.text) }));
  const said = new Map<string, number>();
  for (const { phrases } of read) for (const phrase of phrases) said.set(phrase, (said.get(phrase) ?? 0) + 1);
  const loads = read.flatMap((prompt) => prompt.skills.map((skill) => ({ skill, prompt })));
  return [...groupBy(loads, ({ skill }) => skill)]
    .flatMap(([skill, own]) => {
      const uses = own.flatMap(({ prompt }) => [...prompt.phrases].map((phrase) => ({ phrase, prompt })));
      const ranked = [...groupBy(uses, ({ phrase }) => phrase)]
        .map(([phrase, group]) => ({ phrase, led: group.map(({ prompt }) => prompt), said: said.get(phrase) ?? 0 }))
        .filter(({ led, said }) => led.length >= Math.max(MIN_LOADS, said * MIN_LOADED_SHARE))
        .sort((a, b) => b.led.length ** 2 / b.said - a.led.length ** 2 / a.said || b.phrase.length - a.phrase.length);
      const covered = new Set<SkillPrompt>();
      const chosen: PhraseSuggestion[] = [];
      for (const { phrase, led, said } of ranked) {
        // A phrase must earn its place with prompts that no better one explains.
        if (countFamilies(led.filter((prompt) => !covered.has(prompt))) < MIN_FAMILIES) continue;
        for (const prompt of led) covered.add(prompt);
        chosen.push({ skill, phrase: joined(phrase), said, loaded: led.length, families: countFamilies(led) });
      }
      return chosen.slice(0, MAX_PHRASES_PER_SKILL);
    })
    .sort((a, b) => b.families - a.families);
}

function phrasesOf(text: string): Set<string> {
  const words = spacedWords(text.replace(/\S+/g, (word) => (word.includes("/") ? "0" : word)))
    .trim()
    .split(" ");
  const telling = words.map((word) => !isCommon(stem(word)) && !/^[a-z]?$/.test(word));
  const phrases = new Set<string>();
  for (let start = 0; start < words.length; start++) {
    for (let end = start; end < Math.min(start + MAX_PHRASE_WORDS, words.length); end++) {
      const phrase = words.slice(start, end + 1).join(" ");
      if (phrase.length > 1 && (telling[start] || telling[end]) && !LOOSE_END.test(phrase)) phrases.add(phrase);
    }
  }
  return phrases;
}

function joined(phrase: string): string {
  return phrase.replace(/(?<=[\u3040-\u9fff]) (?=[\u3040-\u9fff])/g, "");
}
