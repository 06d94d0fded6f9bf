import { readFileSync } from "node:fs";
import { codeOf } from "../text/user-error.ts";

/** A UTF-8 file's text without its BOM, or undefined if there is no such file. */
export function readText(path: string): string | undefined {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    throw error;
  }
}
