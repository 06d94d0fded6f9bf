import { maxBy, once } from "es-toolkit";
import type { Audit } from "../../audit/audit.ts";
import { phraseFinder, spokenText } from "../../audit/say-phrase.ts";
import type { Selector } from "../../audit/selector.ts";
import { likeness, Rarity } from "../../model/likeness.ts";
import { maskPrivate } from "../../text/mask-private.ts";
import { GAP, ownWords } from "../../text/own-words.ts";
import { sentences } from "../../text/sentences.ts";
import { oneLine } from "../../text/terminal-safe.ts";

// Below this a sentence shares no more with a finding than a short word.
const LEAST_LIKENESS = 0.25;
const rarity = once(() => new Rarity());

export interface Quotable {
  text: string;
  pasted?: string | null;
}

/** Picks from a prompt the one sentence that a finding rests on, if it has one. */
export type Quoter = (prompt: Quotable) => string | undefined;

/** Undefined for a figure that only counts, such as a week's prompts: nothing that it lists is quoted. */
export function quoterOf(audit: Audit, selector: Selector): Quoter | undefined {
  if (selector.list === "prompts" && selector.phrases) {
    const finders = selector.phrases.map(phraseFinder);
    return (prompt) => ownSentences(prompt).find((sentence) => finders.some((says) => says(spokenText(sentence))));
  }
  const theme = selector.list === "prompts" && audit.themes.find(({ id }) => id === selector.theme);
  if (theme) {
    return ({ text }) => {
      const masked = oneLine(maskPrivate(text));
      return theme.quotes.find((quote) => masked.includes(quote));
    };
  }
  const finding = findingOf(audit, selector);
  if (finding === undefined) return undefined;
  const wanted = rarity().vector(finding);
  return (prompt) => {
    const scored = ownSentences(prompt).map((text) => ({ text, score: likeness(wanted, rarity().vector(text)) }));
    const best = maxBy(scored, ({ score }) => score);
    return best && best.score >= LEAST_LIKENESS ? best.text : undefined;
  };
}

function findingOf({ requests, candidates, effects, rules, actions }: Audit, selector: Selector): string | undefined {
  if (selector.list === "prompts") return requests.find(({ id }) => id === selector.request)?.example;
  if (selector.list === "recurrences" && selector.written) return rules.find(({ id }) => id === selector.rule)?.text;
  if (selector.list === "recurrences")
    return effects.find(({ id }) => id === selector.rule || id.startsWith(selector.rule))?.summary;
  const drafts = [...candidates, ...actions.filter((action) => "summary" in action)];
  return selector.list === "evidence" ? drafts.find(({ id }) => id === selector.name)?.summary : undefined;
}

const ownSentences = ({ text, pasted }: Quotable) =>
  sentences(ownWords(text, { pasted, keepInline: true }).replaceAll(GAP, "\n"));
