// A small record that parallel hooks change safely. A lock would outlive a killed hook, so there is none: each writer
// appends its change with the next revision number, the first line with that number counts, and the others try again.
import { readFileSync, rmSync } from "node:fs";
import { parseObject } from "../../text/parse-object.ts";
import { codeOf } from "../../text/user-error.ts";
import { checksum, writePrivate } from "./files.ts";

const RECORD_VERSION = 1;
const MAX_TRIES = 200;

interface Line<Fields> {
  v: number;
  revision: number;
  writer: string;
  set: Partial<Fields>;
}

export interface Change<Fields, Result> {
  set: Partial<Fields>;
  result?: Result;
}

/** What to make of the fields at a line whose checksum is wrong, since its change is lost. */
export type AfterDamage<Fields> = (fields: Partial<Fields>) => Partial<Fields>;

/** `change` may run several times, so it must have no effects. */
export function changeRecord<Fields extends object, Result = never>(
  file: string,
  change: (fields: Partial<Fields>) => Change<Fields, Result>,
  afterDamage?: AfterDamage<Fields>,
): Result | undefined {
  const writer = Math.random().toString(36).slice(2);
  let { fields, writers } = replayLines(file, afterDamage);
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const { set, result } = change(fields);
    const changed = Object.entries(set).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(fields[name as keyof Fields]),
    );
    if (changed.length === 0) return result;
    const revision = writers.length;
    // The line break comes first, so that a line cut short cannot take the next with it.
    const line = JSON.stringify({ v: RECORD_VERSION, revision, writer, set: Object.fromEntries(changed) });
    writePrivate(file, `\n${line}\t${checksum(line)}`, { flag: "a" });
    ({ fields, writers } = replayLines(file, afterDamage));
    if (writers[revision] === writer) return result;
  }
  throw new Error(`${file} keeps changing`);
}

export function readRecord<Fields extends object>(file: string, afterDamage?: AfterDamage<Fields>): Partial<Fields> {
  return replayLines(file, afterDamage).fields;
}

/** The fields as they stand, and who wrote each revision. */
function replayLines<Fields>(file: string, afterDamage?: AfterDamage<Fields>) {
  const fields: Partial<Fields> = {};
  const writers: string[] = [];
  for (const text of textOf(file).split("\n")) {
    if (!text) continue;
    const [json = "", sum] = text.split("\t");
    const line = sum === checksum(json) ? parseObject<Line<Fields>>(json) : undefined;
    if (line && line.v > RECORD_VERSION) throw new Error(`${file} was written by a newer toldyou`);
    if (!line) Object.assign(fields, afterDamage?.(fields));
    else if (line.revision === writers.length) {
      Object.assign(fields, line.set);
      writers.push(line.writer);
    }
  }
  return { fields, writers };
}

function textOf(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch (error) {
    // What cannot be read is of no use, and would keep the record from being made again.
    if (codeOf(error) === "EISDIR" || codeOf(error) === "EACCES") rmSync(file, { recursive: true, force: true });
    else if (codeOf(error) !== "ENOENT") throw error;
    return "";
  }
}
