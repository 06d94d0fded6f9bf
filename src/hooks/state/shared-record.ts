// A small record that parallel hooks change safely. A lock would outlive a killed hook, so there is none: each writer
// appends its change with the next revision number, the first line with that number counts, and the others try again.
import { readText } from "../../home/read-text.ts";
import { parseObject } from "../../text/parse-object.ts";
import { writePrivate } from "./files.ts";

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

/** `change` may run several times, so it must have no effects. */
export function changeRecord<Fields extends object, Result = never>(
  file: string,
  change: (fields: Partial<Fields>) => Change<Fields, Result>,
): Result | undefined {
  const writer = Math.random().toString(36).slice(2);
  let lines = acceptedLines<Fields>(file);
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const fields = merge(lines);
    const { set, result } = change(fields);
    const changed = Object.entries(set).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(fields[name as keyof Fields]),
    );
    if (changed.length === 0) return result;
    const revision = lines.length;
    // The line break comes first, so that a line cut short cannot take the next with it.
    const line = { v: RECORD_VERSION, revision, writer, set: Object.fromEntries(changed) };
    writePrivate(file, `\n${JSON.stringify(line)}`, { flag: "a" });
    lines = acceptedLines(file);
    if (lines[revision]?.writer === writer) return result;
  }
  throw new Error(`${file} keeps changing`);
}

export function readRecord<Fields extends object>(file: string): Partial<Fields> {
  return merge(acceptedLines<Fields>(file));
}

function merge<Fields>(lines: Line<Fields>[]): Partial<Fields> {
  const fields: Partial<Fields> = {};
  for (const { set } of lines) Object.assign(fields, set);
  return fields;
}

function acceptedLines<Fields>(file: string): Line<Fields>[] {
  const accepted: Line<Fields>[] = [];
  for (const text of (readText(file) ?? "").split("\n")) {
    const line = text ? parseObject<Line<Fields>>(text) : undefined;
    if (line && line.v > RECORD_VERSION) throw new Error(`${file} was written by a newer toldyou`);
    if (line?.revision === accepted.length) accepted.push(line);
  }
  return accepted;
}
