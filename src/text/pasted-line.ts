import { MAX_DICTATION_CHARS } from "./typed-text.ts";

/** A line's start says what it is, and a bound keeps every pattern's cost constant. */
const JUDGED_CHARS = 300;

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join("|"));

const LOG = anyOf(
  /^\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d|^(?:[A-Z][a-z]{2} +\d+ |\[)?\d\d:\d\d:\d\d/,
  /^\w+=\S+ \w+=|^={3} |^(?:Username|Password) for '|^[▲◇◆●○] /,
  /^\[?(?:ERROR|WARN|WARNING|INFO|DEBUG|TRACE|FATAL|FAIL|FAILED|PASS|PASSED)(?:[\]:]| +\S*[/.:[]\S|\s\s|\t)/,
  /^(?:Uncaught |Unhandled |Caused by: )?[\w.]*(?:Error|Exception|Warning)(?: \[\w+\])?: /,
  /^(?:error|warning|fatal|panic|hint|remote|zsh|bash|sh|make(?:\[\d+\])?)(?:\[\w+\]| TS\d+)?: /,
  /^at (?:.*(?::\d+|<anonymous>|:line \d+)|\w+(?:\.\w+){2,}\()|^File ".*", line \d|^Traceback \(|^goroutine \d/,
  /^npm (?:ERR!|error|warn|WARN|notice)|^ERR_[A-Z_]+\s|^ELIFECYCLE\s|^[45]\d\d [A-Z][A-Za-z ]{1,30}(?:: http| - [A-Z]{3})/,
  /^[\w@~./\\:-]+\.\w{1,6}(?::\d+|\(\d+,\d+\))(?::|$|\s+(?:[A-Z[]|error|warning))/,
  /^(?:GET|POST|PUT|PATCH|DELETE) (?:\/|http)|^\[(?!redacted)[\w:./@-]{2,30}\] [^(]/,
  /^(?:[$%❯➜λ][ \u00a0]|PS [A-Z]:|[A-Z]:\\[^>]*>|(?:\(\S+\) )?[\w.-]+@[\w.-]+(?::| \S+ [%$]))/,
  /^[─-▟⎿⏺✓✔✗✘✖⨯×]|^[=_*~^-]{4}|^--> |^\d+ +[|│]|^\d+[→\t]|^\|.*\|$/,
  /^(?:\S+ @ )?[\w./-]+\.\w{1,6}(?:\?[^\s:]*)?:\d+(?:$| [^a-z])/,
  /^(?:diff --git|@@ |\+\+\+ |--- (?:a\/|FAIL|PASS))/,
);

const CODE = anyOf(
  /^[\])}]|[{[]$|[)\]}"'];$|=>$|^\/[/*] |^\/\*\*|^#!|^#include/,
  /^<\/?[a-zA-Z][\w:-]*(?:>| [\w:-]+=).*>$|^<\/?[a-zA-Z][\w:-]*>$|^\{?"[^"]+": ?\S/,
  /^(?:import .*(?:from ["']|;$)|from [\w.]+ import |(?:export )?(?:const|let|var) \S+ ?[=:])/,
  /^(?:(?:async |pub |export )*(?:def|fn|func|function) \w+\(|class \w+[(:]|return\b.*;$)/,
  /^[\w.$[\]]+ ?[+:]?= ?\S+$|^[\w.]+\(.*\)[;,]?$|^[a-z-]+: [^ ]+;$/,
);

const LIST_ITEM = /^(?:[-*•]|\d+[.)]) /;
const WORDY = /[\p{Script=Han}\p{Script=Hangul}\p{Script=Hiragana}]{2}|(?:^| )\p{L}+,? [\p{L}']+,? \p{L}+/u;

/** `unsure` lines have no sign either way, and take after their neighbours. */
export function kindOfLine(line: string): "own" | "pasted" | "unsure" {
  const trimmed = line.trim();
  if (trimmed === "") return "unsure";
  const start = trimmed.slice(0, JUDGED_CHARS);
  if (LOG.test(start) || (start === trimmed ? CODE.test(start) : /^[[{]["{]/.test(start))) return "pasted";
  if (LIST_ITEM.test(start)) return WORDY.test(start) ? "own" : "unsure";
  return /^(?: {4}|\t)/.test(line) || !WORDY.test(start) ? "unsure" : "own";
}

/** What a program or a model puts in prose, and a person at a prompt seldom does. */
const TYPESET = anyOf(
  /^#{1,6} \S|\*\*[^*\n]{2,120}\*\*|^[•◦▪⏺] /,
  /^(?:[-*] |\d+\. )?(?:\[P\d\]|P\d\b|(?:Critical|High|Medium|Low|Major|Minor|Nit|Severity|Verdict)\b ?[:\-–—(])/,
  /✅|❌|⚠|🔴|🟠|🟡|🟢|\w\.\w{1,5}:\d+\b/,
);
/** Some people type these too, so they only add to other signs. */
const DASH_OR_ARROW = /\S ?— ?\S| → /;
const MIN_TYPESET_LINES = 3;
const MIN_DOCUMENT_CHARS = 400;

/** A line that hands over to somebody else's text: "Here is the review:", "Codex said:". */
const HANDOVER = new RegExp(
  anyOf(
    /\b(?:said|says|wrote|replied|responded|reported|reports|found|suggested|suggests)(?: this\b.{0,30}| the following)?:$/,
    /\b(?:here['’]s|here is|here are|this is|below is|pasted|following)\b.{0,80}\b(?:reviews?|reports?|response|reply|output|logs?|findings|email|analysis|audit|ticket|transcript)\b.{0,60}:$/,
    /\b(?:got|received) (?:this|these|the following|an?)\b.{0,60}:$|^(?:review )?findings:$/,
    /\b(?:reviews?|reports?|feedback|comments?|findings|response|reply|message|email|notes) (?:from|by) (?!me\b).{1,60}:$/,
  ),
  "i",
);
const FIRST_PERSON = /\b(?:I|my)(?: \w+)? (?:said|wrote|found|reported|suggested|review|report|analysis|findings)\b/i;
const MIN_HANDED_CHARS = 100;
const MAX_REMARK_CHARS = 200;

const NONE = { start: 0, end: 0 };

/**
 * Which lines of a prompt are a review, report or other document that was pasted with no mark. Either a line hands
 * over to it, or it is typeset. `lines` has undefined for those that are already known not to be the person's.
 */
export function pastedDocument(lines: (string | undefined)[]): { start: number; end: number } {
  const starts = lines.map((line) => line?.trim().slice(0, JUDGED_CHARS));
  const chars = (start: number, end: number) =>
    lines.slice(start, end).reduce((sum, line) => sum + (line?.length ?? 0), 0);
  if (chars(0, lines.length) < MIN_HANDED_CHARS) return NONE;
  const paragraphStart = (index: number) => starts.lastIndexOf("", index) + 1;
  const typeset = starts.flatMap((start, index) =>
    start && (TYPESET.test(start) || DASH_OR_ARROW.test(start)) ? index : [],
  );

  const handover = starts.findIndex(
    (start) => start?.endsWith(":") && HANDOVER.test(start) && !FIRST_PERSON.test(start),
  );
  const next = starts.findIndex((start, index) => index > handover && start !== "");
  // What follows a log or a code block is the person again.
  if (handover >= 0 && starts[next] && handover <= (typeset[0] ?? handover)) {
    const last = paragraphStart(starts.findLastIndex((start) => start !== ""));
    const isRemark = last > next && (typeset.at(-1) ?? 0) < last && chars(last, lines.length) <= MAX_REMARK_CHARS;
    const end = isRemark ? last : lines.length;
    if (chars(next, end) >= MIN_HANDED_CHARS) return { start: next, end };
  }

  if (typeset.length < MIN_TYPESET_LINES || !typeset.some((index) => TYPESET.test(starts[index] ?? ""))) return NONE;
  // The first line is the person's lead-in, unless it is typeset itself.
  const start = Math.max(paragraphStart(typeset[0] ?? 0), Math.min(typeset[0] ?? 0, 1));
  const blank = starts.indexOf("", typeset.at(-1));
  const end = blank < 0 ? Math.max(lines.length - 1, (typeset.at(-1) ?? 0) + 1) : blank;
  // With no remark beside it, a short text is what the person has to say, however it was made.
  const isAll = chars(start, end) === chars(0, lines.length);
  return chars(start, end) > (isAll ? MAX_DICTATION_CHARS : MIN_DOCUMENT_CHARS) ? { start, end } : NONE;
}
