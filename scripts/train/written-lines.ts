import { readFileSync } from "node:fs";

/** The model-written examples of a file in examples/, one to a line. */
export function writtenLines(file: string): string[] {
  return readFileSync(new URL(`examples/${file}`, import.meta.url), "utf8")
    .split(/\r?\n/)
    .filter((line) => line && !line.startsWith("#"));
}
