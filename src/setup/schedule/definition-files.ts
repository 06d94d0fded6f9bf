import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { PRIVATE_FILE } from "../../home/home.ts";
import { readText } from "../../home/read-text.ts";
import type { Definition } from "./scheduler.ts";

export function writeDefinition(path: string, content: string | Buffer): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileAtomic.sync(path, content, { mode: PRIVATE_FILE });
}

/** Those of the files that exist. */
export function readDefinitions(paths: string[]): Definition[] {
  return paths.flatMap((path) => {
    const text = readText(path);
    return text === undefined ? [] : [{ path, text }];
  });
}

export function xmlText(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
