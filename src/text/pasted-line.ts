/** A line's start says what it is, and a bound keeps every pattern's cost constant. */
const JUDGED_CHARS = 300;

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join("|"));

const LOG = anyOf(
  /^\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d|^(?:[A-Z][a-z]{2} +\d+ |\[)?\d\d:\d\d:\d\d/,
  /^\w+=\S+ \w+=|^={3} |^(?:Username|Password) for '|^[▲◇◆●○] /,
  /^\[?(?:ERROR|WARN|WARNING|INFO|DEBUG|TRACE|FATAL|FAIL|FAILED|PASS|PASSED)(?:[\]:]| +\S*[/.:[]\S|\s\s|\t)/,
  /^(?:Uncaught |Unhandled |Caused by: )?[\w.]*(?:Error|Exception|Warning)(?: \[\w+\])?: /,
  /^(?:error|warning|fatal|panic|hint|remote|zsh|bash|sh|make(?:\[\d+\])?)(?:\[\w+\]| TS\d+)?: /,
  /^at .*(?::\d+|<anonymous>|:line \d+)|^File ".*", line \d|^Traceback \(|^goroutine \d|^npm (?:ERR!|error|warn)/,
  /^[\w@~./\\:-]+\.\w{1,6}(?::\d+|\(\d+,\d+\))(?::|$|\s+(?:[A-Z[]|error|warning))/,
  /^(?:GET|POST|PUT|PATCH|DELETE) (?:\/|http)|^\[(?!redacted)[\w:./@-]{2,30}\] [^(]/,
  /^(?:[$%❯➜λ][ \u00a0]|PS [A-Z]:|[A-Z]:\\[^>]*>|(?:\(\S+\) )?[\w.-]+@[\w.-]+(?::| \S+ [%$]))/,
  /^[─-▟⎿⏺✓✔✗✘✖⨯×]|^[=_*~^-]{4}|^--> |^\d+ +[|│]|^\d+[→\t]|^\|.*\|$/,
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
