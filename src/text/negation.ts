import { clauses, sentences } from "./sentences.ts";
import { stem, words } from "./tokens.ts";

// A language has only a few ways to say "not", and no count of shared words can tell "push" from "never push".
// This is grammar, so it is listed here and not learnt.
const anyOf = (list: string) => new Set(list.split(/\s+/));
/** These negate the rest of their clause. */
const NOT = anyOf(`no not never dont cannot avoid stop nor neither nothing instead rather
  nunca jamás evita não nao evite ne jamais évite non mai не нет никогда нельзя вместо statt anstatt không đừng jangan tidak`);
/** These follow what they negate, so they reach their whole clause. */
const LATE_NOT = anyOf("nicht nie niemals kein keine keinen niet nooit geen forbidden prohibited banned disallowed");
const LATE_NOT_UNSPACED = /ない|ません|せず|禁止|지 ?마|지 ?말|말고|않|금지/;
const NOT_UNSPACED = /^(?:不(?![过過错錯同断斷然管仅僅])|[别別勿]|禁止|避免|无需|無需)/;
const WITHOUT = anyOf("without sin sem sans senza ohne без");
/** "Don't forget to test" asks for tests. */
const OMIT = anyOf("forget skip omit olvides esqueça oublie забудь забывай 忘 忘记 忘了");
const BUT = anyOf("but always just pero mas mais sondern aber но 而是 但是");

/** 1: asked for. -1: refused. 0: both or neither, like "push" in "never push without tests". */
export type Sign = 1 | 0 | -1;

/** The stems of a text in order, without its negations, and whether the text asks for each or refuses it. */
export function signedStems(text: string): { stem: string; sign: Sign }[] {
  return sentences(text).flatMap(clauses).flatMap(signClause);
}

function signClause(clause: string): { stem: string; sign: Sign }[] {
  const all = words(clause);
  const signed: { stem: string; sign: Sign }[] = [];
  let sign: Sign = LATE_NOT_UNSPACED.test(clause) || all.some((word) => LATE_NOT.has(word)) ? -1 : 1;
  for (const [index, word] of all.entries()) {
    if (LATE_NOT.has(word)) continue;
    // "Instead of" and "rather than" refuse what follows; "use uv instead" refuses nothing.
    if ((word === "instead" || word === "rather") && !/^(?:of|than)$/.test(all[index + 1] ?? "")) continue;
    if (NOT.has(word) || word.endsWith("n't") || NOT_UNSPACED.test(word)) {
      // The "do" of "do not" is part of the negation.
      if (all[index - 1] === "do") signed.pop();
      sign = -1;
    } else if (OMIT.has(word)) sign = sign === 1 ? -1 : 1;
    else if (WITHOUT.has(word)) {
      if (sign === -1) for (const earlier of signed) earlier.sign = 0;
      sign = sign === 1 ? -1 : 1;
    } else {
      if (BUT.has(word) && signed.at(-1)?.sign === -1) sign = 1;
      signed.push({ stem: stem(word), sign });
    }
  }
  return signed;
}
