import { type Matcher, mayMatch } from "./matcher.ts";
import { withTilde } from "./with-tilde.ts";

// An error is at the head or the tail of a long output.
const OUTPUT_END_CHARS = 8_000;
// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes open with the escape character
const COLOUR = /\x1b\[[\d;]*m/g;

/** A failed call's output, cleaned once for any number of matchers. */
export interface ParsedOutput {
  spellings: string[];
}

export function parseOutput(output: string, home?: string): ParsedOutput {
  const long = output.length > 2 * OUTPUT_END_CHARS;
  const ends = long ? `${output.slice(0, OUTPUT_END_CHARS)}\n${output.slice(-OUTPUT_END_CHARS)}` : output;
  const plain = ends.replace(COLOUR, "");
  return { spellings: [...new Set([plain, withTilde(plain, home)])] };
}

/** `^` and `$` stand for the ends of a line. */
export function matchesFailure(matcher: Pick<Matcher, "errors">, output: ParsedOutput): boolean {
  return matcher.errors.some((pattern) =>
    output.spellings.some(
      (text) => mayMatch(pattern, text) && new RegExp(pattern.source, `m${pattern.flags ?? ""}`).test(text),
    ),
  );
}
