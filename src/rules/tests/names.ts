// What a rule names: commands, flags, paths and tools. They are set apart so that the words around them can be read.
import { escapeRegExp } from "es-toolkit";
import { TOOLS } from "../../agents/agent.ts";
import { toolName } from "../../agents/agents.ts";

export interface Name {
  /** A `word` could be a program or a name in the code. `code` is neither. */
  kind: "command" | "word" | "flag" | "path" | "tool" | "code";
  text: string;
}

export const setOf = (list: string) => new Set(list.trim().split(/\s+/));

/** These are no English words, so they are programs also outside backticks. */
const PROGRAMS =
  setOf(`npm npx pnpm pnpx yarn bunx pip pip3 pipx uv uvx conda pipenv grep egrep rg sed awk curl wget sudo
  rm ls fd jq tsc eslint biome pytest jest vitest mypy ruff kubectl terraform docker-compose gofmt mvn gradle psql chmod
  ssh scp pkill killall xcodebuild golangci-lint python3 ts-node tsx apt-get`);
/** Many jobs go through each of these, so the program alone says little of what a call is for. */
export const MANY_JOBS =
  setOf(`git gh npm npx pnpm yarn bun bunx uv uvx poetry go cargo make just mise task docker python
  python3 node deno dotnet swift bash sh jj`);
const PROGRAMS_IN_CODE =
  setOf(`cat head tail find cd cp mv kill brew black prettier make helm aws gcloud tee vim nano tree
  less touch mkdir rsync ripgrep unittest webpack flake8 sleep`);
/** In a rule these are more often a language's keywords than the shell's. */
const KEYWORDS =
  setOf(`eval export type print printf echo test time exec set let source open exit true false return local
  declare read wait import async await env which main log as new for if while else function alias unset`);
const GIT_VERBS =
  "add|commit|push|pull|stash|rebase|reset|checkout|merge|clean|restore|switch|tag|cherry-pick|worktree";
const BARE_COMMAND = [
  `git (?:${GIT_VERBS})(?! (?:messages?|hooks?|history)\\b)`,
  "(?:go|cargo|bun|swift|dotnet) (?:test|build|vet|fmt|clippy|install)",
  "(?:npm|pnpm|yarn|pip3?|uv) (?:install|test|publish|add|ci|run [\\w:-]+)",
  "terraform (?:apply|destroy|plan)",
  ...PROGRAMS,
].join("|");
const NAME = new RegExp(
  [
    "`([^`]+)`(?: tool\\b)?",
    String.raw`\b((?:Read|Write|Edit|Grep|Glob|Task|Agent)(?= tools?\b| instead| rather|/|,| (?:and|or) [A-Z])(?<=(?:[Uu]se|[Pp]refer|the|or|and|,) \w+|/\w+)|WebFetch|WebSearch|TodoWrite|AskUserQuestion|mcp__\w+)(?: tools?\b)?`,
    String.raw`(?<![\w./@-])((?:${BARE_COMMAND})(?![\w-]|\.\w)(?: --?[a-zA-Z][\w-]*| \.(?= |$))*)`,
    String.raw`(?<!\S)(--[a-z][\w-]+|\.env(?:\.\w+)?(?![\w*])|[\w.*-]+/(?:[\w.*-]+/)*(?:[\w*-]+\.[a-z]{1,5}\b|(?=[\s,;]|\.?$))|[\w-]+(?:\.[\w-]+)*\.(?:lock|json|ya?ml|toml|md|sum)\b)`,
  ].join("|"),
  "g",
);
const EXTENSIONS =
  "md|json|jsonc|ya?ml|toml|lock|lockb|sum|mod|txt|[cm]?[jt]sx?|py|go|rs|rb|java|kt|swift|sql|sh|css|html|proto|xml|ini|cfg|pbxproj|snap|pem|tf";
