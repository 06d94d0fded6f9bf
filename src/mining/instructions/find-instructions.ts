import { sumBy, xor } from "es-toolkit";
import { overlap, type Subject } from "../../model/likeness.ts";
import type { Linear } from "../../model/linear.ts";
import { Matcher } from "../../model/matcher.ts";
import { rarityOf, termIndex } from "../../model/terms.ts";
import type { InstructionModels, Ranker } from "../../signals/instructions/models.ts";
import { withTopics } from "../../signals/instructions/sentence-signals.ts";
import { groupBy } from "../../text/group-by.ts";
import { signedStems } from "../../text/negation.ts";
import { words } from "../../text/tokens.ts";
import { groupAlike } from "./group-alike.ts";
import { type Measures, measureGroup, rate, sharedSubject } from "./group-measures.ts";
import { type Sentence, type SignalledPrompt, spansFamilies, typedSentences, wholeOf } from "./typed-sentences.ts";
import { isQuestion, isSound, type RatedWording, rateWordings, type Wording, wordingsOf } from "./word-rule.ts";

// These were chosen by cross-validation over owners.
const LEAST_LIKENESS = 0.15;
/**
 * A group's worth is its chance, raised by its size so that a wide group beats its tightest part. The first few
 * sentences raise it little, or two rules that were each said twice would be taken for one.
 */
const SIZE = { scale: 1.15, offset: 6, power: 0.45 };
const CLARITY_POWER = 0.45;
const LEAST_WORTH = { toWord: 0.33, toStandAlone: 0.6 };
const LEAST_SCORE = { sure: 0.25, fair: 0.15 };
/** So many drafts must reach each score before any that score less follow them. */
const LEAST_DRAFTS = { sure: 3, fair: 5 };
/** Nothing follows beyond this place in the list. */
const LAST_FOLLOWER = 20;
/** A group this like a better one is the same instruction, and gives it the sentences that are this close. */
const TWIN = { groups: 0.42, sentence: 0.6 };
/** From this chance on, size alone would decide between a group and its parts. */
const CERTAIN = 0.9;
const LEAST_LIKENESS_OF_OPPOSITES = 0.3;
const LEAST_MEMBER_COVERAGE = 0.3;
/** As log odds. */
const EVERYDAY = { routine: -1, remark: -2 };
const MAX_SHARE_IN_TEMPLATES = 0.6;
const MAX_INSTRUCTIONS = 200;

export interface MeasuredGroup {
  /** Oldest first, and one to a prompt. */
  sentences: Sentence[];
  measures: Measures;
}

export interface Instruction {
  /** Oldest first. */
  sentences: Sentence[];
  /** The sentences that ask for the opposite. */
  against: Sentence[];
  shared: Subject;
  wording: RatedWording;
  /** The chance that it is an instruction, raised for one that was said often. */
  worth: number;
  /** From 0 to 1: that, and how clear its wording is. */
  score: number;
}

function weighed({ sentences, measures }: MeasuredGroup, ranker: Ranker) {
  const chance = rate(measures, ranker);
  const raise = SIZE.scale * ((sentences.length + SIZE.offset) / (2 + SIZE.offset)) ** SIZE.power;
  return { sentences, chance, worth: chance * raise };
}

const oldestFirst = (sentences: Sentence[]) => sentences.toSorted((a, b) => a.order - b.order);
const oneToAPrompt = (sentences: Sentence[]) =>
  oldestFirst(sentences).filter(({ prompt }, at, all) => prompt !== all[at - 1]?.prompt);

/** The lines of a long prompt that is sent again and again belong to that task, whatever rules they hold. */
const isTemplate = (group: Sentence[]) =>
  group.filter(({ inTemplate }) => inTemplate).length > MAX_SHARE_IN_TEMPLATES * group.length;

/** "Commit and push" and "never mind" recur, and teach nothing. */
const isEveryday = (group: Sentence[]) =>
  group.every(
    ({ signal: { routine, remark, rule } }) =>
      routine > Math.max(rule, EVERYDAY.routine) || remark > Math.max(rule, EVERYDAY.remark),
  );

/**
 * Every group that could be an instruction. They nest: the ranker decides how wide each instruction is. Given that
 * `ranker`, the many that it rates too low are dropped at once, since their measures would fill the memory.
 */
