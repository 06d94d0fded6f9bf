// What a hook needs from the end of a transcript that is still being written.
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { parseObject } from "../text/parse-object.ts";
import { type Content, contentText } from "./content-text.ts";

const TAIL_BYTES = 2 * 1024 * 1024;

interface Message {
  role?: string;
  content?: Content;
}

/** Claude Code and Pi keep a message in `message`, Codex in `payload`. */
interface Row {
  isSidechain?: boolean;
  message?: Message;
  payload?: Message & { item?: { id?: string; exit_code?: unknown } };
}

export function lastAssistantText(file: string): string | undefined {
  for (const { message, payload, isSidechain } of rowsFromEnd(file, '"assistant"')) {
    const { role, content } = message ?? payload ?? {};
    if (role !== "assistant" || isSidechain) continue;
    const text = contentText(content);
    if (text.trim()) return text;
  }
  return undefined;
}

export function codexExitCode(file: string, callId: string): number | undefined {
  for (const { payload } of rowsFromEnd(file, callId)) {
    const item = payload?.item;
    if (item?.id === callId && typeof item.exit_code === "number") return item.exit_code;
  }
  return undefined;
}

function* rowsFromEnd(file: string, containing: string): Iterable<Row> {
  for (const line of tailOf(file).split("\n").reverse()) {
    const row = line.includes(containing) ? parseObject<Row>(line) : undefined;
    if (row) yield row;
  }
}

function tailOf(file: string): string {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, "r");
    const { size } = fstatSync(descriptor);
    const tail = Buffer.alloc(Math.min(size, TAIL_BYTES));
    readSync(descriptor, tail, { position: size - tail.length });
    return new TextDecoder().decode(tail);
  } catch {
    // There is no transcript before the first prompt, nor in a session that is not saved.
    return "";
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
