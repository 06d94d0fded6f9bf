import { oneLine } from "../../../text/terminal-safe.ts";
import { sentencesOf } from "../language/split.ts";
import { parseClause, unsigned } from "../language/terms.ts";
import { canonical } from "../language/vocabulary.ts";
import type { Occurrence } from "../said.ts";
import { asRule, inBaseForm } from "../wording/as-rule.ts";

const MIN_TERMS = { cause: 3, fault: 2 };
const SENTENCES_TO_A_FIX = 3;

const CAUSE =
  "[Rr]oot [Cc]ause|[Tt]he (?:real |actual |underlying )?(?:issue|problem|bug|cause|culprit|reason) (?:is|was)|[Tt]urns out|根本原因|原因是|原因は";
const FAULT =
  "I (?:forgot|should have|shouldn.t have|should not have|mistakenly|incorrectly|wrongly|accidentally|assumed|failed to|missed|overlooked)|[Mm]y (?:mistake|fault|bad)|我忘了|我忘記|我忘记";
/** For the database too, so it has no lookaround. */
export const DIAGNOSIS_CUE = `${CAUSE}|${FAULT}`;

const ANY_CUE = new RegExp(DIAGNOSIS_CUE);
const NAMES_CAUSE = new RegExp(`(?:${CAUSE})(?: (?:is|was|found|confirmed|here|that))*[\\s:：,.—–-]*`);
const ADMITS_FAULT = new RegExp(FAULT);
const APOLOGY = /^my \w+[\s:,.!—–-]*/i;
// A guess, a heading such as "root cause analysis", or only the place of one bug.
const NAMES_NO_CAUSE = /^(?:analysis|in|on|at|not|n't|of|likely|probably|unclear|clear)\b/i;
const FIX =
  /^(?:(?:the )?(?:fix|solution)(?: is| was)?(?: to|:)|fixed (?:it |this )?by|let me|i'll|i will|i'm|(?:we|i|you) need to) (?:now |just )?/i;
const NO_FIX = /^(?:check|look|read|verify|confirm|see|fix|investigate|find|search)\b/i;
const AMENDS: [RegExp, string][] = [
  [/^I (?:forgot to|failed to|should have) /, ""],
  [/^I (?:shouldn.t have|should not have|mistakenly|incorrectly|wrongly|accidentally) /, "do not "],
  [/^I (?=assumed)/, "do not "],
];

/** A place where the agent names a root cause, or admits a fault. */
export interface Diagnosis {
  message: Occurrence;
  kind: "cause" | "fault";
  statement: string;
  terms: string[];
  /** What to do about it, as an order, if the agent said. */
  remedy?: string;
}

export function diagnosisIn(message: Occurrence): Diagnosis | undefined {
  const prose = message.text.replace(/```[^`]{0,5000}```|\*\*/g, "").replace(/’/g, "'");
  const sentences = sentencesOf(prose);
  for (const [at, written] of sentences.entries()) {
    if (!ANY_CUE.test(written)) continue;
    const [sentence = "", ...next] = sentences.slice(at, at + 1 + SENTENCES_TO_A_FIX).map(oneLine);
    const admission = ADMITS_FAULT.exec(sentence);
    const cue = admission ?? NAMES_CAUSE.exec(sentence);
    if (!cue) continue;
    const kind = admission ? "fault" : "cause";
    const rest = admission ? sentence.slice(cue.index).replace(APOLOGY, "") : sentence.slice(cue.index + cue[0].length);
    // The cue can be a heading, or a sentence of its own.
    const statement = (rest || (next[0] ?? "")).replace(/[\s.:。]+$/, "");
    const terms = [...new Set(parseClause(statement.replace(ADMITS_FAULT, "")).stems.map(unsigned).map(canonical))];
    if (terms.length < MIN_TERMS[kind] || NAMES_NO_CAUSE.test(statement)) continue;
    const remedy = amendsFor(statement) ?? fixAmong(next);
    return { message, kind, statement, terms, remedy };
  }
  return undefined;
}

function amendsFor(admission: string): string | undefined {
  const [opening, lead] = AMENDS.find(([pattern]) => pattern.test(admission)) ?? [];
  const deed = opening && inBaseForm(admission.replace(opening, "").replace(/(?:[;—]|, (?:so|but|which)| - ).*/, ""));
  return deed && asRule(lead + deed);
}

function fixAmong(sentences: string[]): string | undefined {
  const deeds = sentences.filter((one) => FIX.test(one)).flatMap((one) => inBaseForm(one.replace(FIX, "")) ?? []);
  return deeds.map(asRule).find((deed) => !NO_FIX.test(deed) && !/\b(?:it|this|that|them)\b/.test(deed));
}
