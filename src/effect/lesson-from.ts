// A lesson that mining missed, drafted from moments that the person points at.
import { intersection, maxBy, uniq } from "es-toolkit";
import type { History } from "../history/history.ts";
import { findMoments, momentText, type StoredMoment } from "../history/moments.ts";
import { type Basis, type Rule, ruleOf } from "../lessons/lesson.ts";
import { ruleMatcher } from "../lessons/repeats.ts";
import { saidProblem, summaryOf } from "../lessons/reword.ts";
import { weighEvidence } from "../mining/evidence.ts";
import { chooseTriggers } from "../mining/instructions/triggers/choose-triggers.ts";
import { partsOf } from "../mining/instructions/word-rule.ts";
import { asSolution, asSummary } from "../mining/instructions/write-drafts.ts";
import { groupFailures } from "../mining/mistakes/group.ts";
import { draftMistake } from "../mining/mistakes/mine-mistakes.ts";
import { readThemes, type StoredTheme } from "../mining/themes/themes.ts";
import { shippedRestatements } from "../model/restatements.ts";
import { shownError } from "../shell/output.ts";
import { readFailures } from "../signals/failures/read-failures.ts";
import { shippedModels } from "../signals/instructions/models.ts";
import { sentenceSignals } from "../signals/instructions/sentence-signals.ts";
import { fit } from "../text/fit.ts";
import { ownWords } from "../text/own-words.ts";
import { UserError } from "../text/user-error.ts";
import { directivesIn } from "./directives.ts";
import { restatementFinder } from "./restatements.ts";

