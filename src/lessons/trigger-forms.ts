// People write triggers as other tools taught them: grep, sed, .gitignore, an agent's permission rules. Taken
// literally, those forms are valid and match nothing.
import { escapeRegExp } from "es-toolkit";
import { toolName } from "../agents/agents.ts";
import { CHECK_KINDS, type Check, mapCheck } from "./check.ts";
import { TRIGGER_KINDS, type Triggers } from "./lesson.ts";

/** A pattern that opens with this ignores case. */
export const IGNORE_CASE = "(?i)";

const POSIX_CLASSES: Record<string, string> = {
  space: "\\s",
  blank: " \\t",
  digit: "\\d",
  xdigit: "\\da-fA-F",
  alpha: "a-zA-Z",
  alnum: "a-zA-Z\\d",
  word: "\\w",
  lower: "a-z",
  upper: "A-Z",
  punct: "!-/:-@[-`{-~",
};

const BETWEEN_SLASHES = /^\s*\/((?:\\.|\[(?:\\.|[^\]\\])*\]|[^\\/[])+)\/([gimsu]*)\s*$/s;
/** `/tmp/` is a folder, and `/terraform/` a pattern. */
export const WORD_BETWEEN_SLASHES = /^\/([\w.-]+)\/$/;
const PERMISSION_RULE = /^(?:Bash|Shell|ShellTool|PowerShell|run_shell_command)\(([^()|]+?)(?::\*| \*)?\)$/i;
/** A pattern in quotes, in Python's raw string, or between the marks of Perl and PHP. */
const ENCLOSED = [
  /^[`"'“‘]([^`"'“”‘’]+ [^`"'“”‘’]+|[^`"'“”‘’]*[\\^][^`"'“”‘’]*)[`"'”’]$/,
  /^r["']([^"']+)["']$/,
  /^(?:m\/|[#~])([^/#~]+ [^/#~]+)[/#~]$/,
];
/** A phone gives the first word a capital. */
const CAPITALISED =
  /^\^?(?:Git|Gh|Npm|Npx|Pnpm|Yarn|Docker|Kubectl|Terraform|Pip|Python|Sudo|Curl|Cargo|Rm)\b(?: [A-Z][a-z]+\b)?|^\^?(?:GIT|GH|NPM|PNPM|YARN|DOCKER|KUBECTL|TERRAFORM) [A-Z]+\b/;
const EXTENSION =
  "(?:[cm]?[jt]sx?|py|rb|rs|go|java|kt|swift|php|sh|sql|md|json|ya?ml|toml|lock|css|html|tf|pem|key|proto)";
const CHECKOUT_TOP =
  /^(?:\$\{?(?:PWD|workspaceFolder|[A-Z_]*PROJECT_(?:DIR|ROOT))\}?|[<{](?:root|rootDir|repo|project)[>}]|\$\(pwd\)|%CD%)(?=[\\/])/;
const DOUBLED_ESCAPE = /^\^?\\\\b(?!in\b)|\\\\[sSdw][+*]|\\\\b$/;

const USUAL_FORM: Record<keyof Triggers, (written: string) => string | string[]> = {
  commandPatterns: usualCommand,
  errorPatterns: usualPattern,
  pathPatterns: (written) => written.split(/\s*[,|;\n]\s*(?![^{([]*[})\]])| +(?=\*\.\w|\*\*\/)/).map(usualGlob),
  toolNames: (written) => written.split(/[,|]/).map((name) => toolName(name.trim().replace(/^\^|\$$/g, ""))),
  keywords: (written) => written.split(/[,|;、，]/).map((keyword) => keyword.trim()),
};

/** Each trigger in the form that the matcher reads, without blanks and repeats. */
export function usualTriggers(written: Triggers): Triggers {
  const triggers: Triggers = {};
  for (const kind of TRIGGER_KINDS) {
    const spaced = (written[kind] ?? []).map((trigger) =>
      trigger.replace(/[\u00a0\u3000]/g, " ").replace(/[\u200b\ufeff]/g, ""),
    );
    const usual = spaced.flatMap((trigger) => USUAL_FORM[kind](trigger)).filter((trigger) => trigger.trim());
    if (usual.length > 0) triggers[kind] = [...new Set(usual)];
  }
  return triggers;
}

export function usualCheck(written: Parameters<typeof mapCheck>[0]): Check {
  return mapCheck(written, (list, name) => {
    const kind = CHECK_KINDS[name];
    return usualTriggers({ [kind]: name === "before" ? list.flatMap(namedCommands) : list })[kind] ?? [];
  });
}

/** "Commit, push" and "git commit" are the names that a check knows. */
function namedCommands(written: string): string[] {
  const names = written
    .split(/,| or | and /i)
    .map((one) => /^\s*(?:git )?(commit|push)\s*$/i.exec(one)?.[1]?.toLowerCase());
  return names.every((name) => name !== undefined) ? names : [written];
}

function usualCommand(written: string): string {
  const permitted = PERMISSION_RULE.exec(written.trim())?.[1];
  if (permitted) return `^${permitted.split("*").map(escapeRegExp).join(".*")}`;
  const unquoted = ENCLOSED.reduce(
    (text, marks) => text.replace(marks, "$1"),
    written.replace(/^(?:re|regexp?): ?/, ""),
  )
    .replace(/^(?:[$%>] |! ?)(?=[a-z])/i, "^")
    .replace(/ ?…$/, "")
    .replace(CAPITALISED, (words) => words.toLowerCase());
  return (
    usualPattern(unquoted)
      // A command has no space at its start, one between its words, and no semicolon at its end.
      .replace(/^\^ +(?=\w)/, "^")
      .replace(/(?<=\w)(?:\t| {2,})(?=[\w-])/g, " ")
      .replace(/(?<=^[\w ^-]+\w);$/, "")
      // A shell's wildcard and braces, and a usage line's placeholder.
      .replace(/(?<= |[a-z]{2})\*(?= |--?\w)/g, ".*")
      .replace(/(?<= )\{([a-z-]+(?:,[a-z-]+)+)\}/g, (_, words) => `(${words.replaceAll(",", "|")})`)
      .replace(/(?<=\w )(?:(?:<[a-z-]+>|\{[a-z-]+\})(?: (?=[<{])|(?= |$)))+/g, ".+")
      .replace(/\\<(\w[^<>]*\w)\\>/g, "\\b$1\\b")
      // Word processors and phones turn two hyphens into a dash.
      .replace(/(?<=[ *])[—–](?=[a-z]{3})/g, "--")
  );
}

function usualPattern(written: string): string {
  // JSON reads "\b" as a backspace.
  let pattern = written.replaceAll("\b", "\\b").replace(/^\s+(?=\^)|(?<=\$)\s+$|[\r\n]+$/g, "");
  const [, inner = "", flags = ""] = BETWEEN_SLASHES.exec(pattern) ?? [];
  if (/[^\w.-]/.test(inner) || /^(?:i|gi|ig)$/.test(flags)) pattern = (flags.includes("i") ? IGNORE_CASE : "") + inner;
  // Escaped for JSON, and then given to a flag.
  if (DOUBLED_ESCAPE.test(pattern) && !pattern.replaceAll("\\\\", "").includes("\\")) {
    pattern = pattern.replaceAll("\\\\", "\\");
  }
  return (
    pattern
      .replace(/^\^\(\?i\)/, `${IGNORE_CASE}^`)
      .replace(
        /(?<=\[[^\]]*)\[:(\w+):\]|(?<=:\])\[:(\w+):\]/g,
        (whole, one, next) => POSIX_CLASSES[one ?? next] ?? whole,
      )
      // What grep, Java and Python read, and JavaScript takes for plain text.
      .replace(/\\\(([^()]*[\w-]\\\|[\w-][^()]*)\\\)/g, (_, choices) => `(${choices.replaceAll("\\|", "|")})`)
      .replace(/(?<=(?<!\\)\\[swdSW])\\\+/g, "+")
      .replace(/(?<!\\)\\Q(.*?)\\E/g, (_, text) => escapeRegExp(text))
      .replace(/(?<!\\)\\h(?=[+*])/g, "[ \\t]")
      .replace(/(?<!\\)\{,(?=\d+\})/g, "{0,")
      .replace(/\[\[:[<>]:\]\]/g, "\\b")
      .replace(/^\\A/, "^")
      .replace(/(?<!\\)\\[zZ]$/, "$")
      // There is no word boundary between a space and `--force` or `.env`.
      .replace(/(?<=^|[ *+(|]|\\s)\\b(?=-|\\\.)/g, "(?<![\\w-])")
  );
}

/** A path written as a regular expression, which intake refuses as it was typed. */
export const REGEX_AS_PATH = /^\^|\$$|\.[*+]\\\.|\\[dw][+*]|\w\/\.[*+]$/;

function usualGlob(written: string): string {
  const glob = written
    .trim()
    .replace(/^[`"'“‘](.*)[`"'”’]$/, "$1")
    .replace(/^(?:glob:|path:|file:\/\/|- )|(?<=\.\w+)(?:(?::\d+){1,2}|#L\d+(?:-L?\d+)?| files)$| +# .*$/g, "");
  if (REGEX_AS_PATH.test(glob)) return glob;
  return (
    glob
      .replace(/^(?:\$HOME|\$\{HOME\}|%USERPROFILE%|\$env:USERPROFILE)(?=$|[\\/])/i, "~")
      .replace(CHECKOUT_TOP, "")
      .replace(/(?<=\/)<[\w-]+>|<[\w-]+>(?=[./])/g, "*")
      .replace(/^\*\*([\w-]+)\*\*$/, "**/*$1*")
      .replace(/(?<=\.)\{(\w+)\}$/, "$1")
      // An extension alone, also with its dot escaped.
      .replace(new RegExp(String.raw`\\(?=\.${EXTENSION}$)`), "")
      .replace(new RegExp(String.raw`^\.${EXTENSION}$`), "*$&")
      .replace(/(?<=^|\/)\*\*(?=\.\w)/, "**/*")
      .replace(/\/\.{3}$/, "/")
      // A Windows path. Before a bracket, a backslash is an escape.
      .replace(/\\+(?![[\](){}\\])/g, "/")
      .replace(/^[a-z]:/, (drive) => drive.toUpperCase())
      .replace(/\/{2,}/g, "/")
      .replace(/(?<=\{[^{}]*,) +/g, "")
  );
}
