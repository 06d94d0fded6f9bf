import { escapeRegExp } from "es-toolkit";
import type { Cause } from "./cause.ts";

const BAD_SYNTAX = [
  /unmatched ["'`]$|parse error (?:near|in command substitution)|bad substitution/m,
  /unexpected EOF while looking for matching|syntax error(?: near unexpected token|: unexpected end of file)/,
  /Syntax error: (?:Unterminated quoted string|EOF in backquote|.{1,20} unexpected)/,
];
const BACKTICK_IN_DOUBLE_QUOTES = /(?:^|[\s=])"(?:[^"\\`]|\\.){0,2000}`/;

const shell = { sharing: [[]], mendedBy: ["quoting"] } satisfies Partial<Cause>;

export const SHELL_CAUSES: Cause[] = [
  {
    ...shell,
    name: "glob characters",
    trigger: ({ subject }) =>
      subject.startsWith("-") ? String.raw`^\w+ [^"']*--\w+=\*` : String.raw`^\w+ [^"'\\]*(?:/[[(]|\?\w+=)`,
    says: [/(?:no matches found|bad pattern): (\S*(?:\[|\(|\?\w+=)\S*)/, /no matches found: (-\S+)/],
    blamesWord: true,
    clarity: 0.85,
    reason: "zsh reads brackets, `?` and `*` in an unquoted argument as a glob, and stops when nothing matches.",
    advice: "Put paths, URLs and options that hold such characters in single quotes.",
  },
  {
    ...shell,
    name: "empty glob",
    says: [/no matches found: (\S+)/, /No matches for wildcard '([^']+)'/],
    blamesWord: true,
    // Whoever silences the errors is asking whether the files exist.
    holds: ({ command, failure }) => command.program !== "ls" && !failure.call.text.includes("2>/dev/null"),
    clarity: 0.65,
    reason: "The shell stops the whole command when an unquoted glob matches nothing.",
    advice: "Quote the pattern and let the tool expand it, as with `rg -g` or `find -name`.",
  },
  {
    ...shell,
    name: "reserved variable",
    mendedBy: [],
    says: [/read-only variable: (\w+)/, /(?<= )(\w+): readonly variable/, /Cannot overwrite variable (\w+)/],
    sharing: [["subject"]],
    clarity: 0.9,
    reason: "The shell reserves the variable {subject}.",
    advice: "Give the variable another name.",
  },
  {
    ...shell,
    name: "equals expansion",
    trigger: () => "^echo ==",
    errorTrigger: () => String.raw`\d: =\S* not found`,
    says: [/(?<=:\d+: )=+\S* not found/],
    faultyWord: /^==/,
    clarity: 0.9,
    reason: "zsh expands a word that starts with `=`.",
    advice: "Quote separators such as `'==='`, and compare with `=` inside `[ ]`.",
  },
  {
    ...shell,
    name: "exclamation mark",
    says: [/event not found/, /\\!=/, /(?<=[ (])\\!(?=\w)/],
    faultyWord: /!/,
    typed: /!/,
    holds: ({ output }) => /error|not found|unexpected/i.test(output),
    clarity: 0.7,
    reason: "A `!` in an inline command is escaped or expanded before the program sees it.",
    advice: "Avoid `!` in inline code, or pass the code in a file or a quoted heredoc.",
  },
  {
    ...shell,
    name: "backticks",
    typed: /`/,
    faultyWord: /^"[^"]*`/,
    says: [...BAD_SYNTAX, /command not found|[Pp]ermission denied/],
    holds: ({ failure, output }) =>
      BACKTICK_IN_DOUBLE_QUOTES.test(failure.call.text.replace(/\$\(cat <<[\s\S]*/, "")) &&
      /^\S*(?:sh|\(eval\)):/m.test(output),
    clarity: 0.85,
    reason: "The shell runs whatever stands between backticks inside double quotes.",
    advice: "Put text that holds backticks in single quotes, or pass it in a file.",
    trigger: ({ command }) => `^${escapeRegExp(command.program)} [^"']*"[^"\\\\]*\``,
  },
  {
    ...shell,
    name: "line continuation",
    errorTrigger: () => "(?:permission denied|command not found): *$",
    says: [/(?:permission denied|command not found): *$/m],
    typed: /\\\n/,
    clarity: 0.75,
    reason: "A backslash at the end of a line reaches the shell as an empty word.",
    advice: "Keep the command on one line.",
  },
  {
    ...shell,
    name: "quoting",
    says: [...BAD_SYNTAX, /ParserError|The string is missing the terminator/],
    sharing: [["message"], []],
    clarity: 0.45,
    reason: "The shell could not parse the line.",
    advice: "Quote arguments that hold parentheses or quotes, and move long logic into a script file.",
  },
  {
    name: "shell protects files",
    says: [
      /^(?:(?:cp|mv): )?overwrite .{1,300}\?|^(?:rm: )?remove .{1,300}\? ?$/m,
      /file exists: \S+|cannot overwrite existing file/,
    ],
    sharing: [[]],
    mendedBy: ["flags", "program"],
    clarity: 0.75,
    reason: "The person's shell asks before it replaces or removes a file, and nobody is there to answer.",
    advice: "When a file is meant to be replaced, say so: `command cp -f`, `command mv -f` or `>|`.",
  },
];
