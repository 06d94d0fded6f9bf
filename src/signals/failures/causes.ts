import type { ShellCommand } from "../../shell/commands.ts";
import type { Remedy } from "./find-fix.ts";
import { isReader, isScaffolding } from "./programs.ts";

/** What must be the same in two failures of a cause for them to be one mistake. */
export type Facet = "subject" | "program" | "head";

/** A kind of failure that can happen in any project and with any tool. */
export interface Cause extends Omit<Remedy, "offender" | "needed"> {
  /** How shells and tools word it. The first group of a match is the subject. */
  says: RegExp;
  /** What the command line must hold. */
  typed?: RegExp;
  /** The subject is a word of the command. Without this, a test's output could quote any message. */
  blamesWord?: boolean;
  /** Finds the word at fault, as written, where the message does not name it. */
  faultyWord?: RegExp;
  /** It needs a sandbox. */
  sandbox?: boolean;
  holds?: (subject: string, commands: ShellCommand[], output: string) => boolean;
  sharing?: Facet[];
  /** What they must share at the least, if nothing shares all of `sharing`. */
  kin?: Facet[];
  /** The cause whose kin it joins, if not its own. */
  kinOf?: string;
  /** It is one mistake only within one project. */
  local?: boolean;
}

const anyOf = (...wordings: RegExp[]) => new RegExp(wordings.map(({ source }) => source).join("|"), "m");

