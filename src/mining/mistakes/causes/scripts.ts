import type { Cause, Symptom } from "./cause.ts";

const INTERPRETERS = /^(?:python[\d.]*|py|node|bun|npx|tsx|ts-node|pnpm|yarn|uv|ruby|perl)$/;
const INLINE_SOURCE = /<string>|<stdin>|\[eval|\[stdin|^-e:\d/m;

/** A script that was written for the moment, and is no part of the project. */
const isThrowaway = ({ output, command }: Symptom) =>
  INLINE_SOURCE.test(output) ||
  command.argv.some((word) => /^(?:-e|--eval)$|\/(?:tmp|Temp)\//.test(word)) ||
  (command.argv.includes("node") && !command.argv.includes("--test"));

const script = { programs: INTERPRETERS, holds: isThrowaway, mendedBy: [] } satisfies Partial<Cause>;

export const SCRIPT_CAUSES: Cause[] = [
  {
    ...script,
    name: "Node package",
    faultyWord: /^(?:-e|--eval)$|\.[cm]?[jt]s$/,
    says: [/Cannot find (?:module|package) '([@\w][\w@/-]*)'/],
    sharing: [["project"]],
    mendedBy: ["folder", "environment"],
    keeps: 1,
    clarity: 0.65,
    reason: "Node cannot find {subject} from where the script is.",
    advice: "Run a one-off script inside the package that declares its dependencies, and use only those.",
  },
  {
    ...script,
    name: "module system",
    says: [
      /require is not defined in ES module scope|Cannot use import statement outside a module|ERR_REQUIRE_ESM/,
      /Top-level await is (?:currently )?not (?:supported|available)|await is only valid in async|ERR_UNKNOWN_FILE_EXTENSION/,
    ],
    sharing: [["message"], []],
    mendedBy: ["flags", "program", "prefix"],
    clarity: 0.65,
    reason: "The script is not run as the kind of module that it was written as.",
    advice: "Put it in a `.mjs` or `.mts` file if it uses `import` or top-level `await`, and in `.cjs` for `require`.",
  },
  {
    ...script,
    name: "inline backslashes",
    says: [/\b(?:re\.(?:PatternError|error): |SyntaxError: (?=.*(?:escape|regular expression))).{5,60}/],
    holds: ({ output }) => INLINE_SOURCE.test(output),
    faultyWord: /^(?:-[ce]?|--eval)$/,
    sharing: [[]],
    clarity: 0.55,
    reason: "Each layer of quoting takes backslashes away before the interpreter sees them.",
    advice: "Keep code with regular expressions or escapes out of the command line: save it with the file tool.",
  },
  {
    ...script,
    name: "inline script",
    says: [/\b(?:SyntaxError|IndentationError): .{5,60}/],
    holds: ({ output }) => INLINE_SOURCE.test(output) && !/JSON|export named/i.test(output),
    faultyWord: /^(?:-[ce]?|--eval)$/,
    sharing: [["message"], []],
    clarity: 0.55,
    reason: "Quotes and line breaks in an inline script do not survive the shell.",
    advice: "Write the script to a file, and run that.",
  },
  {
    name: "jq filter",
    says: [/jq: error(?: \(at [^)]*\))?: .{5,80}|failed to parse jq expression/],
    programs: /^(?:jq|gh)$/,
    holds: ({ output }) => !/HTTP \d{3}/.test(output),
    sharing: [["message"]],
    mendedBy: [],
    clarity: 0.45,
    reason: "The filter does not fit the data, or the shell changed it.",
    advice: "Look at the JSON first, and keep the filter in single quotes.",
  },
  {
    name: "guessed schema",
    says: [
      /no such (?:column|table): ([\w.]+)|has no column named (\w+)|Unknown column '([\w.]+)'|Invalid (?:column|object) name '([\w.]+)'/,
      /(?:column|relation) "?([\w.]+)"? (?:of relation \S+ )?does not exist|Referenced column "(\w+)" not found|Table '[\w-]+\.(\w+)' doesn't exist/,
    ],
    // Only the start of a heredoc or of another tool's query is stored.
    holds: ({ failure: { call }, subject }) => call.text.includes(subject) || /<<|\bselect\b/i.test(call.text),
    sharing: [["project"]],
    mendedBy: [],
    clarity: 0.75,
    reason: "The query names tables or columns that the database lacks, such as {subject}.",
    advice: "Read the table's schema before querying it.",
  },
];