const MAX_PROMPTS_READ = 60;
const MAX_QUOTED_COLUMNS = 200;
/** In log odds: how much it counts for a sentence that it is on the topic that the person was looking at. */
const TOPIC_WEIGHT = 20;
/** In log odds. A sentence less like a rule, such as a complaint or a question, is not offered as the solution. */
const LEAST_RULE = -2;
/** From 0 to 1. A plain order that the person points at is offered too. */
const LEAST_ORDER = 0.8;
/** What follows "I told you to" is an order, however the sentence reads. */
const REMINDER =
  /^I(?:['’]ve| have)?(?: already| just)? (?:told|asked) you (?:to )?((?:not|never) )?(?:to |(?<=to (?:not |never )?))(?=\S)/i;
/** "You did not run the tests" has a rule's words, and only tells what the agent did. */
const ABOUT_THE_AGENT = /^you\b(?! (?:should|must|need|have to|can|may))/i;

export interface Start {
  /** Prompts, or one failed call. */
  ids: string[];
  /** A search's text, which tells which of their sentences is meant. */
  topic?: string;
  /** The id of the theme that they belong to. */
  theme?: string;
  /** The person's own wording, in place of a drafted one. */
  solution?: string;
}

/** The solution is "" where none could be drafted. */
export async function lessonFrom(history: History, start: Start): Promise<{ rule: Rule; basis: Basis }> {
  const moments = await findMoments(history, start.ids);
  const prompts = moments.filter(({ kind }) => kind === "prompt");
  const failed = moments.find(({ kind, outcome }) => kind === "call" && outcome !== "ok" && outcome !== "unknown");
  if (prompts.length > 0) return fromPrompts(history, prompts, start);
  if (failed) return fromFailure(history, failed, start);
  throw new UserError("a lesson starts from a prompt of yours, or from a call that failed.\nChoose one of those.");
}

/** These prompts and all that say the same as `solution`, oldest first. */
export async function promptsSaying(history: History, solution: string, ids: string[]): Promise<StoredMoment[]> {
  const find = await restatementFinder(history, {});
  const rule = { text: solution, fallback: solution };
  // A chosen prompt may be about much else, so being like it is not enough: the wording alone must find them too.
  const sure = solution === "" ? [] : intersection(find({ ...rule, evidence: ids }).sure, find(rule).sure);
  return findMoments(history, uniq([...ids, ...sure]));
}

/** No candidate stands behind it, so it names none. */
export function ownBasis(kind: Basis["kind"], summary: string, moments: string[]): Basis {
  return { candidate: "", kind, summary, signature: "", moments };
}

async function fromPrompts(history: History, prompts: StoredMoment[], { topic, theme, solution: given }: Start) {
  const stored = theme ? (await readThemes(history)).find(({ id }) => id === theme) : undefined;
  const texts = stored ? wordingsOf(stored) : prompts.slice(-MAX_PROMPTS_READ).map(({ text }) => text ?? "");
  const sentence = clearestSentence(texts, given ?? topic);
  const wording = given ?? ruleIn(sentence);
  const solution = given ?? (wording && asSolution(wording));
  const saying = await promptsSaying(
    history,
    wording,
    prompts.map(({ id }) => id),
  );
  const evidence = saying.map(({ id }) => id);
  const { scopes, families } = weighEvidence(saying);
  const [timing] = await chooseTriggers(history, [{ rule: solution, evidence }]);
  const summary = summaryOf(wording);
  const problem = saidProblem(sentence ? `“${sentence}”` : "this", families);
  const rule = ruleOf({ summary, problem, solution, scopes, ...timing });
  return { rule, basis: ownBasis("instruction", summary, evidence) };
}

/** A theme such as "Fixes that did not work" may hold no rule at all, and then the person is asked for one. */
function wordingsOf({ title, titledBy, quotes }: StoredTheme): string[] {
  return titledBy === "person" ? [title] : quotes.flatMap(({ text }) => directivesIn(text));
}

/** The rule that a sentence gives, or "". */
function ruleIn(sentence: string): string {
  if (!REMINDER.test(sentence)) return readsAsRule(sentence) ? sentence : "";
  return asSummary(sentence.replace(REMINDER, (_, negation) => (negation ? "Do not " : "")));
}

function readsAsRule(text: string): boolean {
  if (ABOUT_THE_AGENT.test(text)) return false;
  if (shippedRestatements().moodOf(text).order >= LEAST_ORDER) return true;
  return sentenceSignals({ text, opensSession: false }, shippedModels()).some(({ rule }) => rule > LEAST_RULE);
}

function clearestSentence(texts: string[], topic = ""): string {
  const signals = texts.flatMap((text) => sentenceSignals({ text, opensSession: false }, shippedModels()));
  const closeness = (text: string) =>
    text.toLowerCase().includes(topic.toLowerCase()) ? 1 : ruleMatcher().compare(topic, text).score;
  const best = maxBy(
    signals,
    ({ text, preference, rule, remark }) => preference + (rule - remark) / 2 + TOPIC_WEIGHT * closeness(text),
  );
  if (!best) return asSummary(fit(ownWords(texts.at(-1) ?? "", { keepInline: true }), MAX_QUOTED_COLUMNS));
  const whole = best.clauseOf ?? best.text;
  const part = maxBy(partsOf(whole, shippedModels().cut, best.text), (one) => one.fit);
  // "I told you to" is what shows that the rest is an order, so `ruleIn` takes it off.
  const trimmed = whole.slice(REMINDER.test(whole) ? 0 : part?.start, part?.end);
  // Trimming must not turn "never push" into "push", or lose what was searched for.
  return asSummary(
    ruleMatcher().opposes(trimmed, whole) || closeness(trimmed) < closeness(whole) / 2 ? whole : trimmed,
  );
}

async function fromFailure(history: History, call: StoredMoment, { solution }: Start) {
  const groups = groupFailures(await readFailures(history));
  const group = groups.find(({ failures }) => failures.some(({ id }) => id === call.id));
  const [draft] = group ? draftMistake({ ...group, chance: 1 }).drafts : [];
  const mined = draft?.evidence.includes(call.id) ? draft : undefined;
  const evidence = mined?.evidence ?? [call.id];
  const { scopes } = weighEvidence(await findMoments(history, evidence));
  const [what, error] = [momentText(call), shownError(call.error ?? "")].map((text) => fit(text, MAX_QUOTED_COLUMNS));
  const problem = `This call did not go through: ${what}${error && ` (${error})`}`;
  const drafted = mined?.rule ?? ruleOf({ summary: "", problem, solution: "", type: "protocol" });
  const rule = { ...drafted, scopes, ...(solution !== undefined && { solution, summary: summaryOf(solution) }) };
  return { rule, basis: { ...ownBasis("mistake", rule.summary, evidence), signature: mined?.signature ?? "" } };
}
