import { stripVTControlCharacters } from "node:util";

// Control characters but tab and newline, and the bidirectional overrides that reorder what a person reads.
const UNSAFE = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Foreign text, made harmless to print. Newlines stay. */
export function terminalSafe(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\r\n?|[\u2028\u2029]/g, "\n")
    .replace(UNSAFE, "")
    .replaceAll("\t", "  ");
}

/** Foreign text as one harmless line. */
export function oneLine(text: string): string {
  return terminalSafe(text).replace(/\s+/g, " ").trim();
}

/** JSON that is harmless to print: `JSON.stringify` leaves C1 controls and bidirectional overrides unescaped. */
export function terminalSafeJson(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(
    /[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
