import { escapeRegExp } from "es-toolkit";
import type { Triggers } from "../../../lessons/lesson.ts";
import { rarityOf, termIndex } from "../../../model/terms.ts";
import { shippedModels } from "../../../signals/instructions/models.ts";
import { signedStems } from "../../../text/negation.ts";
import { ownWords } from "../../../text/own-words.ts";
import { stem, words } from "../../../text/tokens.ts";

// Only a proposal: the backtest then parses the command in earnest.
const COMMAND_START = /(?:^|&&|[;|])\s*([a-z][\w.-]{0,30}(?: [a-z][\w:-]{0,30}(?![\w/.:-])){0,2})/g;
/** In natural logs: a word in more than one sentence of 20 names nothing, and one in more than 1 of 150 is no keyword. */
const LEAST_RARITY = { toName: 3, asKeyword: 5 };

/** One step of the turn before an occurrence. `source` is `prompt` or a tool. */
export interface Step {
  source: string;
  text: string | null;
}

/** `refused`: the rule forbids it. `named`: the rule speaks of it. `unnamed`: only the figures can speak for it. */
export type Tie = "refused" | "named" | "unnamed";

export interface Proposal {
  watches: "command" | "path" | "prompt";
  /** As a person would name it. */
  label: string;
  /** A text that every match holds. */
  needs: string;
  triggers: Triggers;
  tie: Tie;
}

const rarity = (word: string) => rarityOf(termIndex(word), shippedModels().rarity);

/** Gives the triggers that one step suggests for a rule. */
export function proposerFor(rule: string): (step: Step) => Proposal[] {
  const signs = new Map(signedStems(rule).map((signed) => [signed.stem, signed.sign]));
  const tieOf = (name: string): Tie => {
    const parts = words(name);
    if (!parts.every((word) => signs.has(stem(word))) || !parts.some((word) => rarity(word) >= LEAST_RARITY.toName))
      return "unnamed";
    return parts.some((word) => signs.get(stem(word)) === -1) ? "refused" : "named";
  };
  return ({ source, text }) => {
    if (text === null) return [];
    if (source === "prompt") return keywordsOf(text, tieOf);
    return source === "shell" ? commandsIn(text, tieOf) : text.split("\n").flatMap((path) => globsOf(path, tieOf));
  };
}

function commandsIn(line: string, tieOf: (name: string) => Tie): Proposal[] {
  return Array.from(line.matchAll(COMMAND_START), ([, head = ""]) => head.split(" ")).flatMap((head) =>
    head.flatMap((word, at): Proposal | [] => {
      const tie = tieOf(word);
      // A program that a rule asks for runs only when the agent has remembered the rule already.
      if (at === 0 && tie !== "refused") return [];
      const label = head.slice(0, at + 1).join(" ");
      const triggers = { commandPatterns: [`^${escapeRegExp(label)}\\b`] };
      return { watches: "command", label, needs: label, triggers, tie };
    }),
  );
}

function globsOf(path: string, tieOf: (name: string) => Tie): Proposal[] {
  const [name = "", ...folders] = path.split(/[/\\]/).reverse().slice(0, 3);
  const glob = (label: string, needs: string, tie: Tie): Proposal[] =>
    /^[\w.-]+$/.test(needs) ? [{ watches: "path", label, needs, triggers: { pathPatterns: [label] }, tie }] : [];
  // A file that a rule asks for, such as the README, is edited only when the agent has remembered the rule already.
  const ifRefused = (label: string, needs: string, word = needs) =>
    tieOf(word) === "refused" ? glob(label, needs, "refused") : [];
  const [ending = "", extension = ""] = /(?:\.\w+)?(\.\w+)$/.exec(name) ?? [];
  return [
    ...ifRefused(`**/${name}`, name, name.replace(/\..*/, "")),
    ...folders.flatMap((folder) => ifRefused(`**/${folder}/**`, folder)),
    ...[...new Set([ending, extension])].flatMap((end) => glob(`**/*${end}`, end, "unnamed")),
  ];
}

function keywordsOf(prompt: string, tieOf: (name: string) => Tie): Proposal[] {
  // A prompt that holds the rule's own words is the rule, said again.
  return words(ownWords(prompt))
    .filter((word) => /^\p{L}{4,}$/u.test(word) && rarity(word) >= LEAST_RARITY.asKeyword && tieOf(word) === "unnamed")
    .map((word) => {
      const needs = stem(word).slice(0, -1);
      return { watches: "prompt", label: word, needs, triggers: { keywords: [word] }, tie: "unnamed" };
    });
}
