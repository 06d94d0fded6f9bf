import type { CommandArgument, Word, WordPart } from "unbash";

/** One word of a command. */
export interface ShellWord {
  /** Without its quotes. Variables and substitutions stay as written. */
  value: string;
  /** As written, but without quotes that change nothing and without heredoc text. */
  shown: string;
  /** What it stands for, given the variables that the line itself set. A loop's variable has several values. */
  expansions: string[] | undefined;
}

export type Variables = Map<string, string[]>;

const MAX_EXPANSIONS = 64;
const MAX_EXPANSION_CHARS = 4096;
const NEEDS_NO_QUOTES = /^[\w@%+=:,./-]+$/;
const WINDOWS_PATH = /^(?:[A-Za-z]:|\.{1,2})\\[^\s"']*$/;

export function shellWord(word: CommandArgument, variables: Variables): ShellWord {
  if (word.type === "Assignment") {
    const value = word.value.type === "Word" ? `${word.name}=${word.value.value}` : word.text;
    return { value, shown: shown(word.text, value), expansions: undefined };
  }
  if (NEEDS_NO_QUOTES.test(word.text)) return { value: word.text, shown: word.text, expansions: undefined };
  // Bash would drop these backslashes, but whoever wrote them meant a path.
  const value = WINDOWS_PATH.test(word.text) ? word.text : word.value;
  return {
    value,
    shown: shown(word.text, value),
    expansions: /[${]/.test(value) ? expand(word, variables) : undefined,
  };
}

function shown(text: string, value: string): string {
  if (NEEDS_NO_QUOTES.test(value)) return value;
  const heredoc = text.includes("$(") ? text.indexOf("<<") : -1;
  const body = heredoc < 0 ? -1 : text.indexOf("\n", heredoc);
  return body < 0 ? text : text.slice(0, body);
}

function expand(word: Word, variables: Variables): string[] {
  return word.parts ? expandParts(word.parts, variables) : [word.value];
}

function expandParts(parts: readonly WordPart[], variables: Variables): string[] {
  let heads = [""];
  for (const part of parts) {
    const tails = expandPart(part, variables);
    heads = heads.flatMap((head) => tails.map((tail) => head + tail)).slice(0, MAX_EXPANSIONS);
    // `a=$a$a`, repeated, doubles each time.
    if (heads.some((head) => head.length > MAX_EXPANSION_CHARS)) return ["$_"];
  }
  return heads;
}

function expandPart(part: WordPart, variables: Variables): string[] {
  switch (part.type) {
    case "DoubleQuoted":
      return expandParts(part.parts, variables);
    case "SimpleExpansion":
      return variables.get(part.text.slice(1)) ?? [part.text];
    case "ParameterExpansion": {
      const keepsValue = !part.prefix && (!part.operation || part.operation.operator.endsWith("?"));
      return (keepsValue && variables.get(part.parameter)) || [part.text];
    }
    case "BraceExpansion":
      return /^\{[^{}$"']*\}$/.test(part.text) && part.text.includes(",")
        ? part.text.slice(1, -1).split(",", MAX_EXPANSIONS)
        : [part.text];
    default:
      return ["value" in part ? part.value : part.text];
  }
}

export function valuesOf({ value, expansions }: ShellWord): string[] {
  return expansions ?? [value];
}

export function expansionsOf(words: readonly Word[], variables: Variables): string[] {
  return words.flatMap((word) => valuesOf(shellWord(word, variables))).slice(0, MAX_EXPANSIONS);
}

/** `/usr/bin/git` and `Git.EXE` are both `git`. */
export function programName(word: string): string {
  if (/^[a-z-]+$/.test(word)) return word;
  const name = word.slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1);
  return name.toLowerCase().replace(/\.(?:exe|cmd|bat)$/, "");
}
