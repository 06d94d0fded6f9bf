import { maxBy, uniq } from "es-toolkit";
import { countFamilies } from "../../history/families/count-families.ts";
import type { History } from "../../history/history.ts";
import { ruleOf } from "../../lessons/lesson.ts";
import { rarityOf, termIndex } from "../../model/terms.ts";
import { shippedModels } from "../../signals/instructions/models.ts";
import { sentenceSignals } from "../../signals/instructions/sentence-signals.ts";
import { fitWords } from "../../text/fit.ts";
import { groupBy } from "../../text/group-by.ts";
import { ownWords } from "../../text/own-words.ts";
import { plural } from "../../text/plural.ts";
import { REDACTED } from "../../text/redact.ts";
import { clauses, sentences } from "../../text/sentences.ts";
import { shortId } from "../../text/short-id.ts";
import { words } from "../../text/tokens.ts";
import { ARGUMENT } from "../candidate.ts";
import type { Draft, Finding } from "../draft.ts";
import { keeping } from "../findings.ts";
import { argumentIn, spaced, type Template, templateOf } from "./template.ts";

const LEAST = { times: 5, families: 3, words: 6, bytes: 32, ownShare: 0.7 };
const MAX_PAIRS_TRIED = 16;
/** As log odds. A request with a part that varies must read more plainly as a rule to count as one. */
const LEAST_RULE = { without: 0, withArgument: 1.5 };
const MAX_SHARE_OF_RULES = 0.7;
/** As log odds. A long way of saying "go on" scores about -1, and a task about -6. */
const LEAST_REMARK = -2.5;
const ALWAYS_THE_SAME = 0.8;
const MAX_COMMANDS = 5;
const MAX_SUMMARY_COLUMNS = 100;
const NAME = { words: 3, fromFirst: 10, leastRarity: 4.6 };

interface Request {
  id: string;
  family: string;
  text: string;
}

interface Repeated {
  template: Template;
  /** Oldest first. */
  requests: { id: string; family: string; argument?: string }[];
}

/** Drafts a command for each task that is typed again and again, with at most one part that varies. */
export async function mineCommands(history: History): Promise<Finding> {
  const found = await repeatedRequests(history);
  const taken = new Set<string>();
  const drafts: Draft[] = [];
  for (const { template, requests } of found.sort((a, b) => charsSaved(b) - charsSaved(a))) {
    const free = requests.filter(({ id }) => !taken.has(id));
    if (free.length < requests.length / 2 || !isOften(free)) continue;
    for (const { id } of free) taken.add(id);
    if (isTask(template) && drafts.push(draftOf({ template, requests: free })) === MAX_COMMANDS) break;
  }
  return { drafts, dropped: [] };
}

/** The templates of a set of alike prompts are kept for as long as the set is unchanged. */
async function repeatedRequests(history: History): Promise<Repeated[]> {
  const sets = await history.query<{ shared: string; state: string }>("commands/sets", LEAST);
  const kept = await keeping(history, "templates", sets, JSON.stringify, async (changed) => {
    const names = changed.map(({ shared }) => shared);
    const rows = await history.query<Request & { shared: string }>("commands/requests", { sets: names });
    const bySet = groupBy(rows, ({ shared }) => shared);
    return names.map((name) => templatesIn(bySet.get(name) ?? []));
  });
  return kept.flat();
}

const isOften = (requests: { family: string }[]) =>
  requests.length >= LEAST.times && countFamilies(requests) >= LEAST.families;

/** Each further use counts for less, so that a few shared opening words do not beat a whole request. */
const charsSaved = ({ template, requests }: Repeated) => template.join("").length * requests.length ** 0.8;

