import { countFamilies } from "../../history/families/count-families.ts";
import { saidProblem } from "../../lessons/reword.ts";
import { isTooShort } from "../../lessons/wording-faults.ts";
import { termIndex } from "../../model/terms.ts";
import { LEAST_PREFERENCE } from "../../signals/instructions/sentence-signals.ts";
import { signedStems } from "../../text/negation.ts";
import { plural } from "../../text/plural.ts";
import { clauses } from "../../text/sentences.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { stem, words } from "../../text/tokens.ts";
import type { Draft } from "../draft.ts";
import type { Instruction } from "./find-instructions.ts";
import type { StandingOrder } from "./standing-orders.ts";
import { promptsOf, type TypedSentence, wholeOf } from "./typed-sentences.ts";
import { isQuotable } from "./word-rule.ts";

const MAX_QUOTES = 2;
const MAX_QUOTE_CHARS = 140;
const SIGNATURE_WORDS = 3;

/** A draft that has its words and its evidence, but no trigger yet. */
export interface WordedDraft extends Omit<Draft, "rule"> {
  rule: Pick<Draft["rule"], "summary" | "problem" | "solution">;
}

export function draftsOf(instructions: Instruction[], orders: StandingOrder[]): WordedDraft[] {
  const signatures = new Set<string>();
  function draftOf(kind: Draft["kind"], found: StandingOrder, keyWords: string) {
    const signature = keyWords && !signatures.has(kind + keyWords) ? keyWords : found.wording.text;
    signatures.add(kind + signature);
    return {
      kind,
      rule: ruleFor(found),
      signature,
      score: found.score,
      evidence: promptsOf(found.sentences).map(({ id }) => id),
      soleEvidence: found.sentences.filter(asksNothingElse).map(({ prompt }) => prompt.id),
    };
  }
  return [
    ...instructions.map((instruction) => {
      // A group's wording and core shift as it grows. The key words that its first two families share do not.
      const [first, ...later] = instruction.sentences;
      const second = later.find(({ prompt }) => prompt.family !== first?.prompt.family);
      return {
        ...draftOf("instruction", instruction, first && second ? keyWordsOf(first, second) : ""),
        exceptions: promptsOf(instruction.against).map(({ id }) => id),
        why: reasonsFor(instruction),
      };
    }),
    ...orders.map((order) => ({
      ...draftOf("stated", order, keyWordsOf(order.wording.sentence)),
      why: ["you said that it holds from now on"],
    })),
  ];
}

const asksNothingElse = ({ prompt, signal }: TypedSentence) =>
  prompt.sentences.every((other) => other === signal || other.preference < LEAST_PREFERENCE) &&
  clauses(signal.clauseOf ?? signal.text).length === 1;

export function asSummary(typed: string): string {
  return oneLine(typed).replace(/^\p{Ll}(?=[\p{Ll}']*(?: |$))/u, (first) => first.toUpperCase());
}

export function asSolution(summary: string): string {
  const sentence = /[\p{Script=Latin}\p{Script=Cyrillic}\d`")]$/u.test(summary) ? `${summary}.` : summary;
  return isTooShort(sentence) ? `Standing instruction: ${sentence}` : sentence;
}

function ruleFor({ wording, sentences }: StandingOrder): WordedDraft["rule"] {
  const summary = asSummary(wording.text);
  const quotes = new Map<string, string>();
  for (const sentence of [wording.sentence, ...sentences]) {
    if (quotes.size === MAX_QUOTES) break;
    const line = oneLine(wholeOf(sentence));
    if (line.length <= MAX_QUOTE_CHARS && isQuotable(line)) quotes.set(words(line).join(), `“${line}”`);
  }
  const quoted = [...quotes.values()].join(" and ") || `“${summary}”`;
  return {
    summary,
    problem: saidProblem(quoted, countFamilies(promptsOf(sentences))),
    solution: asSolution(summary),
  };
}

/** The weightiest stems of a sentence that another holds too. One that it refuses has a "-", so opposites differ. */
function keyWordsOf(sentence: TypedSentence, other = sentence): string {
  const { text, terms, weights } = sentence.signal;
  const signs = new Map(signedStems(text).map((signed) => [signed.stem, signed.sign]));
  const weightOf = (word: string) => weights[terms.indexOf(termIndex(word))] ?? 0;
  const shared = [...new Set(words(text))].filter(
    (word) => signs.has(stem(word)) && other.signal.terms.includes(termIndex(word)),
  );
  const heaviest = shared.sort((a, b) => weightOf(b) - weightOf(a)).slice(0, SIGNATURE_WORDS);
  return heaviest
    .filter((word) => weightOf(word) * 2 >= weightOf(heaviest[0] ?? ""))
    .map(stem)
    .sort()
    .map((word) => (signs.get(word) === -1 ? `-${word}` : word))
    .join(" ");
}

function reasonsFor({ sentences, against }: Instruction): string[] {
  const prompts = promptsOf(sentences);
  const corrections = prompts.filter(({ verdict }) => verdict === "correction").length;
  const asRule = sentences.filter(({ signal }) => signal.rule > 0).length;
  return [
    `said ${plural(prompts.length, "time")} in ${plural(countFamilies(prompts), "conversation")}`,
    corrections > 0 && `${corrections} of them to correct the agent`,
    asRule > 0 && `${Math.min(asRule, prompts.length)} of them put as a general rule`,
    against.length > 0 && `but you asked for the opposite ${plural(promptsOf(against).length, "time")}`,
  ].filter((reason) => reason !== false);
}
