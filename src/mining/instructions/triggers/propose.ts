import { escapeRegExp } from "es-toolkit";
import type { Triggers } from "../../../lessons/lesson.ts";
import { isCommon } from "../../../policy/common-words.ts";
import { ownWords } from "../../../text/own-words.ts";
import { stem, words } from "../../../text/tokens.ts";
import { opposite } from "../language/terms.ts";
import { canonical, LIGHT, termSet, wordSet } from "../language/vocabulary.ts";

/** The steps at which work leaves the agent's hands, and so the last at which a reminder is of use. */
const MILESTONES = termSet("commit push pr publish release deploy merge migrate migration");
const LOOKING_ONLY = wordSet(
  "cd ls cat echo printf pwd grep rg find sed awk head tail wc nl sort sleep which for do done if then fi true status diff log show view list",
);
// Only a proposal: the backtest then parses the command in earnest.
const COMMAND_START = /(?:^|&&|[;|])\s*([a-z][\w.-]{0,30}(?: [a-z][\w:-]{0,30}(?![\w/.:-])){0,2})/g;

/** One step of the turn before an occurrence. `source` is `prompt` or a tool. */
export interface Step {
  source: string;
  text: string | null;
}

export interface Proposal {
  watches: "command" | "path" | "prompt";
  /** As a person would name it. */
  label: string;
  /** A text that every match holds. */
  needs: string;
  triggers: Triggers;
  /** `named`: the rule speaks of it. `milestone`: rules often hang on it. `chance`: only the figures speak for it. */
  tie: "named" | "milestone" | "chance";
}

const termOf = (word: string) => canonical(stem(word));

/** The triggers that one step suggests for a rule with these terms. */
export function proposalsFrom({ source, text }: Step, terms: Set<string>): Proposal[] {
  if (text === null) return [];
  if (source === "prompt") return keywordsOf(text, terms);
  return source === "shell" ? commandsIn(text, terms) : text.split("\n").flatMap((path) => globsOf(path, terms));
}

function commandsIn(line: string, terms: Set<string>): Proposal[] {
  return Array.from(line.matchAll(COMMAND_START), ([, head = ""]) => head.split(" ")).flatMap((head) =>
    head.flatMap((word, at): Proposal | [] => {
      const term = termOf(word);
      const opening = head.slice(0, at + 1);
      // What a rule asks for is no trigger: it runs only when the agent has remembered already.
      const named = terms.has(opposite(term)) ? !LIGHT.has(term) : terms.has(term) && MILESTONES.has(term);
      const milestone = at > 0 && MILESTONES.has(term);
      if (!named && !milestone && (at === 0 || terms.has(term) || opening.some((one) => LOOKING_ONLY.has(one))))
        return [];
      const label = opening.join(" ");
      const triggers = { commandPatterns: [`^${escapeRegExp(label)}\\b`] };
      return {
        watches: "command",
        label,
        needs: label,
        triggers,
        tie: named ? "named" : milestone ? "milestone" : "chance",
      };
    }),
  );
}

function globsOf(path: string, terms: Set<string>): Proposal[] {
  const [name = "", ...folders] = path.split(/[/\\]/).reverse().slice(0, 3);
  const forbids = (text: string) =>
    words(text)
      .map(termOf)
      .some((term) => !LIGHT.has(term) && terms.has(opposite(term)));
  const glob = (label: string, needs: string, named: boolean): Proposal[] =>
    /^[\w.-]+$/.test(needs)
      ? [{ watches: "path", label, needs, triggers: { pathPatterns: [label] }, tie: named ? "named" : "chance" }]
      : [];
  const [testEnding] = /[._](?:test|spec)\.\w+$/.exec(name) ?? [];
  const [extension] = /\.\w+$/.exec(name) ?? [];
  return [
    ...(forbids(name.replace(/\..*/, "")) ? glob(`**/${name}`, name, true) : []),
    ...folders.filter(forbids).flatMap((folder) => glob(`**/${folder}/**`, folder, true)),
    ...(testEnding
      ? glob(`**/*${testEnding}`, testEnding, terms.has("test") && !terms.has("add") && !terms.has("run"))
      : []),
    ...(extension ? glob(`**/*${extension}`, extension, false) : []),
  ];
}

function keywordsOf(prompt: string, terms: Set<string>): Proposal[] {
  return words(ownWords(prompt)).flatMap((word): Proposal | [] => {
    const wordStem = stem(word);
    if (!/^[a-z]{4,}$/.test(word) || isCommon(wordStem)) return [];
    const milestone = MILESTONES.has(wordStem);
    // A prompt that holds the rule's own words is the rule, said again.
    if (!milestone && (terms.has(termOf(word)) || terms.has(opposite(termOf(word))))) return [];
    const tie = milestone && terms.has(wordStem) ? "named" : "chance";
    return { watches: "prompt", label: word, needs: wordStem.slice(0, -1), triggers: { keywords: [word] }, tie };
  });
}
