import { groupBy } from "../../text/group-by.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { isRoutine } from "./clauses.ts";
import type { KeptTyping } from "./kept-typing.ts";
import { CHINESE_OR_JAPANESE } from "./language/gloss.ts";
import { termSet } from "./language/vocabulary.ts";
import { isRequest } from "./requests.ts";
import { promptsOf, type SaidClause, spansFamilies } from "./said.ts";

const MAX_EXAMPLE_CHARS = 160;
const ASSENT = termSet(`continue proceed resume retry keep carry next start begin approve agree sound look fine correct
right lgtm option first ready left off pick move forward work`);
const NAMES_NOTHING = termSet("add fix change implement take check address apply update");

/** The requests that recur across families in the same terms, whatever their order. */
export function repeatedRequests(clauses: SaidClause[]): SaidClause[][] {
  const requests = clauses.filter((clause) => isRequest(clause) && saysSomething(clause));
  return [...groupBy(requests, ({ terms }) => terms.toSorted().join(" ")).values()].filter(spansFamilies);
}

/** "Continue" and "yes, fix that" only agree to what the agent has proposed. */
function saysSomething({ mood, terms, text }: SaidClause): boolean {
  // A few words without a known verb are a name or an answer, but in Chinese or Japanese most verbs are unknown.
  if (mood === "fragment" && (terms.length < 2 || !CHINESE_OR_JAPANESE.test(text))) return false;
  return !terms.every((term) => ASSENT.has(term) || NAMES_NOTHING.has(term));
}

export interface Reminder {
  example: string;
  prompts: { id: string }[];
}

/** `reminders` come from the drafted instructions, and `repeated` holds the requests that are in none of them. */
export function listKeptTyping(reminders: Reminder[], repeated: SaidClause[][]): KeptTyping[] {
  const requests = repeated.map((clauses) => {
    const wordings = [...groupBy(clauses, ({ plain }) => plain).values()];
    const [commonest] = wordings.reduce((best, one) => (one.length > best.length ? one : best));
    return { example: commonest?.text ?? "", routine: clauses.every(isRoutine), prompts: promptsOf(clauses) };
  });
  return [...reminders.map((reminder) => ({ ...reminder, routine: false })), ...requests]
    .map(({ example, routine, prompts }) => {
      return {
        example: shortened(withoutHalfBrackets(oneLine(example))),
        routine,
        prompts: prompts.map(({ id }) => id),
      };
    })
    .sort((a, b) => b.prompts.length - a.prompts.length);
}

const shortened = (text: string) => (text.length > MAX_EXAMPLE_CHARS ? `${text.slice(0, MAX_EXAMPLE_CHARS)}…` : text);

/** A clause can begin or end inside an aside. */
const withoutHalfBrackets = (text: string) => text.replace(/^[^(（)）]*[)）]\s*|\s*[(（][^(（)）]*$/g, "") || text;
