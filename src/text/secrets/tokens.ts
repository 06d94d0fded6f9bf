import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { once } from "es-toolkit";
import { isHex, isPath, looksRandom, type Range } from "./looks.ts";
import { isInOtherWord, type Name } from "./names.ts";

const SHORTEST_TOKEN = 16;
const MOST_NAMES_NEAR = 20;
// Most long runs are a word or a name in camel case.
const PLAIN_NAME = /(?![A-Za-z]{32})[A-Za-z][a-z]+(?:[A-Z][a-z]{2,})*(?![A-Za-z\d])/y;
const IN_WORD = /[\w+/.~|-]/;
const REST_OF_WORD = /(?:[\w+/.~|-]*[\w+/])?(?:={1,2}(?![\w"']{2}))?/y;
// An escape or a colour code ends in a letter or digit, which hides where the next word begins.
const ESCAPE_END = /^(?:\\[nrt]|%[23][\dA-F]|[[;]\d{1,3}m)/;
const MOST_LIBRARY_CHARS = 2000;

/** Tokens that secretlint lacks, or knows only at their full length: one that was cut short still gives much away. */
const OTHER_SHAPES = new RegExp(
  `\\b(?:${[
    /sk-(?=[\w-]{0,80}?(?:\d|[A-Za-z]{20}))[\w-]{20,}/,
    /[sr]k_(?:live|test)_\w{10,}/,
    /(?:whsec|gh[pousr]|github_pat|npm|hf|gsk|shpat|sbp|sb_secret|dop_v1|lin_api|ntn|r8)_(?=\w{0,30}[A-Za-z\d]{20})\w{20,}/,
    /(?:glpat|xox[abeoprs]|xapp|GOCSPX|pypi|xai|pplx|tvly|nvapi)-(?=[\w-]{0,60}[A-Za-z\d]{12})[\w-]{16,}/,
    /(?:AIza|ya29\.)[\w-]{30,}/,
    /A[KS]IA[A-Z\d]{16}/,
    /SG\.[\w-]{16,}\.[\w-]{16,}/,
    /AGE-SECRET-KEY-1[A-Z\d]{40,}/,
    /eyJ[\w-]{8,2000}\.[\w-]{8,}\.[\w-]*/,
  ]
    .map(({ source }) => source)
    .join("|")})`,
  "g",
);

/** Keys and tokens: by their shape, or as a random word close to a word such as "key". */
export function findTokens(text: string, runs: number[], names: Name[]): Range[] {
  const found: Range[] = [];
  let seenTo = 0;
  let nextName = 0;
  for (const run of runs) {
    PLAIN_NAME.lastIndex = run;
    if (run < seenTo || PLAIN_NAME.test(text)) continue;
    const [start, end] = wordAround(text, run);
    seenTo = end;
    const word = text.slice(start, end);
    if (word.length < SHORTEST_TOKEN) continue;
    const known = isHex(word) ? [] : shapesIn(word);
    for (const [from, to] of known) found.push([start + from, start + to]);
    if (known.length > 0) continue;

    while ((names[nextName]?.end ?? Number.POSITIVE_INFINITY) < start - NEAR_CHARS) nextName++;
    const near = names.slice(nextName, nextName + MOST_NAMES_NEAR).filter((name) => name.start < end + NEAR_CHARS);
    if (near.length > 0 && !isPath(word) && looksRandom(word) && isCalledSecret(text, [start, end], near)) {
      found.push([start, end]);
    }
  }
  return found;
}

function wordAround(text: string, index: number): Range {
  let start = index;
  while (start > 0 && IN_WORD.test(text.charAt(start - 1))) start--;
  start += (ESCAPE_END.exec(text.slice(Math.max(0, start - 1), start + 4))?.[0].length ?? 1) - 1;
  REST_OF_WORD.lastIndex = index;
  REST_OF_WORD.test(text);
  return [start, REST_OF_WORD.lastIndex];
}

function shapesIn(word: string): Range[] {
  if (word.search(OTHER_SHAPES) >= 0) {
    return Array.from(word.matchAll(OTHER_SHAPES), ({ 0: token, index }) => [index, index + token.length]);
  }
  // Asking the library takes as long as searching a page, so it sees only what could be a prefix and a random body.
  const couldBeToken = /(?:^|\/)(?:[A-Za-z]{2,8}[_.-][\w+/.-]{20}|[a-z]{3,4}[\da-f]{32}|[A-Z\d]{20}$)/.test(word);
  return couldBeToken && /[A-Z]|[\da-f]{32}/.test(word) ? library()(word.slice(0, MOST_LIBRARY_CHARS)) : [];
}

// These read whole files, URLs or comments. A pasted "secretlint-disable" must switch nothing off.
const NOT_FOR_WORDS = /-(?:gcp|basicauth|privatekey|database-connection-string|filter-comments)$/;

/** Secretlint's engine is asynchronous and made for files, but its rules are plain functions that report ranges. */
const library = once(() => {
  let reported: Range[] = [];
  const context = { createTranslator: () => () => "", report: ({ range }: { range: Range }) => reported.push(range) };
  const scanners = rules
    .filter(({ meta }) => !NOT_FOR_WORDS.test(meta.id))
    .map((rule) => rule.create(context as never, { enableIDScanRule: true } as never));
  return (content: string): Range[] => {
    reported = [];
    for (const { file } of scanners) file?.({ content } as never);
    return reported;
  };
});

const NEAR_CHARS = 80;
const WORDS_BEFORE = 8;
const WORDS_AFTER = 4;
const WORDS_BEFORE_HEX = 5;
const CALLED_SOMETHING_ELSE =
  /(?:commit|sha\d*|hash|digest|checksum|fingerprint|integrity|session|branch|[\W_]id|(?:public|pub|cache|idempotency|primary|publishable)[ _-]?key|uuid|ssh-\w+)s?(?: is)?[\W_]{0,6}$/i;
const CAMEL_CASE_ID = /[a-z]I[dD]\W{0,6}$/;
const MARKUP = /<\/?\w+>|```\w*/g;
/** As in `tool login KEY`, `tool auth init -t KEY` and `["Authorization"] = "KEY"`. */
const LEADS_TO_ARGUMENT = /^(?:orization)?["'\] =]+(?:(?:\w+ )?-[\w-]+[ =])?$/;
const OWN_ID = /^(?:toolu|call|msg|req|resp|agent|sha\d+|pk|price|prod|cus|user|task|run|wf)[_-]/;

function isCalledSecret(text: string, [start, end]: Range, near: Name[]): boolean {
  const word = text.slice(start, end);
  const before = text.slice(Math.max(0, start - NEAR_CHARS), start);
  if (OWN_ID.test(word) || isMadeOfWords(word) || CALLED_SOMETHING_ELSE.test(before) || CAMEL_CASE_ID.test(before)) {
    return false;
  }
  const names = near.filter((name) => !isInOtherWord(text, name));
  const earlier = names.findLast((name) => name.end <= start);
  if (earlier) {
    const between = text.slice(earlier.end, start);
    if (!isHex(word)) return wordsIn(between) <= WORDS_BEFORE;
    // "Fix login" and a commit are often neighbours, above all in a log.
    const isInLog = /\n.*\w/.test(between.replace(MARKUP, "")) || (between.endsWith("\n") && text.charAt(end) === " ");
    const isLoose = isInLog || (/^(?:login|auth|pass|pwd)$/i.test(earlier.word) && !LEADS_TO_ARGUMENT.test(between));
    return word.length >= 24 && !isLoose && wordsIn(between) <= WORDS_BEFORE_HEX;
  }
  const later = names.find((name) => name.start >= end);
  if (!later || word.length < 20 || (isHex(word) && word.length !== 32)) return false;
  const between = text.slice(end, later.start);
  return !between.includes("\n") && wordsIn(between) <= WORDS_AFTER;
}

const wordsIn = (text: string) => text.match(/[\p{L}\p{N}_]+/gu)?.length ?? 0;

/** A name with a hash at its end, as branches, containers and bundles have. */
const isMadeOfWords = (word: string) => (word.match(/(?:^|[_./-])[a-z]{3,}(?=[_./-]|$)/g)?.length ?? 0) >= 3;
