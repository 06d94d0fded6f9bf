import type { CommandArgument, Word, WordPart } from "unbash";

/** One word of a command. */
export interface ShellWord {
  /** Without its quotes. Variables and substitutions stay as written. */
  value: string;
  /** As written, but without quotes that change nothing and without heredoc text. */
  shown: string;
  /** What it stands for, given the variables that the line itself set. A loop's variable has several values. */
  expansions: string[] | undefined;
  /** A variable outside quotes, whose value the shell splits at spaces. */
  splits?: boolean;
}

export type Variables = Map<string, string[]>;

const MAX_EXPANSIONS = 64;
const MAX_EXPANSION_CHARS = 4096;
/** Stands for words that only the running shell could name. */
export const UNKNOWN = "$_";
const PRINTS_ITS_WORDS = /^(?:\$\(|`) ?(?:which|command -v|type -[pP]|echo|printf) ["']?([\w./][\w./ -]*?)["']? ?[)`]$/;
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
    expansions: /[${`]/.test(value) ? expand(word, variables) : undefined,
    splits: /^[$`](?!')/.test(word.text),
  };
}

/** A word with nothing to expand, as written and without its quotes. */
export function literalWord(text: string, value: string): ShellWord {
  return { value, shown: shown(text, value), expansions: undefined };
}

export function plainWord(value: string): ShellWord {
  return { value, shown: /\s/.test(value) ? JSON.stringify(value) : value, expansions: undefined };
}

/** The arguments that a word becomes. A value that still holds an expansion stays whole. */
export function fieldsOf(word: ShellWord): string[] {
  return valuesOf(word).flatMap((value) => (word.splits && !/[$`]/.test(value) ? (value.match(/\S+/g) ?? []) : value));
}

function bounded(values: string[]): string[] {
  return values.length > MAX_EXPANSIONS ? [...values.slice(0, MAX_EXPANSIONS - 1), UNKNOWN] : values;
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
    heads = bounded(heads.flatMap((head) => tails.map((tail) => head + tail)));
    // `a=$a$a`, repeated, doubles each time.
    if (heads.some((head) => head.length > MAX_EXPANSION_CHARS)) return [UNKNOWN];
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
      const keepsValue = !part.prefix && (!part.operation || /^:?[-=?]$/.test(part.operation.operator));
      return (keepsValue && variables.get(part.parameter)) || [part.text];
    }
    case "CommandExpansion":
      return [PRINTS_ITS_WORDS.exec(part.text)?.[1] ?? part.text];
    case "BraceExpansion":
      return /^\{[^{}$"']*\}$/.test(part.text) && part.text.includes(",")
        ? part.text.slice(1, -1).split(",", MAX_EXPANSIONS + 1)
        : [part.text];
    default:
      return ["value" in part ? part.value : part.text];
  }
}

export function valuesOf({ value, expansions }: ShellWord): string[] {
  return expansions ?? [value];
}

export function expansionsOf(words: readonly Word[], variables: Variables): string[] {
  return bounded(words.flatMap((word) => valuesOf(shellWord(word, variables))));
}

/** `/usr/bin/git` and `Git.EXE` are both `git`. */
export function programName(word: string): string {
  if (/^[a-z-]+$/.test(word)) return word;
  const name = word.slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1);
  return name.toLowerCase().replace(/\.(?:exe|cmd|bat)$/, "");
}
