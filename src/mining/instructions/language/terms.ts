import { stem, words } from "../../../text/tokens.ts";
import { gloss } from "./gloss.ts";
import { glossSpaced } from "./gloss-spaced.ts";
import { type Mood, readMood } from "./mood.ts";
import { GRAMMAR, LIGHT, VERBS, wordSet } from "./vocabulary.ts";

/** Opens a term that is forbidden or denied: "use pnpm, not npm" has the terms `pnpm` and `!npm`. */
const NOT = "!";

export const isNegated = (term: string): boolean => term.startsWith(NOT);
export const unsigned = (term: string): string => (isNegated(term) ? term.slice(1) : term);
export const opposite = (term: string): string => (isNegated(term) ? term.slice(1) : NOT + term);
export const isLight = (term: string): boolean => LIGHT.has(unsigned(term));

const NEGATORS = wordSet(`no not never don't dont doesn't doesnt didn't didnt isn't aren't won't can't cannot shouldn't
shouldnt mustn't haven't hasn't wasn't stop quit avoid without skip hate remove delete drop rid`);
// What follows these is a condition or a purpose, which a ban does not reach: "don't push before the tests pass".
const ENDS_NEGATION = wordSet("but unless until before because since so just which that over");
const ROLES = new Map<string, "grammar" | "turns" | "negates">([
  ...Array.from([...GRAMMAR, "instead"], (word) => [word, "grammar"] as const),
  ...Array.from(ENDS_NEGATION, (word) => [word, "turns"] as const),
  ...Array.from(NEGATORS, (word) => [word, "negates"] as const),
]);
const UNDOING = new Map([
  ...Array.from(wordSet("skip skipping disable disabling"), (word) => [word, stem("skip")] as const),
  ...Array.from(wordSet("remove removing delete deleting drop dropping"), (word) => [word, stem("remove")] as const),
]);
const PHRASES = new Map([
  ["pull request", "pr"],
  ["merge request", "pr"],
  ["sub agent", "subagent"],
  ["end to end", "e2e"],
  ["release note", "changelog"],
  ["change log", "changelog"],
  ["instead of", "instead not"],
  ["rather than", "instead not"],
  ["as a table", "tabular"],
  ["in a table", "tabular"],
  ["hard cod", "hardcod"],
  ["co authored by", "coauthor"],
  ["co author", "coauthor"],
  ["virtual environment", "venv"],
  ["virtual env", "venv"],
  ["change set", "changeset"],
  ["by hand", "manually"],
  ["md file", "markdown file"],
]);
const PHRASE = new RegExp([...PHRASES.keys()].join("|"), "g");
const NAMES_SOMETHING = /[/\\\d]|\.\w|any/i;
// The one grammar word that people ban.
const TYPE_ANY = /`any`|["']any["']|\bas any\b|\bany(?: types?\b|(?= in | for | ?[型类類をは]|[.!]?$))/gi;
const SLASH_COMMAND = /(?:^|(?<=\brun ))\/[\w:-]+(?= |$)/g;
const ADDRESS = /\bhttps?:\/\/\S+|\b(?=[a-f]*\d)[\da-f]{7,40}\b/g;
const PATH = /(?<!\S)[@`"(]?[\w.~@-]{0,80}(?:[/\\][\w.@()[\]-]{0,80}){1,20}/g;
// Rules name these: `./gradlew`, `db/schema.rb`.
const SHORT_PATH = /^[`"]?[\w.-]+\/[\w.-]*[`"]?$/;
const EXTENSION = /(?<=\w)\.(?:md|mdx|txt|[jt]sx?|json|ya?ml|py|go|rs|sh)\b/g;

export interface Parsed {
  mood: Mood;
  /** Its words in lower case, in English as far as the gloss goes. */
  plain: string;
  /** The signed stems of the words that name its subject, in order. */
  stems: string[];
}

export function parseClause(text: string): Parsed {
  const plain = glossSpaced(words(gloss(withoutAddresses(text)))).replace(
    PHRASE,
    (phrase) => PHRASES.get(phrase) ?? phrase,
  );
  const { mood, body } = readMood(plain, /[?？吗嗎]\W*$/.test(text.slice(-5)));
  return { mood, plain, stems: signedStems(body, mood) };
}

/** A link, a hash or a path ties a clause to one task, as a number does, so each becomes one. */
function withoutAddresses(text: string): string {
  if (!NAMES_SOMETHING.test(text)) return text;
  return text
    .replace(SLASH_COMMAND, "")
    .replace(ADDRESS, " 0 ")
    .replace(PATH, nameOfPath)
    .replace(EXTENSION, "")
    .replace(TYPE_ANY, "anytype");
}

// "linux/macos" is two words, but the folders above a file are only its address.
function nameOfPath(path: string): string {
  if (!/[@.~]|^\/.*\//.test(path)) return path;
  if (/\bdocs?\b/.test(path) && !/\.\w/.test(path)) return "docs";
  const name = path.split(/[/\\]/).findLast(Boolean) ?? "";
  return /^readme|^changelog/i.test(name) || SHORT_PATH.test(path) ? name : "0";
}

function signedStems(body: string, mood: Mood): string[] {
  const stems: string[] = [];
  let negated = mood === "reproach";
  for (const word of body.split(" ")) {
    const role = ROLES.get(word);
    const undoing = negated ? UNDOING.get(word) : undefined;
    if (undoing) {
      // "Don't skip the tests" asks for the tests, and is still another rule than "add tests".
      stems.push(NOT + undoing);
      negated = false;
    } else if (role === undefined) {
      if (isSubject(word)) stems.push(negated ? NOT + stem(word) : stem(word));
    } else if (role === "negates" || (word === "over" && body.includes("prefer "))) {
      negated = !(negated && (word === "without" || word === "stop"));
    } else if (role === "turns") {
      // In "don't do that" the word points, and opens nothing.
      negated &&= word === "that" && VERBS.has(unsigned(stems.at(-1) ?? "do"));
      if (!GRAMMAR.has(word)) stems.push(negated ? NOT + stem(word) : stem(word));
    }
  }
  return stems;
}

// Neither a number nor a lone letter.
const isSubject = (word: string) => word >= "a" && (word.length > 1 || word > "z");
