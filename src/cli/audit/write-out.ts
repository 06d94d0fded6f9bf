import writeFileAtomic from "write-file-atomic";
import { PRIVATE_FILE } from "../../home/home.ts";
import { codeOf, messageOf, UserError } from "../../text/user-error.ts";

/** Replaces the file whole or not at all. It quotes transcripts, so only its owner can read it. */
export function writeOut(path: string, content: string | Buffer): void {
  try {
    writeFileAtomic.sync(path, content, { mode: PRIVATE_FILE });
  } catch (error) {
    throw new UserError(`cannot write ${path} (${codeOf(error) ?? messageOf(error)}).\nGive --out another file.`);
  }
}
