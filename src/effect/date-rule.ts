import { spawnSync } from "node:child_process";
import { realpathSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { Env } from "../home/home.ts";
import { readText } from "../home/read-text.ts";
import type { WrittenRule } from "../lessons/files/written-rules.ts";
import type { DatedBy } from "./effect.ts";

const GIT_TIMEOUT_MS = 5_000;
const MAX_BLAME_BYTES = 64 * 2 ** 20;
const MAX_MS_FROM_ASKING_TO_EDIT = 15 * 60_000;

/** Something that happened in a family, at a time in milliseconds. */
export interface Timed {
  family: string;
  at: number;
}

/** By line number from 1, when each committed line of a file was written. */
export function commitTimes(path: string, env: Env): Map<number, number> {
  const file = realpathSync(path);
  // A transcript chose this folder. Blaming HEAD with these settings runs none of its filters, and fetches nothing.
  const blame = ["-c", "core.fsmonitor=false", "blame", "--line-porcelain", "--no-textconv", "-w", "HEAD", "--"];
  const { stdout } = spawnSync("git", [...blame, basename(file)], {
    cwd: dirname(file),
    env: { ...env, GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "" },
    encoding: "utf8",
    timeout: GIT_TIMEOUT_MS,
    maxBuffer: MAX_BLAME_BYTES,
  });
  const blamed = (stdout ?? "").matchAll(/^author-time (\d+)\n(?:[^\t\n][^\n]*\n)*\t([^\n]*)/gm);
  // Matched by text, since uncommitted changes shift the lines.
  const byText = new Map(Array.from(blamed, ([, seconds, text = ""]) => [text.trim(), Number(seconds) * 1000]));
  const times = new Map<number, number>();
  for (const [index, text] of (readText(file) ?? "").split("\n").entries()) {
    const time = byText.get(text.trim());
    if (time !== undefined) times.set(index + 1, time);
  }
  return times;
}

/**
 * When a rule was written down. The history keeps no file contents, so an edit is tied to the rule only by coming
 * right after the person said it. `edits` are the agents' edits of its file, oldest first.
 */
export function dateRule(
  rule: WrittenRule,
  committed: Map<number, number>,
  edits: Timed[],
  restatements: Timed[],
): { since: number; datedBy: DatedBy } {
  const lines = Array.from({ length: rule.lastLine - rule.line + 1 }, (_, offset) => rule.line + offset);
  const byGit = Math.max(...lines.map((line) => committed.get(line) ?? Number.POSITIVE_INFINITY));
  const askedFor = edits.find((edit) =>
    restatements.some(
      ({ family, at }) => family === edit.family && at <= edit.at && edit.at - at <= MAX_MS_FROM_ASKING_TO_EDIT,
    ),
  );
  if (askedFor && askedFor.at < byGit) return { since: askedFor.at, datedBy: "transcript" };
  if (Number.isFinite(byGit)) return { since: byGit, datedBy: "git" };
  const lastEdit = edits.at(-1);
  if (lastEdit) return { since: lastEdit.at, datedBy: "transcript" };
  return { since: Math.floor(statSync(rule.file).mtimeMs), datedBy: "file time" };
}
