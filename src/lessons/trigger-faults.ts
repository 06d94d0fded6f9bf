import picomatch from "picomatch";
import { words } from "../text/tokens.ts";
import { CHECK_KINDS, CHECK_LISTS, type Check } from "./check.ts";
import { type Rule, TRIGGER_KINDS, type Triggers } from "./lesson.ts";
import { patternFault } from "./runaway.ts";
import { IGNORE_CASE, REGEX_AS_PATH, WORD_BETWEEN_SLASHES } from "./trigger-forms.ts";
import { holdsSecret, placeholderIn } from "./wording-faults.ts";

const MAX_KEYWORD_WORDS = 4;
const MAX_STARS_IN_A_NAME = 4;

const SYNTAX = /[\\^$*+?()[\]{}|=<>"`]|(?:^| )-/;
const CONDITION = /^(?:when|whenever|before|after|any ?time|every time|each time|if you|if the)\s/i;
const ACTIVITY = /^(?!ping )(?:[a-z]+ing(?: [a-z]+){2}|(?:using|running|editing|writing) )/i;
const SENTENCE_WORD = /(?:^| )(?:the|before|after|whenever|should|sure|your) /i;
const GRAMMAR = new Set(
  "a an the when while that which is are was you your any with without to of in on for it".split(" "),
);

/** What is wrong with when a rule applies. */
export function triggerFaults({ type, triggers, opportunity = {}, check }: Rule): string[] {
  const faults = [...faultsIn(triggers, ""), ...faultsIn(opportunity, "opportunity.")];
  if (check) faults.push(...checkFaults(check, triggers));
  if (type === "check") {
    if (!check) faults.push('a check needs the field "check", or the flags --when and --ran or --changed');
  } else if (type !== "protocol" && Object.keys(triggers).length === 0) {
    faults.push(`a ${type} has no trigger: give it one, or make it a protocol`);
  } else if ((type === "nudge" || type === "guard") && !watchesCalls(triggers)) {
    faults.push(`a ${type} stops a call, so it needs a command, path or tool trigger`);
  }
  return faults;
}

export function watchesCalls({ commandPatterns = [], pathPatterns = [], toolNames = [] }: Triggers): boolean {
  return commandPatterns.length + pathPatterns.length + toolNames.length > 0;
}

function checkFaults(check: Check, { commandPatterns }: Triggers): string[] {
  const faults = CHECK_LISTS.flatMap((list) => faultsOfList(`check.${list}`, CHECK_KINDS[list], check[list]));
  if (!check.ran && !check.changed) faults.push("check needs ran (a command pattern) or changed (a glob)");
  if (check.atFinish === false && !check.before && !commandPatterns) {
    faults.push("check never holds: with atFinish false, it needs before");
  }
  return faults;
}

function faultsIn(triggers: Triggers, prefix: string): string[] {
  return TRIGGER_KINDS.flatMap((kind) => faultsOfList(prefix + kind, kind, triggers[kind]));
}

function faultsOfList(field: string, kind: keyof Triggers, list: string[] = []): string[] {
  return list.flatMap((trigger) => {
    if (holdsSecret(trigger)) return `${field} holds a secret`;
    const fault = faultOf(kind, trigger);
    return fault ? `${field}: "${trigger}" ${fault}` : [];
  });
}

function faultOf(kind: keyof Triggers, trigger: string): string | undefined {
  if (/^(?:<[^<>]*>|\{\{.*\}\}|\.{3})$/.test(trigger) && placeholderIn(trigger)) return "is an unfilled placeholder";
  const expression = trigger.replace(IGNORE_CASE, "");
  switch (kind) {
    case "commandPatterns": {
      const word = WORD_BETWEEN_SLASHES.exec(trigger)?.[1];
      if (word) return `can be read two ways: write ${word} for the word, or [/]${word}/ for the folder`;
      if (/\w\\\|[\w^]/.test(trigger)) return "can be read two ways: write a|b for either, or a \\| b for a pipe";
      if (/^\^?([a-z]+) [^"',]*[\w*], \^?\1 /.test(trigger))
        return "lists several commands: give each as a trigger of its own";
      return isProse(trigger) ? "is prose, not a command pattern such as ^git push" : patternFault(expression);
    }
    case "errorPatterns":
      // Error messages are sentences themselves.
      return CONDITION.test(trigger) ? "is prose, not a piece of an error message" : patternFault(expression);
    case "pathPatterns":
      if (REGEX_AS_PATH.test(trigger)) return "is a regular expression, not a glob such as **/*.sql";
      if (/^(?:Edit|Write|Read)\(.*\)$/.test(trigger)) return "is a permission rule: give the path and the tool apart";
      if (trigger.startsWith("!")) return "leaves files out, and a trigger can only name files";
      return isProse(trigger) ? "is prose, not a glob such as **/*.sql" : globFault(trigger);
    case "toolNames":
      if (trigger.includes("(")) return "is a permission rule: give its command or path as a trigger of that kind";
      if (/[*?]|^mcp__(?!.*__)/.test(trigger))
        return "must be one tool's whole name, such as mcp__github__create_issue";
      return /\s/.test(trigger) ? "is prose, not a tool name such as shell" : undefined;
    case "keywords":
      if (words(trigger).length === 0) return "has no letter or digit";
      if (/\\[bsw]|\.[*+]|\[\w+\]|\w\?\w/.test(trigger)) return "is a regular expression: a keyword is plain words";
      // Counted by spaces too: a dictionary splits a short Chinese phrase into many words.
      return Math.min(words(trigger).length, trigger.split(" ").length) > MAX_KEYWORD_WORDS
        ? `is prose: a keyword has at most ${MAX_KEYWORD_WORDS} words`
        : undefined;
  }
}

/** Whether a trigger describes a situation, which no command or path would ever match. */
export function isProse(trigger: string): boolean {
  if (CONDITION.test(trigger)) return true;
  if (SYNTAX.test(trigger)) return false;
  const spaced = trigger.toLowerCase().split(" ");
  const grammar = spaced.filter((word) => GRAMMAR.has(word)).length;
  return ACTIVITY.test(trigger) || SENTENCE_WORD.test(trigger) || grammar >= 2 || (grammar === 1 && spaced.length >= 5);
}

function globFault(glob: string): string | undefined {
  const starsInNames = glob.split("/").map((name) => name.match(/\*+/g)?.length ?? 0);
  if (Math.max(...starsInNames, glob.split("**").length - 1) > MAX_STARS_IN_A_NAME || /[*+]\(/.test(glob)) {
    return "can run away: it has too many wildcards, or a repeated group";
  }
  try {
    picomatch.makeRe(glob, { strictBrackets: true, debug: true });
    return undefined;
  } catch {
    return "is not a valid glob";
  }
}
