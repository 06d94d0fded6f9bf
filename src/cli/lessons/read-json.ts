import { createReadStream } from "node:fs";
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { codeOf, UserError } from "../../text/user-error.ts";

const MAX_INPUT_MB = 10;

/** The text of a file, or of stdin. */
export async function readInput(file?: string): Promise<string> {
  const source = file ?? "the input";
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of file ? createReadStream(file) : process.stdin) {
      chunks.push(chunk);
      bytes += chunk.length;
      if (bytes > MAX_INPUT_MB * 2 ** 20) {
        throw new UserError(`${source} is over ${MAX_INPUT_MB} MB.\nCheck that it holds lessons.`);
      }
    }
    return new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks));
  } catch (error) {
    if (codeOf(error) === "ERR_ENCODING_INVALID_ENCODED_DATA") throw notUtf8(source);
    if (codeOf(error) !== "ENOENT" && codeOf(error) !== "EISDIR") throw error;
    throw new UserError(`there is no file ${file}.\nCheck the path.`);
  }
}

function notUtf8(source: string): UserError {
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

export function parseFields(text: string, source: string): object {
  const fields = parseJson(text, source);
  if (typeof fields === "object" && fields !== null && !Array.isArray(fields)) return fields;
  throw new UserError(`${source} must be one JSON object.\nFor a list of lessons, use: toldyou lessons import`);
}
