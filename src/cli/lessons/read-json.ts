import { createReadStream } from "node:fs";
import { notUtf8, parseJson } from "../../text/parse-json.ts";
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

export function parseFields(text: string, source: string): object {
  const fields = parseJson(text, source);
  if (typeof fields === "object" && fields !== null && !Array.isArray(fields)) return fields;
  throw new UserError(`${source} must be one JSON object.\nFor a list of lessons, use: toldyou lessons import`);
}
