import { memoize, sumBy, uniq } from "es-toolkit";
import { directivesIn } from "../effect/directives.ts";
import { restatementFinder } from "../effect/restatements.ts";
import type { Filter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import { ruleMatcher } from "../lessons/repeats.ts";
import { shippedMatcher } from "../model/matcher.ts";
import { shippedRestatements } from "../model/restatements.ts";
import { termOfStem } from "../model/terms.ts";
import { signedStems } from "../text/negation.ts";
import { ownWords } from "../text/own-words.ts";
import { sentences } from "../text/sentences.ts";
import type { RuleClaim } from "./notes.ts";
import type { RuleMoment } from "./rule-audit.ts";

const MIN_SHARE_OF_RULE = 0.6;
const MIN_SHARE_OF_SENTENCE = 0.3;
const MIN_ORDER = 0.5;
/** "`docs/` - design notes" only says what something is. */
const GLOSSARY_ENTRY = /^`[^`]+` ?[-—–:] (?!.*\b(?:never|always|must|not|use|run)\b)/i;

export interface PromptRow extends Omit<RuleMoment, "kind" | "model"> {
  session: string;
  model: string | null;
  pasted: string | null;
  pushback: boolean;
}

/**
 * By a rule's id, the prompts that say it again. The search always finds the prompts that are most like a rule, and
 * nobody ever typed most of a file's rules. One hit makes a rule broken, so each must also hold the rule's own words.
 */
export async function findRestatements(
  history: History,
  rules: RuleClaim[],
  filter: Filter,
): Promise<Map<string, PromptRow[]>> {
  const find = await restatementFinder(history, filter);
  const found = rules.map((rule) => ({
    rule,
    ids: GLOSSARY_ENTRY.test(rule.text) ? [] : find({ text: rule.text }).sure,
  }));
  const rows = await history.query<PromptRow>("rules/prompts", { ids: uniq(found.flatMap(({ ids }) => ids)) });
  const prompts = new Map(rows.map((row) => [row.id, row]));
  const read = memoize((prompt: PromptRow) =>
    sentences(ownWords(prompt.text, { pasted: prompt.pasted, keepInline: true })),
  );
  return new Map(
    found.map(({ rule, ids }) => {
      const wordings = ids.length > 0 ? wordingsOf(rule) : [];
      const saysIt = (prompt: PromptRow) =>
        read(prompt).some((sentence) => wordings.some((wording) => says(sentence, wording, prompt.pushback)));
      return [rule.id, ids.flatMap((id) => prompts.get(id) ?? []).filter(saysIt)];
    }),
  );
}

/** Either half of "use `a` instead of `b`" says the same. */
function wordingsOf({ text, derived: { reading } }: RuleClaim): string[] {
  const sure = reading.bans.filter(({ conditional, name }) => !conditional && name.kind === "command");
  const halves = [
    ...sure.map(({ name }) => `Never use ${name.text}`),
    ...reading.wanted.map((name) => `Use ${name.text}`),
  ];
  return [...directivesIn(text), ...(sure.length > 0 ? halves : [])];
}

const termsOf = memoize((text: string) => new Map(signedStems(text).map(({ stem, sign }) => [termOfStem(stem), sign])));

function says(sentence: string, wording: string, isPushback: boolean): boolean {
  const [said, rule] = [termsOf(sentence), termsOf(wording)];
  const weigh = (terms: Iterable<string>) => sumBy([...terms], (term) => shippedMatcher().weightOf(term));
  const shared = [...rule.keys()].filter((term) => said.has(term));
  const weight = weigh(shared);
  if (
    shared.length < 2 ||
    weight < MIN_SHARE_OF_RULE * weigh(rule.keys()) ||
    weight < MIN_SHARE_OF_SENTENCE * weigh(said.keys())
  )
    return false;
  // "Why did you push to main?" recalls a ban without a "not". "Push to main" does not.
  const isOrder = shippedRestatements().moodOf(sentence).order >= MIN_ORDER;
  const agrees = shared.every((term) => rule.get(term) === 0 || rule.get(term) === said.get(term));
  if (isOrder) return agrees && !ruleMatcher().replaces(sentence, wording);
  return isPushback;
}
