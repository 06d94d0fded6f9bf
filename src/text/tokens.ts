// The stemmer alone loads in milliseconds; natural's index takes most of a second.
import stemmer from "natural/lib/natural/stemmers/porter_stemmer.js";

const MAX_STEMMED_CHARS = 30;

let segmenter: Intl.Segmenter | undefined;

/**
 * Lower-case words. Chinese, Japanese and Thai have no spaces, so a dictionary splits them. With
 * `syllables`, each Chinese, Japanese or Korean character is a word: far cheaper, and as good for n-grams.
 */
export function words(text: string, { syllables = false } = {}): string[] {
  const plain = text.toLowerCase().replace(/[’‘ʼ]/g, "'");
  // Dashes, quotes and arrows are no letters, so the plain pattern serves them too.
  return /[\u0080-\u200f\u2060-\u218f\u2200-\uffff]/.test(plain)
    ? wordsInAnyScript(plain, syllables)
    : (plain.match(/[a-z\d]+(?:'[a-z]+)?/g) ?? []);
}

// Unicode classes take milliseconds to set up, which a hook spends only on a prompt that needs them.
function wordsInAnyScript(text: string, syllables: boolean): string[] {
  const spaced = syllables ? text.replace(/[\u3040-\u9fff\uac00-\ud7af]/g, " $& ") : text;
  const unspaced = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]/u;
  const runs = spaced.match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:'\p{L}+)?/gu) ?? [];
  if (syllables || !unspaced.test(text)) return runs;
  return runs.flatMap((run) => (unspaced.test(run) ? splitUnspaced(run) : run));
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
