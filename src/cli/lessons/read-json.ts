import { createReadStream } from "node:fs";
import { codeOf, messageOf, UserError } from "../../text/user-error.ts";

const MAX_INPUT_MB = 10;

/** The text of a file, or of stdin. */
export async function readInput(file?: string): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of file ? createReadStream(file) : process.stdin) {
      chunks.push(chunk);
      bytes += chunk.length;
      if (bytes > MAX_INPUT_MB * 2 ** 20) {
        throw new UserError(`${file ?? "the input"} is over ${MAX_INPUT_MB} MB.\nCheck that it holds lessons.`);
      }
    }
  } catch (error) {
    if (codeOf(error) !== "ENOENT" && codeOf(error) !== "EISDIR") throw error;
    throw new UserError(`there is no file ${file}.\nCheck the path.`);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

export function parseJson(text: string, source: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's message can quote the input, line breaks and secrets included.
    const fault = messageOf(error).replace(/, (?:\.{3})?".*/s, "");
    throw new UserError(`${source} is not valid JSON: ${fault}\nCorrect it and try again.`);
  }
}

export function parseFields(text: string, source: string): object {
  const fields = parseJson(text, source);
  if (typeof fields === "object" && fields !== null && !Array.isArray(fields)) return fields;
  throw new UserError(`${source} must be one JSON object.\nFor a list of lessons, use: toldyou lessons import`);
}
