import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { claudeCodeFiles } from "./claude-code.ts";
import { codexFiles } from "./codex.ts";
import { cursorFiles } from "./cursor.ts";
import { type Files, toJsonl } from "./pen.ts";
import { piFiles } from "./pi.ts";
import type { Scene } from "./story.ts";

const WRITERS: Record<string, (scene: Scene, earlierRows: object[]) => Files> = {
  "claude-code": claudeCodeFiles,
  codex: codexFiles,
  pi: piFiles,
  cursor: cursorFiles,
};

/** Each scene's transcripts, as its agent would leave them in a home folder: pairs of path and text. */
export function* sceneFiles(scenes: Iterable<Scene>): Generator<[path: string, text: string]> {
  let earlierRows: object[] = [];
  for (const scene of scenes) {
    const files = WRITERS[scene.agent]?.(scene, earlierRows);
    if (!files) throw new Error(`No writer for the agent "${scene.agent}".`);
    earlierRows = Object.values(files)[0] ?? [];
    for (const [path, rows] of Object.entries(files)) yield [path, toJsonl(rows)];
  }
}

export function writeFiles(home: string, files: Iterable<[path: string, text: string]>): void {
  for (const [path, text] of files) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), text);
  }
}
