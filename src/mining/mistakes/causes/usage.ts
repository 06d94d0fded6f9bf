import { escapeRegExp } from "es-toolkit";
import type { Cause } from "./cause.ts";

/** As worded by getopt, git, cobra, clap, argparse, click, commander, yargs, picocli, OptionParser and PowerShell. */
const UNKNOWN_FLAG = [
  /(?:[Uu]nknown|[Uu]nrecogni[sz]ed|[Ii]nvalid|[Ii]llegal|[Uu]nsupported|[Nn]o such|bad) (?:command[- ]line |shorthand )?(?:option|flag|switch|arguments?|parameter)s?(?: --(?= )|:)? ?[`'"‘]?(-{0,2}\w[\w-]*)/,
  /(?:[Uu]nexpected|Found) (?:argument|option) ['"`](-[\w-]*)/,
  /flag provided but not defined: (-[\w-]+)/,
  /parameter cannot be found that matches parameter name '(\w+)'/,
  /The "(--?[\w-]+)" option does not exist/,
  /(?<=find: )(-\w+): unknown primary/,
];

export const USAGE_CAUSES: Cause[] = [
  {
    name: "unknown field",
    says: [/Unknown JSON field: "(\w+)"/],
    blamesWord: true,
    sharing: [["program"]],
    mendedBy: ["operands"],
    clarity: 0.8,
    reason: "The installed {program} does not offer {subject} with `--json`.",
    advice: "Do not ask for {subject}; `--json` with no value lists the fields that exist.",
    trigger: ({ command, subject }) => `^${escapeRegExp(command.program)} .*--json \\S*\\b${subject}\\b`,
  },
  {
    name: "unknown flag",
    says: UNKNOWN_FLAG,
    blamesWord: true,
    sharing: [["head", "subject"], ["program", "subject"], ["head"]],
    mendedBy: ["flags"],
    keeps: 0.3,
    clarity: 0.85,
    reason: "{head} does not take {subject}.",
    advice: "Do not pass {subject} to {head}.",
  },
  {
    name: "unknown subcommand",
    says: [
      /(?:[Uu]nknown|[Uu]nrecognized|[Nn]o such|[Ii]nvalid) (?:sub)?command:? [`'"]?([\w:-]+)/,
      /invalid choice: '([\w:-]+)'|'([\w-]+)' is not a \w+ command/,
    ],
    blamesWord: true,
    holds: ({ command }) => !command.argv.includes("--help"),
    sharing: [["program", "subject"]],
    mendedBy: ["prefix", "program", "subcommand"],
    clarity: 0.8,
    reason: "{program} has no command {subject}.",
    advice: "Look the command up in the help of {program} instead of guessing {subject}.",
  },
  {
    name: "wrong arguments",
    says: [
      /accepts (?:at most |between )?\d.{0,10} arg\(s\)|requires at least \d arg|[Tt]oo many arguments|unexpected extra argument/,
      /(?:following (?:required )?arguments|required flag\(s\)|[Mm]issing (?:required )?(?:argument|option|parameter)).{0,60}/,
      /(?:cannot be used (?:with|together)|mutually exclusive|none of the others can be|must provide `--|not allowed with argument).{0,60}/,
      /unexpected argument '|requires (?:an argument|a value)|needs an argument|[Ii]nvalid value .{1,60} for/,
    ],
    holds: ({ output }) => !/\bFAIL|error(?:\[E| TS)|\.\w+:\d+:\d+|Traceback/.test(output),
    sharing: [["head", "message"], ["head"]],
    mendedBy: ["flags", "operands"],
    keeps: 0.3,
    clarity: 0.65,
    reason: "{head} does not take its arguments in this form.",
    advice: "Check the help of {head} before calling it.",
  },
];
