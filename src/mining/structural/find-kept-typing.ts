import { groupBy } from "../../text/group-by.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { isRoutine } from "./clauses.ts";
import type { KeptTyping } from "./kept-typing.ts";
import { termSet } from "./language/vocabulary.ts";
import { promptsOf, type SaidClause, spansFamilies } from "./said.ts";

const MAX_EXAMPLE_CHARS = 160;
const ASSENT = termSet(
  "continue proceed resume retry keep carry next start begin approve agree sound look fine correct right lgtm option first ready left off move forward work y n",
);

/** `instructions` are the clauses behind each drafted instruction; `others` are the rest that ask for something. */
export function findKeptTyping(instructions: SaidClause[][], others: SaidClause[]): KeptTyping[] {
  const requests = others.filter(({ mood, terms }) => mood !== "fragment" && !terms.every((term) => ASSENT.has(term)));
  const repeated = [...groupBy(requests, ({ terms }) => terms.toSorted().join(" ")).values()].filter(spansFamilies);
  return [
    ...instructions.map((clauses) => entryOf(clauses, false)),
    ...repeated.map((clauses) => entryOf(clauses, clauses.every(isRoutine))),
  ].sort((a, b) => b.prompts.length - a.prompts.length);
}

function entryOf(clauses: SaidClause[], routine: boolean): KeptTyping {
  const wordings = [...groupBy(clauses, ({ plain }) => plain).values()];
  const [commonest] = wordings.reduce((best, one) => (one.length > best.length ? one : best));
  const example = oneLine(commonest?.text ?? "").slice(0, MAX_EXAMPLE_CHARS);
  return { example, routine, prompts: promptsOf(clauses).map(({ id }) => id) };
}
