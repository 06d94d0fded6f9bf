import { UsageError } from "../../text/user-error.ts";

const MAX_PHRASE_CHARS = 500;

/** Collects a repeated `--phrase`. */
export function addPhrase(text: string, phrases: string[] = []): string[] {
  if (text.trim() === "" || text.length > MAX_PHRASE_CHARS) {
    throw new UsageError(
      `--phrase takes 1 to ${MAX_PHRASE_CHARS} characters.\nWrite it like --phrase "plain English".`,
    );
  }
  return [...phrases, text.trim()];
}
