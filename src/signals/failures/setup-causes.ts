import type { ShellCommand } from "../../shell/commands.ts";
import { anyOf, type Cause } from "./cause.ts";

const NOT_FOUND = anyOf(
  /command not found: ([\w.+-]+)/,
  /'([\w.+-]+)' is not recognized as|Unknown command: ([\w.+-]+)$|(Python) was not found; run without/,
  // bash in English, Spanish, Portuguese, French, German, Japanese and Chinese, and PowerShell in any language.
  /(?<![\w.+-])([\w.+-]+) ?[:：] ?(?:(?<=\S: )(?:command )?not found$|orden no encontrada|comando não encontrado|commande introuvable|(?:Befehl|Kommando) nicht gefunden|コマンドが見つかりません|未找到命令)/,
  /ObjectNotFound: \(([\w.+-]+):String\)/,
);
const INSTALLS = /\b(?:install|i|ci|sync|add|restore|activate)\b/;

export const runs = (subject: string, commands: ShellCommand[]) =>
  commands.some(({ program, wrappers }) => [program, ...wrappers].includes(subject.toLowerCase()));

/** The program, its runtime or what it needs is not in place. */
export const SETUP_CAUSES = {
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
  "module system": {
    says: /is not defined in ES module scope|Cannot use import statement outside a module|ERR_REQUIRE_ESM|Top-level await is (?:currently )?not|await is only valid in async/,
    local: true,
    mendedBy: ["flags", "program"],
    needsProof: true,
  },
  "package manager": {
    says: /project is configured to use \w+|Unsupported URL Type "(?:workspace|catalog):|defines "packageManager"/,
    local: true,
    mendedBy: ["program"],
  },
  "runtime version": {
    says: anyOf(
      /Unsupported class file major version|UnsupportedClassVersionError|invalid (?:source|target) release/,
      /\b[Yy]our \w+ version (?:is|\()|(?:current|installed) [\w. ]{1,20} version is|compiled against a different [\w.]+ version/,
      /[Rr]equires? (?:a different Python|(?:at (?:least|most) |a )?(?:[\w.]+ ){1,3}version\W{1,5}v?\d|[\w.]+ (?:>= ?|\^)v?\d)/,
      /version >= ?v?[\d.]+ is required|engine "\w+" is incompatible|Unsupported environment|compatible [\w.]+ SDK was not found/,
    ),
    local: true,
    mendedBy: ["prefix", "program", "environment"],
    steps: /\b(?:use|rebuild|source|export|activate)\b/,
  },
  "unset variable": {
    says: anyOf(
      /\b([A-Z][A-Z\d]*_[A-Z\d_]+)(?<!^throw .*)\W{0,2} (?:env\w* var\w* )?(?:(?:is )?not set|is required|must be set|is missing)/,
      /(?:[Mm]issing (?:required )?env\w* var\w*|[Ee]nvironment variable not found)\W{1,3}([A-Z][A-Z\d_]+)/,
    ),
    holds: (_subject, _commands, output) => !/\bwarn|Assertion/i.test(output),
    sharing: ["subject"],
    local: true,
    mendedBy: ["environment", "prefix"],
    steps: /^(?:source|\.|export) /,
  },
  "stale build": {
    says: /(?:not found in|Cannot find|requested) module(?= '[^']*\/(?:dist|build)\/)|Failed to resolve entry for package/,
    local: true,
    mendedBy: [],
    steps: /build|compile/,
  },
  "locked file": { says: /being used by another process|The file is locked by|Text file busy/, mendedBy: [] },
  "text encoding": {
    says: /Unicode(?:En|De)codeError: '(?:charmap|gbk|cp\d+|ascii)' codec/,
    mendedBy: ["environment"],
  },
} satisfies Record<string, Cause>;
