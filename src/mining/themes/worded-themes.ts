import { sortBy } from "es-toolkit";
import { Matcher } from "../../model/matcher.ts";
import type { InstructionModels } from "../../signals/instructions/models.ts";
import { rarityOf } from "../../signals/instructions/terms.ts";
import { append } from "../../text/group-by.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import type { Instruction } from "../instructions/find-instructions.ts";
import { overlap, type Subject } from "../instructions/group-alike.ts";
import { measureGroup, rate, sharedSubject } from "../instructions/group-measures.ts";
import type { Grouping } from "../instructions/regroup.ts";
import { type Sentence, type SignalledPrompt, spansFamilies, wholeOf } from "../instructions/typed-sentences.ts";
import { isSound, type RatedWording, rateWordings, wordingsOf } from "../instructions/word-rule.ts";
import { clearestQuotes } from "./quotes.ts";
import type { FoundTheme } from "./themes.ts";

// These were chosen on the labelled lessons, with sentence models that had not seen the history's owner.
const LEAST_WORTH = { offered: 0.35, instruction: 0.55, keyWord: 0.5 };
/** A word is a sentence's key word if it says this much of the subject, is this rare, and weighs this much in it. */
const KEY_WORD = { keyness: 0.4, rarity: 4.5, weight: 0.3 };
const LEAST_CLARITY = 0.1;
const LEAST_PROMPTS = 3;
/** Two groups with this share of the smaller one's prompts in common are one theme. */
const SAME_SHARE = 0.5;
const LEAST_LIKENESS_TO_JOIN = 0.4;
const MAX_THEMES = 30;
/** A quote is chosen more for being about the theme than for reading as a rule. */
const LIKENESS_WEIGHT = 12;

interface Group {
  /** Oldest first, and one to a prompt. */
  sentences: Sentence[];
  worth: number;
  instruction?: Instruction;
}

interface Growing {
  wording: RatedWording;
  shared: Subject;
  firstSize: number;
  members: Map<SignalledPrompt, Sentence>;
}

/**
 * Themes that share their words, titled with the person's clearest. They start from the instructions, also those
 * too unclear to offer as a rule, and from the sentences that have a key word in common.
 */
export function wordedThemes(grouping: Grouping, models: InstructionModels): FoundTheme[] {
  const matcher = new Matcher();
  const themes: Growing[] = [];
  for (const { sentences, instruction } of likelyGroups(grouping, models)) {
    const same = themes.find(({ members, firstSize }) => {
      const common = sentences.filter(({ prompt }) => members.has(prompt)).length;
      return common > 1 && common >= SAME_SHARE * Math.min(firstSize, sentences.length);
    });
    if (same) {
      const fits = ({ prompt, subject, signal }: Sentence) =>
        !same.members.has(prompt) &&
        overlap(subject, same.shared) >= LEAST_LIKENESS_TO_JOIN &&
        !matcher.opposes(same.wording.text, signal.text);
      for (const sentence of sentences.filter(fits)) same.members.set(sentence.prompt, sentence);
    } else if (themes.length < MAX_THEMES) {
      const shared = sharedSubject(sentences);
      const wording =
        instruction?.wording ??
        rateWordings(wordingsOf(sentences, shared, models), models.clarity).find((one) => isSound(one, matcher));
      if (!wording || !makesTitle(wording)) continue;
      const agreeing = instruction
        ? sentences
        : sentences.filter(({ signal }) => !matcher.opposes(wording.text, signal.text));
      const members = new Map(agreeing.map((sentence) => [sentence.prompt, sentence]));
      if (spansFamilies(agreeing)) themes.push({ wording, shared, firstSize: members.size, members });
    }
  }
  return themes.map(({ wording, members, shared }) => ({
    title: oneLine(wording.text),
    titledBy: "person",
    prompts: sortBy([...members.values()], ["order"]).map(({ prompt }) => prompt.id),
    quotes: clearestQuotes(
      Array.from(members.values(), (sentence) => ({
        prompt: sentence.prompt.id,
        text: wholeOf(sentence),
        merit: sentence.signal.rule + LIKENESS_WEIGHT * overlap(sentence.subject, shared),
      })),
    ),
  }));
}

const makesTitle = ({ clarity, measures: { routine = 0, remark = 0, rule = 0 } }: RatedWording) =>
  clarity >= LEAST_CLARITY && Math.max(routine, remark) <= Math.max(rule, 0);

/** The instructions come first, since their wording was chosen for a tighter group. */
function likelyGroups({ instructions, offered, wordings, figures }: Grouping, models: InstructionModels): Group[] {
  const worded = instructions
    .filter(
      (one) => (offered.includes(one) && one.worth >= LEAST_WORTH.offered) || (one.worth >= LEAST_WORTH.instruction && one.sentences.length >= LEAST_PROMPTS),
    )
    .map((instruction) => ({ instruction, sentences: instruction.sentences, worth: instruction.worth }));
  const keyed = groupByKeyWord(wordings.flat(), models)
    .map((sentences) => ({ sentences, worth: rate(measureGroup(sentences, figures, models.rarity), models.ranker) }))
    .filter(({ worth }) => worth >= LEAST_WORTH.keyWord);
  return [worded, keyed].flatMap((groups: Group[]) => groups.sort((a, b) => b.worth - a.worth));
}

function groupByKeyWord(sentences: Sentence[], { rarity }: InstructionModels): Sentence[][] {
  const byTerm = new Map<number, Sentence[]>();
  for (const sentence of sentences.sort((a, b) => a.order - b.order)) {
    const { signal, prompt, subject, inTemplate } = sentence;
    if (inTemplate || Math.max(signal.routine, signal.remark) > Math.max(signal.rule, 0)) continue;
    for (const [at, term] of signal.terms.entries()) {
      if ((signal.weights[at] as number) < KEY_WORD.keyness || (subject.get(term) ?? 0) < KEY_WORD.weight) continue;
      if (rarityOf(term, rarity) < KEY_WORD.rarity) continue;
      const group = byTerm.get(term);
      const last = group?.at(-1);
      if (!group || last?.prompt !== prompt) append(byTerm, term, sentence);
      else if (signal.preference > last.signal.preference) group[group.length - 1] = sentence;
    }
  }
  return [...byTerm.values()].filter((group) => group.length >= LEAST_PROMPTS && spansFamilies(group));
}
