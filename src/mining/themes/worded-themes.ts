import { maxBy, sortBy } from "es-toolkit";
import { overlap } from "../../model/likeness.ts";
import { Matcher } from "../../model/matcher.ts";
import { append } from "../../text/group-by.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import type { Instruction } from "../instructions/find-instructions.ts";
import type { Grouping } from "../instructions/regroup.ts";
import { type Sentence, type SignalledPrompt, wholeOf } from "../instructions/typed-sentences.ts";
import { clearestQuotes } from "./quotes.ts";
import type { FoundTheme } from "./themes.ts";

// These were chosen on the labelled lessons, with sentence models that had not seen the history's owner.
const LEAST_WORTH = { offered: 0.35, other: 0.55 };
const LEAST_CLARITY = 0.1;
const LEAST_PROMPTS = 3;
const LEAST_LIKENESS_TO_JOIN = 0.55;
/** Two groups with this share of the smaller one's prompts in common are one theme. */
const SAME_SHARE = 0.5;
/** A quote is chosen more for being about the theme than for reading as a rule. */
const LIKENESS_WEIGHT = 12;
/** A key word that brings in more prompts than this, for each of the group's own, is a word of the whole project. */
const MAX_GROWTH = 2.5;
/** As log odds, how surely an order must hold for other tasks too. One that is seldom a correction needs more. */
const LEAST_GENERAL = { corrected: 1.3, uncorrected: 3 };
const CORRECTED_SHARE = 0.1;
const MAX_THEMES = 30;

/**
 * Themes that share their words, titled with the person's clearest. Each starts from an instruction, even one too
 * unclear to offer as a rule, and takes in the other sentences that are about its key word.
 */
export function wordedThemes({ instructions, offered, wordings }: Grouping): FoundTheme[] {
  const seeds = instructions
    .filter((instruction) => makesTheme(instruction, offered.includes(instruction)))
    .sort((a, b) => b.worth - a.worth)
    .slice(0, MAX_THEMES);
  const holders = holdersOf(new Set(seeds.map(keyTermOf)), wordings);
  const matcher = new Matcher();
  const themes: { seed: Instruction; members: Map<SignalledPrompt, Sentence> }[] = [];
  for (const seed of seeds) {
    const own = new Map(seed.sentences.map((sentence) => [sentence.prompt, sentence]));
    let members = new Map(own);
    for (const sentence of holders.get(keyTermOf(seed)) ?? []) {
      if (members.has(sentence.prompt) || overlap(sentence.subject, seed.shared) < LEAST_LIKENESS_TO_JOIN) continue;
      if (!matcher.opposes(seed.wording.text, sentence.signal.text)) members.set(sentence.prompt, sentence);
    }
    if (members.size > MAX_GROWTH * own.size) members = own;
    if (isRoutineOrder(seed, [...members.keys()])) continue;
    const isKnown = themes.some((theme) => {
      const common = [...members.keys()].filter((prompt) => theme.members.has(prompt)).length;
      return common > 1 && common >= SAME_SHARE * Math.min(theme.members.size, members.size);
    });
    if (!isKnown) themes.push({ seed, members });
  }
  return themes
    .filter(
      ({ members }) => members.size >= LEAST_PROMPTS || [...members.keys()].some(({ verdict }) => verdict !== "none"),
    )
    .map(({ seed, members }) => ({
      title: oneLine(seed.wording.text),
      titledBy: "person",
      onlyReminds: [...members.keys()].filter(({ verdict }) => verdict === "none").length * 2 > members.size,
      prompts: sortBy([...members.values()], ["order"]).map(({ prompt }) => prompt.id),
      quotes: clearestQuotes(
        Array.from(members.values(), (sentence) => ({
          prompt: sentence.prompt.id,
          text: wholeOf(sentence),
          merit: sentence.signal.rule + LIKENESS_WEIGHT * overlap(sentence.subject, seed.shared),
        })),
      ),
    }));
}

function makesTheme({ worth, sentences, wording }: Instruction, isOffered: boolean): boolean {
  const { routine = 0, remark = 0, rule = 0 } = wording.measures;
  if (wording.clarity < LEAST_CLARITY || Math.max(routine, remark) > Math.max(rule, 0)) return false;
  return isOffered ? worth >= LEAST_WORTH.offered : worth >= LEAST_WORTH.other && sentences.length >= LEAST_PROMPTS;
}

/** "Run the plan" and "commit and open a PR" recur because the work does, and correct nothing. */
function isRoutineOrder({ wording }: Instruction, prompts: SignalledPrompt[]): boolean {
  const { rule = 0, general = 0 } = wording.measures;
  const isCorrected = prompts.filter(({ verdict }) => verdict !== "none").length >= CORRECTED_SHARE * prompts.length;
  return rule <= 0 && general < (isCorrected ? LEAST_GENERAL.corrected : LEAST_GENERAL.uncorrected);
}

const keyTermOf = ({ shared }: Instruction) => maxBy([...shared], ([, weight]) => weight)?.[0] ?? 0;

/** By term, the sentences that hold it, but for everyday orders and the lines of templates. */
function holdersOf(terms: Set<number>, wordings: Sentence[][]): Map<number, Sentence[]> {
  const holders = new Map<number, Sentence[]>();
  for (const sentence of wordings.flat()) {
    const { signal, inTemplate } = sentence;
    if (inTemplate || Math.max(signal.routine, signal.remark) > Math.max(signal.rule, 0)) continue;
    for (const term of signal.terms) if (terms.has(term)) append(holders, term, sentence);
  }
  return holders;
}
