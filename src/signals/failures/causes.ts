import { anyOf, type Cause } from "./cause.ts";
import { GIT_CAUSES } from "./git-causes.ts";
import { runs, SETUP_CAUSES } from "./setup-causes.ts";

const BAD_SYNTAX = anyOf(
  /unmatched ["'`]$|parse error (?:near|in command substitution)|bad substitution|The string is missing the terminator/,
  /unexpected EOF while looking for matching|syntax error(?: near unexpected token|: unexpected end of file)/,
  /Syntax error: (?:Unterminated quoted string|EOF in backquote)/,
);
// As the C library says it in English, German, French, Spanish, Portuguese, Russian, Japanese and Chinese.
const NO_SUCH_FILE =
  "No such file or directory|Datei oder Verzeichnis nicht|Aucun fichier ou|No existe el|Arquivo ou diretório inex|Нет такого файла|そのようなファイル|没有那个文件";
const MISSING_PATH = anyOf(
  /no such file or directory: (\S+)|pathspec '([^']+)' did not match any file|stat (\S+): directory not found/,
  /ambiguous argument '([^'.][^']*\.[a-z]+)': unknown revision or path/,
  new RegExp(`(?<![^\\s'"‘])([^\\s'"‘’:]+)['"’]?: (?:open: )?(?:${NO_SUCH_FILE})`),
  /(?:[Nn]o such file or directory[,:] (?:\w+ )?|can't open file |Cannot find path |file or directory not found: )'([^\s']+)/,
);
const REFUSED = "(?:[Oo]peration not permitted|EPERM|Read-only file system|EROFS|Permission ?Denied|Access is denied)";
const INLINE_SOURCE = /<string>|<stdin>|\[eval|\[stdin|^-e:\d/m;
const WANTS_FILES = /^(?:ls|cat|wc|head|tail|du|stat|cp|mv|rm)$/;

const sandbox = { sandbox: true, mendedBy: ["escalation", "environment"] } satisfies Partial<Cause>;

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
      /Temporary failure resolving|blocked by (?:the )?network allowlist|[Nn]etwork access is (?:disabled|restricted)/,
    ),
  },
  "sandbox file": { ...sandbox, says: new RegExp(`(?<=^(?:mkdir|rm|ln|cp|mv|touch|tee|chmod)): (.*)${REFUSED}`, "m") },
  sandbox: {
    ...sandbox,
    says: new RegExp(`${REFUSED}|Sandbox\\(?Denied|failed in sandbox|bwrap: `),
    sharing: ["program"],
    kin: [],
  },
  "long sleep": { says: /^Blocked: (?:standalone )?sleep /m, faultyWord: /^sleep$/, mendedBy: [] },
  "kills its own shell": {
    // The shell dies before it can say anything, so only the exit code tells.
    says: /^/,
    exitCodes: [143, 144],
    typed: /\bpkill (?:-\w+ )*-\w*f\b/,
    faultyWord: /^pkill$/,
    mendedBy: [],
  },
  "bash in PowerShell": {
    says: anyOf(
      /The token '(?:&&|\|\|)' is not a valid statement separator|Missing file specification after redirection operator/,
      /(?<=FullyQualifiedErrorId : )(?:InvalidEndOfLine|MissingFileSpecification|RedirectionNotSupported)/,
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
    says: /[A-Z]:\\{1,2}(?:tmp|[a-z])\\|Cannot find module '\/[a-z]\/|(?<=cd: |')[A-Z]:\w[\w.-]*'?: No such/,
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
  "exclamation mark": {
    says: /\\!=|(?<=[ (])\\!(?=[\w(])|(?<=!\S*: )event not found/,
    typed: /!/,
    faultyWord: /!/,
    holds: (_subject, _commands, output) => /error|not found|unexpected/i.test(output),
    mendedBy: ["quoting"],
  },
  "empty word": { says: /(?:permission denied|command not found): *$(?<=^\S*(?:sh|\(eval\)):.{0,32})/m, mendedBy: [] },
  "parentheses in a path": {
    says: /syntax error near unexpected token `\('|unknown (?:file attribute|sort specifier)|number expected|missing end of string/,
    typed: /\/\([\w-]+\)/,
    faultyWord: /^[^"']*\/\([\w-]+\)/,
    mendedBy: ["quoting"],
  },
  "dollar in a path": {
    // What is left of the path once the name is taken out.
    says: /(?:\/\/[\w./-]+|[/.]\.\w+|\/)'?:? (?:No such file|did not match any file)/,
    typed: /\s[\w./-]+[/.]\$[a-z]/,
    faultyWord: /^[\w./-]+[/.]\$[a-z]/,
    // A variable that the line sets, or loops over, is meant to be expanded.
    holds: (_subject, _commands, _output, text) => !/\b(?:for|read) |(?:^|[\s;])[a-z]\w*=/.test(text),
    mendedBy: ["quoting"],
  },
  "protected file": {
    says: /^(?:(?:cp|mv): overwrite|rm: remove) (?=.{1,300}\?)|not overwritten$|cannot overwrite existing file|(?<=:\d+): file exists: /m,
    mendedBy: [],
  },
  "deleted folder": {
    says: /cannot access parent directories|Unable to read current working directory|uv_cwd|[Ww]orking directory .{0,200}(?:was deleted|no longer exists)/,
    mendedBy: [],
  },
  backticks: {
    says: anyOf(BAD_SYNTAX, /(?:command not found|[Pp]ermission denied)(?<=^\S*(?:sh|\(eval\)):.{0,97})/),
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
      /(?:[Mm]issing script:|Script not found|find a script named|not contain recipe|how to build task) [`"']?([\w:-]+)|(?:Command|[Tt]ask) ["']([\w:-]+)["'] not found/,
    ),
    blamesWord: true,
    holds: (subject, commands) => !runs(subject, commands),
    sharing: ["program", "subject"],
    kin: ["program"],
    local: true,
    mendedBy: ["prefix", "program", "subcommand", "folder", "flags"],
  },
  "wrong arguments": {
    says: anyOf(
      /accepts (?:at most |between )?(?=\d.{0,10} arg\(s\))|requires at least \d arg|(?<!(?:cd|\[): )[Tt]oo many (?:positional )?arguments$/,
      /following (?:required )?arguments|required flag\(s\)|[Mm]issing required (?:argument|option|flag)|unexpected (?:extra )?argument/,
      /cannot be used (?:with|together)|mutually exclusive|none of the others can be|not allowed with argument/,
    ),
    // Compilers say much the same of a call in the code.
    holds: (_subject, _commands, output) => !/\bFAIL|error(?:\[E| TS)|\.\w+:\d+|Traceback/.test(output),
    sharing: ["head"],
    mendedBy: ["flags", "operands", "addition"],
    keeps: 0.3,
  },
  "unknown value": {
    says: /\b(?:[Uu]nknown|[Ii]nvalid|[Uu]nsupported|[Uu]nrecogni[sz]ed) (?:\w+ ){0,2}\w+:? ['"`]([A-Za-z][\w-]+)['"`]/,
    blamesWord: true,
    holds: (subject, commands) =>
      commands.some(({ argv }) => argv.slice(1).some((word) => word.split(/[,=]/).includes(subject))),
    sharing: ["program"],
    mendedBy: ["operands", "flags"],
    keeps: 0.3,
  },
  "regex syntax": {
    says: /regex parse error|(?<=grep: )(?:Unmatched [([\\)]|(?:parentheses|brackets .{0,9}) not balanced|repetition-operator operand invalid|[Ii]nvalid (?:regular expression|range end|repetition|preceding))/,
    faultyWord: /^(?:rg|e?grep)$/,
    sharing: ["program"],
    mendedBy: [],
  },
  "nothing selected": {
    says: /\b[Nn]o (?:tests?(?: files)?|projects|packages) (?:were )?(?:found|match\w*)|did not match any (?:test|package)|no \w+ target named/,
    sharing: ["program"],
    local: true,
    mendedBy: ["folder", "path", "prefix"],
  },
  ...GIT_CAUSES,
  ...SETUP_CAUSES,
  "not executable": {
    says: /permission denied: (\S+\/\S+)|(?<=sh: (?:line \d+: )?)(\S+\/\S+): Permission denied/,
    holds: (subject, commands) => commands.some(({ argv }) => argv[0] === subject),
    sharing: ["subject"],
    mendedBy: ["prefix"],
    steps: /^chmod/,
  },
  "no terminal": {
    says: /not a (?:TTY|tty|terminal)|not running interactively|environment is non-interactive|Terminal is dumb|_NO_TTY|TTY initialization failed|a terminal is required|Raw mode is not supported|(?:requires|needs) (?:a TTY|an interactive)/,
    sharing: ["program"],
    kin: [],
    mendedBy: ["flags", "environment"],
  },
  "inline script": {
    says: /\b(?:SyntaxError|IndentationError|re\.(?:PatternError|error)): /,
    typed: /<<| -(?:[ce]|-eval) /,
    // These are about what the script reads or imports.
    holds: (_subject, _commands, output) => INLINE_SOURCE.test(output) && !/JSON|export named/.test(output),
    mendedBy: [],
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
  "wrong folder": {
    says: anyOf(
      /\bor any parent directory|(?:does not contain|cannot find) main module|no \w+ in this directory|no makefile found/,
      /Could not (?:read|locate|find a) (?:package\.json|Gemfile)|(?:No|could not find a) `?\w+\.(?:json|toml|yaml)`? (?:file|(?:was )?found)/,
      /directory does not contain a project|does not contain a \w+ build|no configuration file provided/,
    ),
    mendedBy: ["folder", "path"],
  },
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
