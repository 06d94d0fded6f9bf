import { escapeRegExp } from "es-toolkit";
import { commandsIn } from "../failures.ts";
import type { Cause, Symptom } from "./cause.ts";

const NOT_FOUND = [
  /command not found: ([\w.+-]+)/,
  /(?<![\w.+-])([\w.+-]+): (?:command )?not found$/m,
  /'([\w.+-]+)' is not recognized as|No version is set for (?:command|shim:) ([\w.+-]+)|Unknown command: ([\w.+-]+)$/m,
  // bash in Spanish, Portuguese, French, German, Japanese and Chinese, and PowerShell in any language.
  /(?<![\w.+-])([\w.+-]+) ?[:：] ?(?:orden no encontrada|comando não encontrado|commande introuvable|(?:Befehl|Kommando) nicht gefunden|コマンドが見つかりません|未找到命令)/,
  /ObjectNotFound: \(([\w.+-]+):String\) \[\], CommandNotFoundException/,
  /(Python) was not found; run without arguments/,
];
const INSTALLS = /\b(?:install|i|ci|sync|add|restore|activate)\b/;

const BARE_INSTALL = /\b(?:npm|pnpm|yarn|bun) (?:install|i|ci)(?: +[-2&|;]|$)/m;

const isTyped = ({ failure, subject }: Symptom) =>
  commandsIn(failure.call).some(({ program, wrappers }) => [program, ...wrappers].includes(subject.toLowerCase()));

const notInstalled = {
  name: "dependencies not installed",
  sharing: [["project"], []],
  mendedBy: [],
  steps: INSTALLS,
  clarity: 0.65,
  reason: "The checkout's dependencies are not installed, as in a new clone or worktree.",
  advice: "Install the dependencies before running the project's scripts.",
} satisfies Partial<Cause>;

export const SETUP_CAUSES: Cause[] = [
  {
    name: "not on the PATH",
    says: NOT_FOUND,
    holds: isTyped,
    sharing: [["subject"]],
    mendedBy: ["prefix", "wrapper", "program", "environment"],
    steps: /^(?:source|\.) /,
    clarity: 0.85,
    reason: "{subject} is not on the PATH of the agent's shell.",
    advice: "Do not count on {subject}: use what is installed, or the project's own way of running it.",
    trigger: ({ subject }) => `^${escapeRegExp(subject)}(?: |$)`,
  },
  { ...notInstalled, says: NOT_FOUND, programs: /^(?:npm|pnpm|yarn|bun)$/ },
  {
    ...notInstalled,
    // An import of a package that was never added is the work's own fault, and no install without a name mends it.
    says: [/Cannot find (?:module|package) '[@\w][\w@/-]*'(?! or its)/],
    holds: ({ fix, failure }) => fix !== undefined || failure.after.some(({ text }) => BARE_INSTALL.test(text)),
  },
  {
    ...notInstalled,
    says: [
      /node_modules missing|no such file or directory: (?:\.\/)?node_modules\/\.bin|This is not the tsc command|Couldn't find the node_modules state file|Run `bundle install`|Run a NuGet package restore/,
    ],
  },
  {
    name: "wrong package manager",
    says: [
      /project is configured to use \w+|Unsupported URL Type "(?:workspace|catalog):"|defines "packageManager"|Use "\w+ install" for installation in this project/,
    ],
    sharing: [["project"]],
    mendedBy: ["program"],
    clarity: 0.85,
    reason: "The project uses another package manager than {program}.",
    advice: "Use the one that its lockfile belongs to.",
  },
  {
    name: "system Python",
    says: [/externally-managed-environment/],
    sharing: [[]],
    mendedBy: ["prefix", "program"],
    steps: /venv|activate/,
    clarity: 0.9,
    reason: "The system's Python does not let pip install into it.",
    advice: "Install into a virtual environment.",
  },
  {
    name: "Python module",
    says: [/No module named '?(\w+)/],
    sharing: [["subject"], ["project"]],
    mendedBy: ["prefix", "program", "environment", "folder"],
    steps: INSTALLS,
    needsProof: true,
    clarity: 0.7,
    reason: "The Python that ran cannot import {subject}.",
    advice: "Run it in an environment that has {subject}, such as the project's own.",
  },
  {
    name: "module run as a file",
    says: [/attempted relative import with no known parent package/],
    faultyWord: /\.py$/,
    sharing: [["project"], []],
    mendedBy: [],
    clarity: 0.75,
    reason: "A file inside a package cannot import its neighbours when it is run by its path.",
    advice: "Run it as a module, with `python -m package.module`.",
  },
  {
    name: "untrusted settings",
    says: [/are not trusted|\.envrc is blocked|detected dubious ownership|running scripts is disabled on this system/],
    sharing: [["message"]],
    mendedBy: ["environment", "flags"],
    steps: /trust|allow/,
    clarity: 0.7,
    reason: "The tool does not trust this checkout's files yet.",
    advice: "Have the checkout trusted before running its tasks.",
  },
  {
    name: "not executable",
    says: [/permission denied: (\S+\/\S+)/, /(?<=sh: (?:line \d+: )?)(\S+\/\S+): Permission denied/],
    holds: ({ command, subject }) => command.argv[0] === subject,
    sharing: [["subject"]],
    mendedBy: ["prefix"],
    steps: /^chmod/,
    clarity: 0.7,
    reason: "{subject} is not executable.",
    advice: "Run {subject} through its interpreter.",
  },
  {
    name: "needs a terminal",
    says: [
      /(?:is not|not) a (?:TTY|tty|terminal)|a terminal is required|Raw mode is not supported|Terminal is dumb|(?:requires|needs) (?:a TTY|an interactive)|ABORTED_\w+_NO_TTY|could not open a new TTY/,
    ],
    sharing: [["program"]],
    mendedBy: ["flags", "environment"],
    clarity: 0.7,
    reason: "{head} wants a terminal, and the agent's shell has none.",
    advice: "Use its non-interactive form, or ask the person to run it.",
  },
  {
    name: "unset variable",
    says: [
      /\b([A-Z][A-Z\d]*_[A-Z\d_]+)\W{0,2} (?:env(?:ironment)? var(?:iable)? )?(?:is not set|not set|is required|must be set|is missing|is not defined)/,
      /(?:[Mm]issing|required) (?:required )?env(?:ironment)? var(?:iable)?s?\W{1,3}([A-Z][A-Z\d_]+)|[Ee]nvironment variable not found: (\w+)/,
      /KeyError: '([A-Z]+_[A-Z\d_]+)'|[Ii]nvalid environment variables|settings are not configured/,
    ],
    sharing: [["project", "subject"]],
    mendedBy: ["environment", "prefix"],
    steps: /^(?:source|\.) /,
    keeps: 0.8,
    clarity: 0.65,
    reason: "The agent's shell lacks environment variables that the command needs.",
    advice: "Load the project's environment before running it.",
  },
  {
    name: "Ruby bundle",
    says: [/You have already activated|cannot load such file -- [\w/-]+/],
    sharing: [["project"]],
    mendedBy: ["prefix", "program", "flags"],
    steps: INSTALLS,
    needsProof: true,
    clarity: 0.6,
    reason: "Ruby ran without the project's gems or load path.",
    advice: "Run it with `bundle exec`.",
  },
];
