import { redact } from "./redact.ts";

export const CUT_MARK = "\n[…]\n";

// Redaction sees up to this much beyond each kept end, so that a cut never leaves half of a secret unrecognised.
const MARGIN_CHARS = 4000;
const KEY_OPENING_CHARS = 300;

/** The head and tail of a text, with a mark where the middle was. */
export function clip(text: string, headChars: number, tailChars: number): string {
  if (text.length <= headChars + tailChars + CUT_MARK.length) return text;
  return text.slice(0, headChars) + CUT_MARK + text.slice(text.length - tailChars);
}

/** Transcript text as it may be stored: redacted, bounded and valid Unicode. */
export function storable(text: string, headChars: number, tailChars: number): string {
  const redacted = redact(withMargins(text, headChars, tailChars));
  if (text.length <= headChars) return redacted.toWellFormed();
  // V8 keeps a whole string alive for any slice of it; the round trip copies, and mends lone surrogates too.
  return Buffer.from(clip(redacted, headChars, tailChars)).toString();
}

function withMargins(text: string, headChars: number, tailChars: number): string {
  if (text.length <= headChars) return text;
  // Only a private key runs over a line's end, and its first lines are enough to know it by.
  const lineEnd = text.indexOf("\n", headChars + KEY_OPENING_CHARS);
  const headEnd = Math.min(lineEnd < 0 ? text.length : lineEnd, headChars + MARGIN_CHARS);
  return clip(text, headEnd, tailChars && tailChars + MARGIN_CHARS);
}
