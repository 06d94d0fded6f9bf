import { END, START, tokensOf } from "./sentences.ts";

const ANY = "*";
const MAX_SKIPPED_TOKENS = 3;

/** A tree of phrases by token. One walk finds them all, where a pattern for each would read the text fifty times. */
export interface PhraseBook<Name> {
  next: Map<string, PhraseBook<Name>> | undefined;
  skip: PhraseBook<Name> | undefined;
  names: Name[] | undefined;
}

// Every node has every field from the start: V8 walks nodes of one shape several times as fast.
export const emptyBook = <Name>(): PhraseBook<Name> => ({ next: undefined, skip: undefined, names: undefined });

/**
 * Phrases are separated by `|` or a new line. In a phrase, `a/b` is either word, `(a)` is optional, `*` skips up to
 * three tokens, and `^` and `$` are a sentence's start and end.
 */
export function addPhrases<Name>(book: PhraseBook<Name>, name: Name, phrases: string): void {
  for (const phrase of phrases.trim().split(/\s*[|\n]\s*/)) {
    let ends = [book];
    for (const slot of phrase.split(" ")) {
      const optional = slot.startsWith("(");
      const choices = (optional ? slot.slice(1, -1) : slot).split("/");
      const paths = choices.map((choice) => ([ANY, START, END].includes(choice) ? [choice] : tokensOf(choice)));
      const further = optional ? [...ends] : [];
      for (const end of ends) for (const path of paths) further.push(path.reduce(branch, end));
      ends = further;
    }
    const names = [name];
    for (const end of ends) end.names = end.names?.concat(names) ?? names;
  }
}

function branch<Name>(node: PhraseBook<Name>, token: string): PhraseBook<Name> {
  if (token === ANY) {
    node.skip ??= emptyBook();
    return node.skip;
  }
  node.next ??= new Map();
  const child = node.next.get(token) ?? emptyBook();
  node.next.set(token, child);
  return child;
}

/** Calls `found` for each phrase that begins at `index`, with the index after its last token. */
export function matchPhrases<Name>(
  node: PhraseBook<Name>,
  tokens: string[],
  index: number,
  found: (name: Name, end: number) => void,
): void {
  if (node.names) for (const name of node.names) found(name, index);
  if (index >= tokens.length) return;
  const child = node.next?.get(tokens[index] ?? "");
  if (child) matchPhrases(child, tokens, index + 1, found);
  if (!node.skip) return;
  for (let skipped = 0; skipped <= MAX_SKIPPED_TOKENS; skipped++) {
    matchPhrases(node.skip, tokens, index + skipped, found);
  }
}
