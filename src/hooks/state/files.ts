import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PRIVATE_FILE, PRIVATE_FOLDER, type Store } from "../../home/home.ts";
import { codeOf } from "../../text/user-error.ts";

export function hookFile(store: Store, ...names: string[]): string {
  return join(store.state, "hooks", ...names);
}

/** Writes a file that only its owner can read, and makes its folder if need be. */
export function writePrivate(file: string, data: string | Buffer, options: { flag?: "a"; flush?: true } = {}): void {
  try {
    writeFileSync(file, data, { ...options, mode: PRIVATE_FILE });
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
    mkdirSync(dirname(file), { recursive: true, mode: PRIVATE_FOLDER });
    writeFileSync(file, data, { ...options, mode: PRIVATE_FILE });
  }
}