const NOT_FOUND = anyOf(
  /command not found: ([\w.+-]+)/,
  /(?<![\w.+-])([\w.+-]+): (?:command )?not found$/,
  /'([\w.+-]+)' is not recognized as|Unknown command: ([\w.+-]+)$|(Python) was not found; run without/,
  // bash in Spanish, Portuguese, French, German, Japanese and Chinese, and PowerShell in any language.
  /(?<![\w.+-])([\w.+-]+) ?[:：] ?(?:orden no encontrada|comando não encontrado|commande introuvable|(?:Befehl|Kommando) nicht gefunden|コマンドが見つかりません|未找到命令)/,
  /ObjectNotFound: \(([\w.+-]+):String\)/,
);
const BAD_SYNTAX = anyOf(
  /unmatched ["'`]$|parse error (?:near|in command substitution)|bad substitution|The string is missing the terminator/,
  /unexpected EOF while looking for matching|syntax error(?: near unexpected token|: unexpected end of file)/,
  /Syntax error: (?:Unterminated quoted string|EOF in backquote)/,
);
const MISSING_PATH = anyOf(
  /no such file or directory: (\S+)|pathspec '([^']+)' did not match any file|stat (\S+): directory not found/,
  /ambiguous argument '([^'.][^']*\.[a-z]+)': unknown revision or path/,
  /(?<![^\s'"])([^\s'":]+)['"]?: (?:open: )?No such file or directory/,
  /(?:[Nn]o such file or directory[,:] (?:\w+ )?|can't open file |Cannot find path |file or directory not found: )'([^\s']+)/,
);
const REFUSED = "(?:[Oo]peration not permitted|EPERM|Read-only file system|EROFS|Permission ?Denied)";
const WANTS_FILES = /^(?:ls|cat|wc|head|tail|du|stat|cp|mv|rm)$/;
const INSTALLS = /\b(?:install|i|ci|sync|add|restore|activate)\b/;

const runs = (subject: string, commands: ShellCommand[]) =>
  commands.some(({ program, wrappers }) => [program, ...wrappers].includes(subject.toLowerCase()));

const sandbox = { sandbox: true, mendedBy: ["escalation", "environment"] } satisfies Partial<Cause>;

// How linters name the rule that was broken: `E501`, `[subject-empty]`, `no-console`, `Style/Alias` or `(errcheck)`.
const LINT_RULE = anyOf(
  /(?<=:\d+:? (?:error )?)(?!TS|CS)([A-Z]{1,4}\d{3,4}(?:\/[\w-]+)?) |\[([a-z]+(?:-[a-z]+)+)\]$/,
  /(?<=^\d+:\d+ +error .* {2})([@\w/-]+)$|\b(lint\/\w+\/\w+)|(?<=: [CWE]: (?:\[\w+\] )?)(\w+\/\w+)|(?<=:\d+:\d+: .* )\(([a-z]+)\)$/,
);
const FAILED_TESTS = /\btests? (?:\w+ )?(?:failed|results|summary)|\b[1-9]\d* fail|^--- FAIL|AssertionError/im;

const hook = {
  typed: /\bgit\b.*\b(?:commit|push)\b/,
  faultyWord: /^(?:commit|push)$/,
  // git itself lints nothing, so findings in a line that runs nothing else come from a hook.
  holds: (_subject, commands, output) =>
    !FAILED_TESTS.test(output) &&
    (/hook|pre-commit|pre-push|commit-msg/i.test(output) ||
      commands.every((one) => one.program === "git" || isReader(one) || isScaffolding(one))),
  local: true,
  mendedBy: [],
} satisfies Partial<Cause>;

/**
 * The first that fits is the cause: a sandbox or the shell stops a command before its own errors can arise. A cause
 * says how failures group, what can have mended them and what to advise. It has no say in whether they are mistakes.
 */
const causes = {
  "sandbox port": { ...sandbox, says: new RegExp(`\\b(?:listen|bind|[Ss]ocket\\w*)\\b(.{0,60}?)${REFUSED}`) },
  "sandbox git": { ...sandbox, says: new RegExp(`\\.git/(.{0,200}?)(?:${REFUSED}|Permission denied)`) },
  "sandbox cache": {
    ...sandbox,
    says: new RegExp(`[Cc]ache(.{0,250}?)(?:${REFUSED}|[Pp]ermission denied|EACCES)|${REFUSED}(.{0,100}?)[Cc]ache`),
  },
  "sandbox network": {
    ...sandbox,
    mendedBy: ["escalation"],
    says: anyOf(
      /no such host|[Cc]ould(?: not|n't) resolve host(?:name)?|ENOTFOUND|EAI_AGAIN|UnknownHostException|dns error/,
      /failure in name resolution|nodename nor servname provided|Name or service not known|[Nn]etwork is unreachable/,
      /error connecting to (?=[\w.]+$)|connect: operation not permitted|connect EPERM/,
    ),
  },
  "sandbox file": { ...sandbox, says: new RegExp(`(?<=^(?:mkdir|rm|ln|cp|mv|touch|tee|chmod)): (.*)${REFUSED}`, "m") },
  sandbox: {
    ...sandbox,
    says: new RegExp(`${REFUSED}|Sandbox\\(?Denied|failed in sandbox`),
    sharing: ["program"],
    kin: [],
  },
  "long sleep": { says: /^Blocked: (?:standalone )?sleep /m, faultyWord: /^sleep$/, mendedBy: [] },
  "bash in PowerShell": {
    says: anyOf(
      /The token '(?:&&|\|\|)' is not a valid statement separator|Missing file specification after redirection operator/,
      /The '<' operator is reserved|'(?:head|tail|grep|sed|awk|export|wc|which|touch|xargs)' is not recognized as/,
    ),
    faultyWord: /^(?:head|tail|grep|sed|awk|export|wc|which|touch|xargs)$/,
    mendedBy: [],
  },
  "PowerShell in bash": {
    says: /\b(?:Get|Set|Select|Remove|New|Write|Test|Where|ForEach|Out)-[A-Z]\w+: command not found/,
    faultyWord: /^[A-Z][a-z]+-[A-Z]\w+$/,
    mendedBy: [],
  },
  "Windows path": {
    says: /[A-Z]:\\{1,2}(?:tmp|[a-z])\\|Cannot find module '\/[a-z]\/|(?<=cd: )[A-Z]:\w+: No such/,
    holds: (_subject, _commands, output) => /ENOENT|No such file|Cannot find|not found/i.test(output),
    mendedBy: ["path", "environment"],
  },
  glob: {
    says: /(?:no matches found|bad pattern): (\S+)|No matches for wildcard '([^']+)'/,
    // `ls *.log` asks whether such files exist, and would fail with the glob quoted too.
    holds: (subject, commands) =>
      /[?[]/.test(subject) ||
      !commands.some(({ program, argv }) => WANTS_FILES.test(program) && argv.some((word) => word.includes("*"))),
    mendedBy: ["quoting"],
  },
  "reserved variable": {
    says: /read-only variable: (\w+)|(?<= )(\w+): readonly variable|Cannot overwrite variable (\w+)/,
    sharing: ["subject"],
    mendedBy: [],
  },
  "equals sign": { says: /(?<=:\d+): =(\S*) not found/, faultyWord: /^==/, mendedBy: ["quoting"] },
  backticks: {
    says: anyOf(BAD_SYNTAX, /(?<=^\S*(?:sh|\(eval\)):.{0,80})(?:command not found|[Pp]ermission denied)/),
    typed: /^(?=[^`]*`)(?![\s\S]*<<)[\s\S]*?[\s=]"(?:[^"\\`]|\\.){0,2000}`/,
    faultyWord: /^"[^"]*`/,
    mendedBy: ["quoting"],
  },
  "shell syntax": { says: BAD_SYNTAX, mendedBy: ["quoting"] },
  "pattern read as a flag": {
    says: /unrecognized (?:flag|option)|invalid option/,
    typed: /\b(?:rg|grep)(?: -[a-df-zA-Z]+)* ["']-/,
    faultyWord: /^["']-/,
    sharing: ["program"],
    mendedBy: ["flags"],
    mends: ({ added }) => added.includes("--") || added.includes("-e"),
  },
  "unknown flag": {
    says: anyOf(
      /(?:[Uu]nknown|[Uu]nrecogni[sz]ed|[Ii]nvalid|[Ii]llegal|[Uu]nsupported|[Nn]o such|bad) (?:command[- ]line |shorthand )?(?:option|flag|switch|arguments?|parameter)s?(?: --(?= )|:)? ?[`'"‘]?(-{0,2}\w[\w-]*)/,
      /(?:[Uu]nexpected|Found) (?:argument|option) ['"`](-[\w-]*)|flag provided but not defined: (-[\w-]+)/,
      /parameter cannot be found that matches parameter name '(\w+)'|The "(--?[\w-]+)" option does not exist/,
    ),
    blamesWord: true,
    sharing: ["program", "subject"],
    kin: ["head"],
    mendedBy: ["flags"],
    keeps: 0.3,
  },
  "unknown command": {
    says: anyOf(
      /(?:[Uu]nknown|[Uu]nrecognized|[Nn]o such|[Ii]nvalid) (?:sub)?command:? [`'"]?([\w:-]+)/,
      /invalid choice: '([\w:-]+)'|'([\w-]+)' is not a \w+ command|No rule to make target [`']([\w:-]+)'/,
      /(?:[Mm]issing script:|Script not found) ["']?([\w:-]+)|(?:Command|Task) ["']([\w:-]+)["'] not found/,
    ),
    blamesWord: true,
    holds: (subject, commands) => !runs(subject, commands),
    sharing: ["program", "subject"],
    local: true,
    mendedBy: ["prefix", "program", "subcommand", "folder", "flags"],
  },
  "hook rule": { ...hook, says: LINT_RULE, sharing: ["subject"], kin: [] },
  "git hook": {
    ...hook,
    says: /^- hook id: ([\w.-]+)|^✖ ([\w-]+).*:$|(?:pre-commit|pre-push|commit-msg)\b.{0,20}?(?:failed|exited)|\bhook\b.{0,40}failed/m,
    sharing: ["subject"],
    kin: [],
    kinOf: "hook rule",
  },
  "git lock": { says: /index\.lock': File exists/, mendedBy: [] },
  "ignored path": {
    says: /paths are ignored by one of your \.gitignore files(?=:\n(.+))/,
    blamesWord: true,
    sharing: ["subject"],
    kin: [],
    local: true,
    mendedBy: [],
  },
  "missing program": {
    says: NOT_FOUND,
    holds: runs,
    sharing: ["subject"],
    mendedBy: ["prefix", "wrapper", "program", "environment"],
    steps: /^(?:source|\.|export) |\bactivate\b/,
  },
  "missing dependency": {
    says: NOT_FOUND,
    kin: [],
    kinOf: "missing module",
    local: true,
    mendedBy: ["prefix", "environment"],
    steps: INSTALLS,
  },
  /** Whichever module it misses first, the interpreter is not the project's. */
  "missing Python module": {
    says: /No module named '?(\w+)/,
    local: true,
    mendedBy: ["prefix", "program", "environment", "folder"],
    steps: INSTALLS,
    needsProof: true,
  },
  "missing module": {
    says: /Cannot find (?:module|package) ['"]([@\w][\w@/-]*)['"](?! or its)|cannot load such file -- ([\w/-]+)/,
    sharing: ["subject"],
    kin: [],
    local: true,
    mendedBy: ["prefix", "program", "environment", "folder"],
    steps: INSTALLS,
    needsProof: true,
  },
  "not executable": {
    says: /permission denied: (\S+\/\S+)|(?<=sh: (?:line \d+: )?)(\S+\/\S+): Permission denied/,
    holds: (subject, commands) => commands.some(({ argv }) => argv[0] === subject),
    sharing: ["subject"],
    mendedBy: ["prefix"],
    steps: /^chmod/,
  },
  "no terminal": {
    says: /not a (?:TTY|tty|terminal)|a terminal is required|Raw mode is not supported|(?:requires|needs) (?:a TTY|an interactive)/,
    sharing: ["program"],
    mendedBy: ["flags", "environment"],
  },
  "guessed schema": {
    says: anyOf(
      /no such (?:column|table): ([\w.]+)|Unknown column '([\w.]+)'|Invalid (?:column|object) name '([\w.]+)'/,
      /(?:column|relation) "?([\w.]+)"? (?:of relation \S+ )?does not exist/,
    ),
    typed: /\b(?:select|insert|update)\b|<</i,
    local: true,
    mendedBy: [],
  },
  /** It takes the place of a missing path, or of any error that a change of folder mended. */
  "wrong folder": { says: /\bor any parent directory/, mendedBy: ["folder", "path"] },
  "missing path": {
    says: MISSING_PATH,
    sharing: ["subject"],
    local: true,
    mendedBy: ["folder", "path", "quoting"],
    keeps: 0.3,
  },
} satisfies Record<string, Cause>;

export type CauseName = keyof typeof causes;
export const CAUSES: Record<CauseName, Cause> = causes;