export function measuredGroups(prompts: SignalledPrompt[], rarity: Linear, ranker?: Ranker) {
  const { wordings, figures } = typedSentences(prompts, rarity);
  const subjects = wordings.map(([first]) => first?.subject as Subject);
  const joined = groupAlike(subjects, LEAST_LIKENESS).map(({ members }) => members.flatMap((at) => wordings[at] ?? []));
  const groups = [...wordings, ...joined]
    .filter((group) => spansFamilies(group) && !isTemplate(group) && !isEveryday(group))
    .flatMap((group): MeasuredGroup | [] => {
      const sentences = oneToAPrompt(group);
      const measured = { sentences, measures: measureGroup(sentences, figures, rarity) };
      return ranker && weighed(measured, ranker).worth < LEAST_WORTH.toWord ? [] : measured;
    });
  return { groups, figures, wordings };
}

/** Takes the best group, then the best of those that share no sentence with it, and so on. */
export function chooseInstructions(
  { groups, figures }: Omit<ReturnType<typeof measuredGroups>, "wordings">,
  models: InstructionModels,
): { instructions: Instruction[]; unquotable: Sentence[] } {
  const matcher = new Matcher();
  const weigh = (group: MeasuredGroup) => weighed(group, models.ranker);
  const weighAnew = (sentences: Sentence[]) =>
    weigh({ sentences, measures: measureGroup(sentences, figures, models.rarity) });
  const waiting = groups
    .map(weigh)
    .filter(({ worth }) => worth >= LEAST_WORTH.toWord)
    .sort((a, b) => a.worth - b.worth);
  const certain = waiting.filter(({ chance }) => chance >= CERTAIN);
  const putBack = (sentences: Sentence[]) => {
    if (!spansFamilies(sentences)) return;
    const group = weighAnew(sentences);
    if (group.worth >= LEAST_WORTH.toWord)
      waiting.splice(waiting.findLastIndex(({ worth }) => worth < group.worth) + 1, 0, group);
  };

  const instructions: Instruction[] = [];
  const unquotable: Sentence[] = [];
  const taken = new Set<Sentence>();

  for (let next = waiting.pop(); next && instructions.length < MAX_INSTRUCTIONS; next = waiting.pop()) {
    const { sentences } = next;
    if (sentences.some((sentence) => taken.has(sentence))) continue;
    if (areTwoRules(sentences, matcher) || joinsTwoRules(next, certain)) continue;
    const shared = sharedSubject(sentences);
    const wordings = rateWordings(wordingsOf(sentences, shared, models), models.clarity);
    const wording = wordings.find((one) => isSound(one, matcher) && !namesOneProject(one, sentences, models.rarity));
    if (!wording) {
      if (wordings.some((one) => isSound(one, matcher))) {
        for (const local of groupBy(sentences, ({ prompt }) => prompt.project).values()) putBack(local);
      } else if (wordings.length > 0) for (const sentence of sentences) unquotable.push(sentence);
      continue;
    }
    const source = wording.sentence as Sentence;
    const members = sentences.filter((one) => one === source || !isStray(one, shared, models.rarity));
    const opposes = (text: string) => matcher.opposes(wording.text, text);
    const sides = groupBy(members, (one) => couldContradict(one, source) && opposes(one.signal.text));
    const [agreeing = [], against = []] = [sides.get(false), sides.get(true)];
    putBack(against);
    if (!spansFamilies(agreeing)) continue;
    for (const sentence of agreeing) taken.add(sentence);

    const twin = instructions.find(
      (better) =>
        (overlap(better.shared, shared) >= TWIN.groups || repeatsWording(wording, better.wording)) &&
        !opposes(better.wording.text),
    );
    if (twin) {
      const close = agreeing.filter(({ subject }) => overlap(subject, twin.shared) >= TWIN.sentence);
      twin.sentences = oneToAPrompt([...twin.sentences, ...close]);
      continue;
    }
    const { worth } = agreeing.length < sentences.length ? weighAnew(agreeing) : next;
    const score = Math.tanh(worth) * wording.clarity ** CLARITY_POWER;
    instructions.push({ sentences: agreeing, wording, against, shared, worth, score });
  }
  // The second of two opposites was split off from the first, and has not met it since.
  for (const one of instructions.filter(({ against }) => against.length > 0)) {
    const refused = new Set(one.against);
    for (const other of instructions) {
      if (other.against.length === 0 && other.sentences.some((sentence) => refused.has(sentence))) {
        other.against = one.sentences;
      }
    }
  }
  return { instructions, unquotable };
}