const FILE = new RegExp(`\\.(?:${EXTENSIONS})$|^\\.env|^\\.\\w+(?:rc|ignore)$|^(?:Make|Docker)file$`);
const PLACEHOLDER = /^(?:<.*|\[.*|\{.*|\.{3}|…|\*|\$\w+|[A-Z_]{3,}|["'].*)$/;
const ANYWHERE = " (?:.* )?";
/** A commit message may speak of a flag. */
const OUTSIDE_QUOTES = `(?:[^"']|"[^"]*"|'[^']*')* `;
/** Two spellings of one flag. */
const SAME_FLAGS: Record<string, string[]> = {
  "git push": ["--force", "-f"],
  "git add": ["--all", "-A"],
  "git commit": ["--no-verify", "-n"],
  "git rebase": ["--interactive", "-i"],
  "npm install": ["--global", "-g"],
};
const SAME_WORDS: Record<string, string> = {
  python: "python3?",
  pip: "(?:python3? -m )?pip3?",
  grep: "[ef]?grep",
  "npm install": "npm (?:install|i)",
  "npm test": "npm (?:run )?test",
  "pnpm test": "pnpm (?:run )?test",
  // These only look at the stash.
  "git stash": "git stash(?! list| show)",
};

/** A text with each name replaced by `⟦n⟧`, where n is its place in `names`. */
export function setNamesApart(text: string): { masked: string; names: Name[] } {
  const names: Name[] = [];
  const masked = text.replace(NAME, (whole, code?: string, tool?: string, command?: string, other?: string) => {
    const written = (code ?? tool ?? command ?? other ?? "").trim().replace(/^\$ /, "");
    const kind = tool || whole.endsWith("` tool") ? "tool" : command ? "command" : kindOf(written);
    return `⟦${names.push({ kind, text: written }) - 1}⟧`;
  });
  return { masked, names };
}

function kindOf(text: string): Name["kind"] {
  const [first = "", ...rest] = text.split(/\s+/);
  if (/^--?[a-z][\w-]*$/i.test(text)) return "flag";
  if (/^mcp__\w+$/.test(text) || (/^[A-Z]/.test(text) && TOOLS.some((tool) => tool === toolName(text)))) return "tool";
  if (/^\.\/[\w./-]+$/.test(first) && (rest.length > 0 || /\.sh$|w$/.test(first))) return "command";
  if (rest.length === 0 && /^[\w.~*/{},<>[\]-]+$/.test(text) && (text.includes("/") || FILE.test(text))) return "path";
  if (!/^[a-z][a-z\d_-]*$/.test(first) || /[|;&(]|\s[=:]|:\s/.test(text)) return "code";
  if (PROGRAMS.has(first) || MANY_JOBS.has(first) || PROGRAMS_IN_CODE.has(first)) return "command";
  if (KEYWORDS.has(first)) return "code";
  return rest.some((word) => word.startsWith("-")) ? "command" : "word";
}

/** A command's words without its placeholders, split into its flags and the rest. */
export function partsOf(command: string): { words: string[]; flags: string[] } {
  const all = command.split(/\s+/).filter((word) => !PLACEHOLDER.test(word));
  const firstFlag = all.findIndex((word, at) => word.startsWith("-") && !(at === 1 && word === "-m"));
  return firstFlag < 0 ? { words: all, flags: [] } : { words: all.slice(0, firstFlag), flags: all.slice(firstFlag) };
}

/** Matches the command with any further arguments, and its flags wherever they stand. */
export function commandPattern(command: string): string {
  const { words, flags } = partsOf(command);
  const [two, one = ""] = [words.slice(0, 2).join(" "), words[0]];
  const known = [two, one].find((start) => Object.hasOwn(SAME_WORDS, start));
  const rest = words.slice(known?.split(" ").length ?? 0).map(escapeRegExp);
  const start = [...(known ? [SAME_WORDS[known]] : []), ...rest].join(" ");
  const same = Object.hasOwn(SAME_FLAGS, two) ? SAME_FLAGS[two] : undefined;
  const gap = words.length === 0 || /^(?:git (?:commit|tag)|gh )/.test(two) ? OUTSIDE_QUOTES : ANYWHERE;
  const later = flags.map((flag) => {
    // `git add -A src` stages only what it names.
    if (same?.includes(flag)) return `${gap}(?:${same.join("|")})${two === "git add" ? "(?! (?:-- )?[a-zA-Z])" : ""}`;
    if (flag === "-rf" || flag === "-fr") return `${gap}-(?:rf|fr)`;
    if (two === "git commit" && flag === "-a") return `${gap}-am?`;
    return flag.startsWith("-") ? `${gap}${escapeRegExp(flag)}` : ` ${escapeRegExp(flag)}`;
  });
  // With no command before it, a flag must not match the text that `grep` or `echo` is given.
  const program = words.length > 0 ? start : "(?!grep|rg|echo)\\S+";
  return `^${program}${later.join("")}(?: |$)`;
}

/** The command without its flags, or without its last word if it has none: `git push` for `git push --force`. */
export function milderForm(command: string): string | undefined {
  const { words, flags } = partsOf(command);
  const milder = flags.length > 0 ? words : words.slice(0, words.length > 2 ? 2 : -1);
  const [program = "", second] = milder;
  const saysLittle = !program || (MANY_JOBS.has(program) && (!second || second === "run"));
  return saysLittle ? undefined : milder.join(" ");
}

export function globOf(path: string): string {
  const glob = path.replace(/<[^<>]*>|\{\w+\}/g, "*");
  return new RegExp(`^\\.(?:${EXTENSIONS})$`).test(glob) ? `*${glob}` : glob;
}

/** The word that any call or prompt about a name would hold. */
export function tellingWord({ kind, text }: Name): string | undefined {
  const wordsIn = (some: string): string[] => some.toLowerCase().match(/[a-z\d_]{2,}/g) ?? [];
  if (kind === "path") return wordsIn(text.replace(/<[^<>]*>|\{[^{}]*\}|(?<=\w)\.\w+$/g, "")).at(-1);
  if (kind === "flag" || kind === "tool") return wordsIn(text)[0];
  if (kind !== "command") return undefined;
  const { words } = partsOf(text);
  const job = words.find((word) => !MANY_JOBS.has(word) && !/^(?:run|exec|-m)$/.test(word)) ?? words[0] ?? "";
  return job.includes("/") ? tellingWord({ kind: "path", text: job }) : wordsIn(job)[0];
}
