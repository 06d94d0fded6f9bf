import { hash } from "node:crypto";
import type { Scene } from "./story.ts";

const STEP_MS = 25_000;

/** Files by their path in a home folder, each a list of rows. */
export type Files = Record<string, object[]>;

/** The ids, times and token counts of one scene: made up, and the same on every run. */
export function penFor({ cwd, startMs }: Scene) {
  let draws = 0;
  let nowMs = startMs;
  const hex = () => hash("md5", `${cwd} ${startMs} ${draws++}`);
  return {
    uuid: () => hex().replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-"),
    id: (prefix: string) => prefix + hex().slice(0, 20),
    tokens: (typical: number) => Math.round(typical * (0.5 + Number.parseInt(hex().slice(0, 2), 16) / 255)),
    tick(): string {
      nowMs += STEP_MS;
      return new Date(nowMs).toISOString();
    },
  };
}

export const TYPICAL_TOKENS = { input: 9000, edit: 900, other: 150 };

export const toJsonl = (rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
