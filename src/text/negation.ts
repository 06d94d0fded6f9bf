import { clauses, sentences } from "./sentences.ts";
import { stem, words } from "./tokens.ts";

// A language has only a few ways to say "not", and no count of shared words can tell "push" from "never push".
// This is grammar, so it is listed here and not learnt.
const anyOf = (list: string) => new Set(list.split(/\s+/));
/** These negate the rest of their clause. */
const NOT = anyOf(`no not never dont cannot nor neither nothing
  nunca jamás não nao ne jamais non mai не нет никогда нельзя không đừng jangan tidak`);
/** These follow what they negate, so they reach their whole clause. */
const LATE_NOT = anyOf("nicht nie niemals kein keine keinen niet nooit geen forbidden prohibited banned disallowed");
const LATE_NOT_UNSPACED = /ない|ではなく|じゃなく|の代わりに|ません|[せわ]ず|禁止|지 ?마|지 ?말|말고|대신|않|금지/;
const NOT_UNSPACED = /^(?:而?不(?![过過错錯同断斷然管仅僅])|[别別勿]|禁止|无需|無需)/;
const WITHOUT = anyOf("without sin sem sans senza ohne без");
/** These turn the rest of their clause around, so "don't forget to test" asks for tests. */
const OMIT = anyOf(`forget skip omit avoid stop evita evites evite évite olvides esqueça oublie pare arrête
  забудь забывай избегай перестань хватит 忘 忘记 忘了 避免`);
/** These turn around only the thing that they name: "pnpm instead of npm to install" still asks to install. */
const IN_PLACE_OF = anyOf("instead rather statt anstatt anstelle вместо 代替 取代 替代");
const IN_PLACE_OF_PAIRS = /^(?:e[nm] vez|en lugar|ao invés|au lieu|plutôt que|invece di)$/;
/** What comes before one of these is refused, and what follows is not. */
const AFTER_REFUSED = /(?<=ではなく|じゃなく|の代わりに|[せわ]ず|말고|대신)|(?<=ないで)(?=\w)/;
/** A late negation reaches no further back than this. */
const BEFORE_REFUSED = /(?=\bund (?:nicht|kein))/;
/** "Don't use pip use uv" lacks a comma: the second of these starts a new order. */
const USE = anyOf("use uses usa usar usare utilise используй 用 使用");
/** The words up to a thing that is passed over for another. */
const PASSES_OVER = /^(?:.* )?(?:(?:prefer|favou?r|choose) .+ over|use \S+ over)$/;
const NEXT_PHRASE = anyOf("to for in when para pour zum zur für для");
const BUT = anyOf("but always just pero mas mais sondern aber но 而是 但是");

/** 1: asked for. -1: refused. 0: both or neither, like "push" in "never push without tests". */
export type Sign = 1 | 0 | -1;

/** The stems of a text in order, without its negations, and whether the text asks for each or refuses it. */
export function signedStems(text: string): { stem: string; sign: Sign }[] {
  return sentences(text)
    .flatMap(clauses)
    .flatMap((clause) => clause.split(AFTER_REFUSED))
    .flatMap((clause) => clause.split(BEFORE_REFUSED))
    .flatMap(signClause);
}

const turned = (sign: Sign): Sign => (sign === 1 ? -1 : 1);

function signClause(clause: string): { stem: string; sign: Sign }[] {
  const all = words(clause);
  const signed: { stem: string; sign: Sign }[] = [];
  let sign: Sign = LATE_NOT_UNSPACED.test(clause) || all.some((word) => LATE_NOT.has(word)) ? -1 : 1;
  let resumed: Sign | undefined;
  for (const [index, word] of all.entries()) {
    const [before, after = ""] = [all[index - 1], all[index + 1]];
    if (LATE_NOT.has(word)) continue;
    if (IN_PLACE_OF.has(word) || IN_PLACE_OF_PAIRS.test(`${before} ${word}`)) {
      // "Use uv instead" refuses nothing.
      if ((word === "instead" || word === "rather") && !/^(?:of|than)$/.test(after)) continue;
      [resumed, sign] = [sign, turned(sign)];
    } else if (NOT.has(word) || word.endsWith("n't") || NOT_UNSPACED.test(word) || isFrenchNot(word, before)) {
      // The "do" of "do not" is part of the negation.
      if (before === "do") signed.pop();
      // Many languages double a negation and mean one. "Never not" means none.
      sign = word === "not" && (before === "never" || before === "don't") ? 1 : -1;
    } else if (OMIT.has(word)) sign = turned(sign);
    else if (WITHOUT.has(word)) {
      if (sign === -1) for (const earlier of signed) earlier.sign = 0;
      sign = turned(sign);
    } else {
      if (resumed && (NEXT_PHRASE.has(word) || (word === "with" && all[index - 2] === "replace")))
        [sign, resumed] = [resumed, undefined];
      if (BUT.has(word) && signed.at(-1)?.sign === -1) sign = 1;
      if (sign === -1 && after && USE.has(word) && followsUse(all[index - 2])) sign = 1;
      signed.push({ stem: stem(word), sign });
      if (sign === 1 && passesOver(all, index)) [resumed, sign] = [sign, -1];
    }
  }
  return signed;
}

/** "Pas npm" and "n'utilise pas npm" refuse it. "N'oublie pas" asks for what follows. */
function isFrenchNot(word: string, before = "et"): boolean {
  return word === "pas" && (before === "et" || /^n'(?!oubli|hésit)/.test(before));
}

// The segmenter may join a Chinese negation to its verb.
const followsUse = (word = "") => USE.has(word) || /^[不别別].?用$/.test(word);

/** Whether the word after this one is passed over: "prefer tabs over spaces", "prefer tabs to spaces". */
function passesOver(all: string[], index: number): boolean {
  if (all[index] === "over") return PASSES_OVER.test(all.slice(Math.max(0, index - 8), index + 1).join(" "));
  if (all[index] === "to") return all[index - 2] === "prefer" && index === all.length - 2;
  return all[index] === "replace" && all[index + 2] === "with";
}
