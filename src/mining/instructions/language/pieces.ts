import { CHINESE_OR_JAPANESE } from "./gloss.ts";
import { clauseSpans } from "./split.ts";
import { isNegated, type Parsed, parseClause, unsigned } from "./terms.ts";

/** A clause, read without knowledge of the rest of the history. */
export interface Piece extends Parsed {
  text: string;
  sentence: string;
}

/** Joins a choice that runs over two sentences: "Stop using npm. We use pnpm." */
export const joinSentences = (pieces: Piece[]): Piece[] => joinHalves(pieces, " ", isChoice);

export function piecesOf(sentence: string): Piece[] {
  const pieces = clauseSpans(sentence).map(({ start, end }) => {
    const text = sentence.slice(start, end);
    const { mood, plain, stems } = parseClause(text);
    return { mood, plain, stems, text, sentence };
  });
  return joinHalves(pieces, ", ", (first, second) => isCondition(first, second) || isChoice(first, second));
}

function joinHalves(pieces: Piece[], joint: string, areHalves: (first: Piece, second: Piece) => boolean): Piece[] {
  const joined: Piece[] = [];
  for (const piece of pieces) {
    const last = joined.at(-1);
    if (!last || !areHalves(last, piece)) joined.push(piece);
    else {
      joined[joined.length - 1] = {
        mood: forbids(last) ? "ban" : "order",
        plain: `${last.plain} ${piece.plain}`,
        stems: [...last.stems, ...piece.stems],
        text: last.text + (CHINESE_OR_JAPANESE.test(last.text) ? joint.replace(", ", "，").trim() : joint) + piece.text,
        sentence: last.sentence,
      };
    }
  }
  return joined;
}

const forbids = ({ mood }: Parsed) => mood === "ban" || mood === "reproach";

/** "Before you commit, run the tests" is one instruction. */
function isCondition(first: Parsed, second: Parsed): boolean {
  const opens = /^(?:and |also |please )?(?:before|after|when|whenever|every time|each time)\b/.test(first.plain);
  return (
    opens && first.mood !== "order" && first.mood !== "question" && (second.mood === "order" || second.mood === "ban")
  );
}

/** So are "don't use npm, use pnpm" and "pnpm, not npm", but not "use pnpm, don't add comments". */
function isChoice(first: Parsed, second: Parsed): boolean {
  if (!forbids(first) && !forbids(second)) return false;
  const [refused, chosen] = forbids(first) ? [first, second] : [second, first];
  if (refused.stems.length === 0 || chosen.stems.length === 0 || chosen.stems.some(isNegated)) return false;
  if (refused === second && refused.plain.startsWith("not ")) return true;
  if (chosen.mood !== "order" || !refused.stems.every(isNegated)) return false;
  if (/\binstead\b/.test(chosen.plain)) return chosen === second;
  const onOneSubject =
    /\bus(?:e|ing)\b|^never \S+$/.test(refused.plain) ||
    refused.stems.some((stem) => chosen.stems.includes(unsigned(stem)));
  return onOneSubject && /\b(?:uses?|prefer)\b/.test(chosen.plain);
}
