import { redact } from "./redact.ts";

export const CUT_MARK = "\n[…]\n";

// Redaction sees this much beyond each kept end, so that a cut never leaves half of a secret unrecognised.
const MARGIN_CHARS = 4000;

/** The head and tail of a text, with a mark where the middle was. */
export function clip(text: string, headChars: number, tailChars: number): string {
  if (text.length <= headChars + tailChars + CUT_MARK.length) return text;
  return text.slice(0, headChars) + CUT_MARK + text.slice(text.length - tailChars);
}

/** Transcript text as it may be stored: redacted, bounded and valid Unicode. */
export function storable(text: string, headChars: number, tailChars: number): string {
  const redacted = redact(clip(text, headChars + MARGIN_CHARS, tailChars + MARGIN_CHARS));
  if (text.length <= headChars) return redacted.toWellFormed();
  // V8 keeps a whole string alive for any slice of it; the round trip copies, and mends lone surrogates too.
  return Buffer.from(clip(redacted, headChars, tailChars)).toString();
}
