import { stripVTControlCharacters } from "node:util";
import writeFileAtomic from "write-file-atomic";
import { PRIVATE_FILE } from "../../home/home.ts";
import { codeOf, messageOf, UserError } from "../../text/user-error.ts";

/** Replaces the file whole or not at all. It quotes transcripts, so only its owner can read it. */
export function writeOut(path: string, content: string | Buffer): void {
  const plain = typeof content === "string" ? `${stripVTControlCharacters(content).trimEnd()}\n` : content;
  try {
    writeFileAtomic.sync(path, plain, { mode: PRIVATE_FILE });
  } catch (error) {
    throw new UserError(`cannot write ${path} (${codeOf(error) ?? messageOf(error)}).\nGive --out another file.`);
  }
}
