import picomatch from "picomatch";
import { toolName } from "../agents/agents.ts";
import type { Rule } from "../lessons/lesson.ts";
import { stem, words } from "../text/tokens.ts";
import { isCommon } from "./common-words.ts";
import { phraseOf } from "./match-prompt.ts";
import type { Matcher, PathPattern, Pattern } from "./matcher.ts";
import { requiredText } from "./required-text.ts";

// Shorter words are mostly grammar, in English and in the languages that the list of common words lacks.
const UNCOMMON_SHAPE = /^(?:[a-z][a-z\d]{2,}|[\p{L}\p{M}]{5,}|[\p{Script=Han}\p{Script=Katakana}ー]{2,})$/u;

/** Does all the slow work on a rule's triggers, once. Throws a SyntaxError on an invalid pattern. */
export function compileMatcher(rule: Pick<Rule, "triggers"> & Partial<Pick<Rule, "summary" | "solution">>): Matcher {
  const { commandPatterns = [], pathPatterns = [], toolNames = [], errorPatterns = [], keywords = [] } = rule.triggers;
  return {
    commands: commandPatterns.map(compilePattern),
    paths: pathPatterns.map(compileGlob),
    tools: toolNames.map((name) => toolName(name).toLowerCase()),
    errors: errorPatterns.map(compilePattern),
    keywords: [...new Set(keywords.map(phraseOf))].filter((phrase) => phrase.trim() !== ""),
    uncommon: keywords.length > 0 ? uncommonStems(`${rule.summary ?? ""} ${rule.solution ?? ""}`, keywords) : [],
  };
}

function compilePattern(written: string): Pattern {
  // A leading `.*` changes no answer, costs quadratic time, and would start a match outside the quotes that hold it.
  const source = new RegExp(written).source.replace(/^\^?\.\*\??/, "");
  return { source, needs: requiredText(source) };
}

function compileGlob(glob: string): PathPattern {
  const absolute = /^(?:\/|~\/|[a-z]:\/)/i.test(glob);
  const whole = glob.replace(/^\.\//, "").replace(/\/$/, "/**");
  const anywhere = absolute || whole.startsWith("**/") ? whole : `**/${whole}`;
  const { source } = picomatch.makeRe(anywhere, { dot: true, windows: false });
  const plainParts = whole.replace(/[[{(!\\].*/s, "").split(/[*?/+@]/);
  return { source, needs: [plainParts.filter(Boolean)], absolute };
}

function uncommonStems(text: string, keywords: string[]): string[] {
  const stems = words(text)
    .filter((word) => UNCOMMON_SHAPE.test(word))
    .map(stem);
  // A keyword scores once, and the scattered words of a phrase are not the phrase.
  const inKeywords = new Set(keywords.flatMap(words).map(stem));
  return [...new Set(stems)].filter((word) => !isCommon(word) && !inKeywords.has(word));
}