/** Two clauses of one sentence can form a group each, and both be worded by the whole of it. */
const repeatsWording = (one: Wording, other: Wording) =>
  one.text === other.text ||
  (wholeOf(one.sentence) === wholeOf(other.sentence) && one.start < other.end && other.start < one.end);

/**
 * "Why aren't we using fixtures?" asks for fixtures, and the "not" of a sentence that is mostly about something
 * else is about that.
 */
const couldContradict = (one: Sentence, rule: Sentence) =>
  one !== rule &&
  overlap(one.subject, rule.subject) >= LEAST_LIKENESS_OF_OPPOSITES &&
  !(isQuestion(one) && signedStems(one.signal.text).some(({ sign }) => sign === -1));

/** A sentence can be drawn into a small group by one everyday word, such as "use". */
function isStray({ signal }: Sentence, shared: Subject, rarity: Linear): boolean {
  const weightOf = (term: number) => (shared.get(term) ?? 0) ** 2 * rarityOf(term, rarity);
  return sumBy(withTopics(signal), weightOf) < LEAST_MEMBER_COVERAGE * sumBy([...shared.keys()], weightOf);
}

/** "Don't add comments" and "don't add emojis": where only one word differs, that word is the point. */
function areTwoRules([one, other, ...more]: Sentence[], matcher: Matcher): boolean {
  if (!one || !other || more.length > 0) return false;
  const [ours, theirs] = [words(one.signal.text), words(other.signal.text)];
  const [swap, ...others] = ours.flatMap((word, at) => (word === theirs[at] ? [] : { word, rival: theirs[at] ?? "" }));
  if (!swap || others.length > 0 || ours.length !== theirs.length) return false;
  const isTypo = xor([...swap.word], [...swap.rival]).length <= 1;
  return !isTypo && matcher.compare(one.signal.text, other.signal.text).same !== "sure";
}

type RatedGroup = { sentences: Sentence[]; chance: number };

/** Whether a group is made of two likelier ones that are about different things. */
function joinsTwoRules({ sentences, chance }: RatedGroup, certain: RatedGroup[]): boolean {
  const members = new Set(sentences);
  const parts = certain
    .filter((part) => part.chance > chance && part.sentences.every((one) => members.has(one)))
    .map((part) => part.sentences);
  return parts.some((one) =>
    parts.some(
      (other) =>
        one.length + other.length === members.size && overlap(sharedSubject(one), sharedSubject(other)) < TWIN.groups,
    ),
  );
}

/**
 * Best first. A short queue holds only drafts that are likely and clear. Someone with several of those gives rules
 * often, so their other drafts follow even if the wording needs an edit. So may the only instruction that there is.
 */
export function worthOffering(instructions: Instruction[]): Instruction[] {
  const ranked = instructions.toSorted((a, b) => b.score - a.score);
  if (ranked.length === 1 && ranked.every(({ worth }) => worth >= LEAST_WORTH.toStandAlone)) return ranked;
  const sure = ranked.filter(({ score }) => score >= LEAST_SCORE.sure);
  if (sure.length < LEAST_DRAFTS.sure) return sure;
  const fair = ranked.filter(({ score }) => score >= LEAST_SCORE.fair);
  return fair.length < LEAST_DRAFTS.fair ? fair : ranked.slice(0, Math.max(sure.length, LAST_FOLLOWER));
}

/**
 * A rule that was typed in several projects is offered for all of them, and may be exported to any. So its wording
 * must not carry a word that other people never type from the one project where it was typed, such as a client's name.
 */
function namesOneProject({ text, sentence }: Wording, group: Sentence[], rarity: Linear): boolean {
  const elsewhere = group.filter(({ prompt }) => prompt.project !== sentence.prompt.project);
  const isPrivate = (term: number) =>
    rarity.weights[term] === 0 && !elsewhere.some(({ signal }) => signal.terms.includes(term));
  return elsewhere.length > 0 && words(text).map(termIndex).some(isPrivate);
}
