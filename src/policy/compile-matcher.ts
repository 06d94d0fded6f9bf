import picomatch from "picomatch";
import type { Rule } from "../lessons/lesson.ts";
import { IGNORE_CASE, usualTriggers } from "../lessons/trigger-forms.ts";
import { stem, words } from "../text/tokens.ts";
import { isCommon } from "./common-words.ts";
import { phraseOf } from "./match-prompt.ts";
import type { Matcher, PathPattern, Pattern } from "./matcher.ts";
import { requiredText } from "./required-text.ts";

// Shorter words are mostly grammar, in English and in the languages that the list of common words lacks.
const UNCOMMON_SHAPE = /^(?:[a-z][a-z\d]{2,}|[\p{L}\p{M}]{5,}|[\p{Script=Han}\p{Script=Katakana}ー]{2,})$/u;
const RUNNER = /\b(?:npx|bunx|uvx|rtk|wsl|xvfb-run|cross-env|[a-z-]+(?= (?:compose )?(?:run|exec|dlx|x)\b))/g;
const SYSTEM_FOLDER =
  /^\/(?:etc|usr|var|tmp|opt|dev|proc|sys|root|home|mnt|private|Users|Library|System|Volumes)(?:\/|$)/;

/** Does all the slow work on a rule's triggers, once. Throws a SyntaxError on an invalid pattern. */
export function compileMatcher(
  rule: Pick<Rule, "triggers"> & Partial<Pick<Rule, "summary" | "solution" | "type">>,
): Matcher {
  // Intake has done this too, but not for every stored lesson, nor for a pattern that is only being tried.
  const triggers = usualTriggers(rule.triggers);
  const { commandPatterns = [], pathPatterns = [], toolNames = [], errorPatterns = [], keywords = [] } = triggers;
  const unlessRunBy = rule.type === "guard" ? [...(rule.solution?.match(RUNNER) ?? [])] : undefined;
  return {
    commands: commandPatterns.map((written) => ({ ...compileCommand(written), unlessRunBy })),
    paths: pathPatterns.flatMap(compileGlob),
    tools: toolNames.map((name) => name.toLowerCase()),
    errors: errorPatterns.map(compilePattern),
    keywords: [...new Set(keywords.map(phraseOf))].filter((phrase) => phrase.trim() !== ""),
    uncommon: keywords.length > 0 ? uncommonStems(`${rule.summary ?? ""} ${rule.solution ?? ""}`, keywords) : [],
  };
}

function compilePattern(written: string): Pattern {
  const ignoresCase = written.startsWith(IGNORE_CASE);
  // A leading `.*` changes no answer, costs quadratic time, and would start a match outside the quotes that hold it.
  const source = new RegExp(written.replace(IGNORE_CASE, "")).source.replace(/^\^?\.\*\??/, "");
  return ignoresCase ? { source, needs: [], flags: "i" } : { source, needs: requiredText(source) };
}

function compileCommand(written: string): Pattern {
  const pattern = compilePattern(written);
  const isChained = /\\\||\[[|&;]+\]|&&|;/.test(written.replace(/\[\^[^\]]*\]/g, ""));
  return isChained ? { ...pattern, chained: true } : pattern;
}

/** As in .gitignore, a plain name is also a folder with all that it holds, and a leading slash is the checkout's top. */
function compileGlob(glob: string): PathPattern[] {
  const whole = glob
    .replace(/^\.\//, "")
    .replace(/\/$/, "/**")
    // `app/(auth)/` is a folder's name.
    .replace(/(?<![?*+@!\\])\(([^()|]*)\)/g, "\\($1\\)");
  const plainParts = whole.replace(/[[{(!\\].*/s, "").split(/[*?/+@]/);
  const needs = plainParts.filter(Boolean).map((part) => [part]);
  const compiled = (pattern: string, absolute: boolean): PathPattern => {
    const namesFiles = /[*?][^/]*$/.test(pattern) && !/\/\*[\w-]+\*$/.test(pattern);
    const forms = namesFiles ? [pattern] : [pattern, `${pattern}/**`];
    const sources = forms.map((form) => picomatch.makeRe(form, { dot: true, windows: false }).source);
    return { source: sources.join("|"), needs, absolute };
  };
  if (!/^(?:\/|~(?:\/|$)|[A-Z]:\/)/.test(whole))
    return [compiled(whole.startsWith("**/") ? whole : `**/${whole}`, false)];
  const fromTop = whole.startsWith("/") && !SYSTEM_FOLDER.test(whole);
  return [compiled(whole, true), ...(fromTop ? [compiled(whole.slice(1), false)] : [])];
}

function uncommonStems(text: string, keywords: string[]): string[] {
  const stems = words(text)
    .filter((word) => UNCOMMON_SHAPE.test(word))
    .map(stem);
  // A keyword scores once, and the scattered words of a phrase are not the phrase.
  const inKeywords = new Set(keywords.flatMap((text) => words(text)).map(stem));
  return [...new Set(stems)].filter((word) => !isCommon(word) && !inKeywords.has(word));
}
