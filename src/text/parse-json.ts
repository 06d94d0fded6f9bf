import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { UserError } from "./user-error.ts";

export function notUtf8(source: string): UserError {
  return new UserError(`${source} is not UTF-8 text.\nSave it as UTF-8. In PowerShell: Out-File -Encoding utf8`);
}

/** JSON as people write it, with comments and trailing commas. An error names the place, and quotes nothing. */
export function parseJson(text: string, source: string): unknown {
  if (text.includes("\0")) throw notUtf8(source);
  if (!text.trim()) throw new UserError(`${source} is empty.\nCheck that it holds lessons.`);
  const errors: ParseError[] = [];
  const parsed: unknown = parse(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (!first) return parsed;
  const code = printParseErrorCode(first.error);
  const fault = code.replace(/\B[A-Z]/g, " $&").toLowerCase();
  const line = text.slice(0, first.offset).split(/\r\n?|\n/).length;
  const remedy = code === "InvalidEscapeCharacter" ? "Write each backslash twice." : "Correct it and try again.";
  throw new UserError(`${source} is not valid JSON: ${fault} on line ${line}.\n${remedy}`);
}
