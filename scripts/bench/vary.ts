import { hash } from "node:crypto";

// Words that the readers go by.
const MARKERS =
  /^(?:interrupted|following|running|session|rejected|directory|rejection|proceed|continued|previous|conversation|completed|verification|blocked|aborted|instructions|request|provided|changes|current|specified)$/;

/** A transcript's text or path as another conversation: other ids, another year, and other words. */
export function vary(text: string, copy: number): string {
  const letter = String.fromCharCode(96 + copy);
  const rotated = (hex: string) =>
    hex.replace(/[0-9a-f]/g, (digit) => ((Number.parseInt(digit, 16) + copy) % 16).toString(16));
  const variants = new Map<string, string>();
  function otherWord(word: string): string {
    // Each copy changes another half of the vocabulary.
    const variant =
      variants.get(word) ??
      (MARKERS.test(word) || hash("md5", word + letter) < "8" ? word : word.slice(0, -2) + letter + word.slice(-1));
    variants.set(word, variant);
    return variant;
  }
  return text
    .replace(/\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|(?<=")[0-9a-f]{13}(?=")/g, rotated)
    .replace(/"(?:toolu|msg|call|resp)_(?=\w{16})/g, `$&${letter}`)
    .replace(/\b20\d\d(?=-\d\d-\d\dT)/g, (year) => String(Number(year) - copy))
    .replace(/(?<= )[a-z]{7,}(?= )/g, otherWord);
}
