// What a hook needs from a transcript that is still being written.
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { parseObject } from "../text/parse-object.ts";
import { type Content, contentText } from "./moments/content-text.ts";
import type { Payload } from "./readers/codex/row.ts";
import { headerFacts } from "./readers/codex/row.ts";

const READ_BYTES = 2 * 1024 * 1024;

interface Message {
  role?: string;
  content?: Content;
}

/** Claude Code, Cursor and Pi keep a message in `message`, Codex in `payload`, Copilot CLI in `data`, Gemini CLI in the row. */
interface Row extends Message {
  type?: string;
  agentId?: string;
  data?: Message;
  isSidechain?: boolean;
  message?: Message;
  payload?: Message & { item?: { id?: string; exit_code?: unknown } };
}

export function lastAssistantText(file: string): string | undefined {
  for (const row of rowsFromEnd(file, '"assistant', '"gemini"')) {
    const { role = row.role, content } = row.message ?? row.payload ?? row.data ?? row;
    const isReply = role === "assistant" || row.type === "gemini" || (row.type === "assistant.message" && !row.agentId);
    if (!isReply || row.isSidechain) continue;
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

/** Codex's hooks get the same payload with or without a person. Only the transcript's header tells. */
export function isHeadlessCodex(file: string): boolean {
  const [first = ""] = endOf(file, "head").split("\n", 1);
  return headerFacts(parseObject<{ payload?: Payload }>(first)?.payload ?? {}).mode === "headless";
}

function* rowsFromEnd(file: string, ...containing: string[]): Iterable<Row> {
  for (const line of endOf(file, "tail").split("\n").reverse()) {
    const row = containing.some((text) => line.includes(text)) ? parseObject<Row>(line) : undefined;
    if (row) yield row;
  }
}

function endOf(file: string, end: "head" | "tail"): string {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, "r");
    const { size } = fstatSync(descriptor);
    const bytes = Buffer.alloc(Math.min(size, READ_BYTES));
    readSync(descriptor, bytes, { position: end === "head" ? 0 : size - bytes.length });
    return new TextDecoder().decode(bytes);
  } catch {
    // There is no transcript before the first prompt, nor in a session that is not saved.
    return "";
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