/** Tries the templates of some pairs, spread evenly over the set, on all of it. */
function templatesIn(alike: Request[]): Repeated[] {
  const step = Math.ceil(alike.length / MAX_PAIRS_TRIED);
  const sample = alike.filter((_, at) => at % step === 0).map(({ text }) => text);
  const tried = sample.flatMap((text, at) => sample.slice(at + 1, at + 3).map((other) => templateOf(other, text)));
  const distinct = [...new Map(tried.map((template) => [JSON.stringify(template), template])).values()];
  return distinct.flatMap((template) => {
    const fixed = template.join("");
    if (words(fixed).length < LEAST.words || Buffer.byteLength(fixed) < LEAST.bytes || fixed.includes(REDACTED))
      return [];
    // An argument far longer than the words around it is a request of its own.
    const fits = (argument?: string) => argument !== undefined && argument.length <= 2 * fixed.length;
    const requests = alike.filter(({ text }) => fits(argumentIn(text, template)));
    if (!isOften(requests)) return [];
    const wordings = [...groupBy(requests, ({ text }) => text)];
    const [usual = "", copies = []] = maxBy(wordings, ([, same]) => same.length) ?? [];
    // What is nearly always the same is no argument.
    return copies.length > ALWAYS_THE_SAME * requests.length ? repeated([usual], copies) : repeated(template, requests);
  });
}

function repeated(template: Template, requests: Request[]): Repeated {
  const uses = requests.map(({ id, family, text }) => ({ id, family, argument: argumentIn(text, template) }));
  return { template, requests: uses };
}

/** A rule that is typed often is an instruction, and a pasted log or "carry on where you left off" asks for nothing. */
function isTask(template: Template): boolean {
  const text = template.join(" ");
  if (ownWords(text, { keepInline: true }).length < LEAST.ownShare * text.length) return false;
  const leastRule = template.length > 1 ? LEAST_RULE.withArgument : LEAST_RULE.without;
  const sentences = sentenceSignals({ text, opensSession: false }, shippedModels()).filter(({ clauseOf }) => !clauseOf);
  const noTask = sentences.filter(
    ({ rule, general, remark, standing }) =>
      remark > LEAST_REMARK || standing > 0 || (rule > leastRule && general > -1),
  );
  return noTask.reduce((sum, sentence) => sum + sentence.text.length, 0) < MAX_SHARE_OF_RULES * text.length;
}

function draftOf({ template: found, requests }: Repeated): Draft {
  const { template, examples } = spaced(
    found,
    requests.map(({ argument }) => argument ?? ""),
  );
  const text = template.join(ARGUMENT);
  const typed = `typed ${plural(requests.length, "time")} in ${plural(countFamilies(requests), "conversation")}`;
  return {
    kind: "command",
    rule: ruleOf({
      summary: fitWords(text, MAX_SUMMARY_COLUMNS),
      problem: `The same request was ${typed}.`,
      solution: text,
      type: "protocol",
    }),
    command: { name: nameOf(template.join(" ")), template, examples: uniq(examples).slice(-3) },
    signature: shortId(words(template.join(" ")).join(" ")),
    evidence: requests.map(({ id }) => id),
    score: 1 - 1 / Math.log2(charsSaved({ template, requests })),
    why: [typed],
  };
}

/** The agents take only ASCII letters in a name. */
const plainWords = (text: string) =>
  words(text.normalize("NFKD").replace(/\p{M}/gu, "")).filter((word) => /^[a-z]{2,16}$/.test(word));

/**
 * The first word of its first clause, and the next there that say something. Later clauses often say what not to do.
 * A lead-in such as "Okay," is no clause.
 */
export function nameOf(text: string): string {
  const parts = sentences(text).flatMap(clauses).map(plainWords);
  const plain = parts.find((part) => part.length > 1) ?? parts.flat();
  const says = (word: string, at: number) =>
    (at === 0 && word.length > 3) || rarityOf(termIndex(word), shippedModels().rarity) >= NAME.leastRarity;
  const name = uniq(plain.slice(0, NAME.fromFirst).filter(says)).slice(0, NAME.words);
  if (name.length > 1) return name.join("-");
  // One word alone could be the name of one of the agent's own commands.
  const [first = shortId(text).slice(0, 4)] = name;
  return `${first}-${plain.slice(0, NAME.fromFirst).findLast((word) => word !== first && word.length > 4) ?? "task"}`;
}
