import { clamp } from "es-toolkit";
import { featureIndex } from "../../src/model/features.ts";
import { type StoredLinear, storeLinear } from "../../src/model/linear.ts";
import { termOf } from "../../src/model/terms.ts";
import { words } from "../../src/text/tokens.ts";
import { type PromptHistory, writtenRules } from "./labelled-lessons.ts";
import { MIN_OWNERS } from "./logistic.ts";

const WEIGHTS = { least: 0.05, unseen: 5 };
const MAX_TEXT_CHARS = 250;
/** Before any lesson is seen, a term is taken to have come back this often in so many lessons. */
const PRIOR = { share: 0.3, lessons: 1.5 };

/** A wording, and how common each term is in texts of its kind: one person's prompts, or rules in one language. */
interface Text {
  terms: Set<string>;
  usual: Map<string, number>;
}

const termsOf = (text: string) => new Set(words(text.slice(0, MAX_TEXT_CHARS)).map(termOf));

function sharesOf(texts: string[]): Map<string, number> {
  const shares = new Map<string, number>();
  for (const text of texts)
    for (const term of termsOf(text)) shares.set(term, (shares.get(term) ?? 0) + 1 / texts.length);
  return shares;
}

/** See `TermWeight`. */
export function learnTermWeights(histories: PromptHistory[]): StoredLinear {
  const ruleOf = ({ label }: PromptHistory["prompts"][number]) => label?.rule ?? [];
  const inRules = sharesOf(
    histories.flatMap(({ prompts, lessons }) => [...prompts.flatMap(ruleOf), ...lessons.map(({ rule }) => rule)]),
  );
  const groups: Text[][] = [];
  const owners = new Map<string, Set<string>>();
  for (const { owner, prompts, lessons } of histories) {
    const typed = sharesOf(prompts.map(({ own }) => own));
    for (const term of typed.keys()) owners.set(term, (owners.get(term) ?? new Set()).add(owner));
    for (const { rule, members } of lessons) {
      const stating = members.flatMap((place) => prompts[place] ?? []);
      groups.push([
        ...[...new Set([rule, ...stating.flatMap(ruleOf)])].map((text) => ({ terms: termsOf(text), usual: inRules })),
        // A copy shares all its filler, and so would teach that filler matters.
        ...[...new Set(stating.map(({ own }) => own))].map((text) => ({ terms: termsOf(text), usual: typed })),
      ]);
    }
  }
  const inPrompts = sharesOf(histories.flatMap(({ prompts }) => prompts.map(({ own }) => own)));
  const usual = new Map([...inPrompts].filter(([term]) => (owners.get(term)?.size ?? 0) >= MIN_OWNERS));
  for (const language of writtenRules()) {
    const shares = sharesOf(language.flat());
    for (const wordings of language) groups.push(wordings.map((text) => ({ terms: termsOf(text), usual: shares })));
    // A term of one written rule says nothing of how common it is. One that is spread over many does.
    for (const [term, share] of shares) {
      const spread = language.filter((wordings) => wordings.some((text) => termsOf(text).has(term))).length;
      if (spread >= 2) usual.set(term, Math.max(usual.get(term) ?? 0, spread >= 3 ? 1.5 * share : share));
    }
  }

  const counts = new Map(
    Array.from(usual, ([term, share]) => [term, { met: PRIOR.share * PRIOR.lessons, expected: share * PRIOR.lessons }]),
  );
  for (const group of groups) {
    // Each lesson counts alike, however often it was said.
    const each = 2 / (group.length * (group.length - 1));
    for (const one of group) {
      for (const term of one.terms) {
        const count = counts.get(term);
        if (!count) continue;
        for (const other of group.filter((text) => text !== one)) {
          count.met += other.terms.has(term) ? each : 0;
          count.expected += each * (other.usual.get(term) ?? 0);
        }
      }
    }
  }
  const offsets = Array.from(counts, ([term, { met, expected }]) => {
    const weight = clamp(Math.log(met / expected), WEIGHTS.least, WEIGHTS.unseen);
    return [featureIndex(term), weight - WEIGHTS.unseen] as const;
  });
  return storeLinear(WEIGHTS.unseen, new Map(offsets.filter(([, offset]) => offset < 0)));
}
