// The stemmer alone loads in milliseconds; natural's index takes most of a second.
import stemmer from "natural/lib/natural/stemmers/porter_stemmer.js";

const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:'\p{L}+)?/gu;
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]/u;
const MAX_STEMMED_CHARS = 30;

let segmenter: Intl.Segmenter | undefined;

/** Lower-case words. Chinese, Japanese and Thai have no spaces, so a dictionary splits them. */
export function words(text: string): string[] {
  const runs = text.toLowerCase().replace(/[’‘ʼ]/g, "'").match(WORD) ?? [];
  if (!UNSPACED.test(text)) return runs;
  return runs.flatMap((run) => (UNSPACED.test(run) ? splitUnspaced(run) : run));
}

function splitUnspaced(run: string): string[] {
  segmenter ??= new Intl.Segmenter("zh", { granularity: "word" });
  // The segmenter's iterator is quadratic in the length of its input.
  const pieces = run.match(/.{1,200}/gu) ?? [];
  return pieces.flatMap((piece) => Array.from(segmenter?.segment(piece) ?? [], ({ segment }) => segment));
}

const stems = new Map<string, string>();

/** The Porter stem of a lower-case English word; any other word is its own stem. */
export function stem(word: string): string {
  let found = stems.get(word);
  if (found === undefined) {
    found = word.length <= MAX_STEMMED_CHARS && /^[a-z]+$/.test(word) ? stemmer.stem(word) : word;
    stems.set(word, found);
  }
  return found;
}
