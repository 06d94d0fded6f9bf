import { readFile } from "../../src/transcripts/read-file.ts";
import { sandbox } from "./sandbox.ts";
import { jsonl } from "./transcript.ts";

/** Reads rows, or raw text, as a transcript file. */
export function readRows(rows, name = "session.jsonl") {
  const reading = readFile(sandbox().write(name, Array.isArray(rows) ? jsonl(rows) : rows));
  const of = (kind) => reading.transcript.moments.filter((moment) => moment.kind === kind);
  return { ...reading, ...reading.transcript, of, prompts: () => of("prompt").map(({ text }) => text) };
}
