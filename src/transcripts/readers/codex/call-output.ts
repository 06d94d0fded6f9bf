import { parseObject } from "../../../text/parse-object.ts";
import type { CallResult } from "../../moments/transcript.ts";

const HEADER_OPENING = /^(?:Chunk ID|Exit code|Wall time|Command|Process|Script \w+)\b/;
const EXIT_LINE = /^(?:Exit code:|Process exited with code) (-?\d+)/m;
const REJECTED = /^(?:exec command|patch|[\w ]{0,30}) ?rejected by user|^\w+ failed.{0,400}rejected by user/s;
const CANCELLED = /^(?:Wall time: .*\n)?aborted(?: by user|$)/;
const BLOCKED = /^(?:Command|Tool call) blocked by PreToolUse hook|^\w+ failed.{0,2000}?\bRejected\b|^patch rejected/s;
const FAILED =
  /^(?:apply_patch verification failed|\w+ failed|failed (?:to|in) |execution error|command timed out|unsupported call|error[: ])/i;

export interface CallOutput extends CallResult {
  /** The command is still running, and later output names it by this id. */
  running?: string;
}

/** Codex has no error flag: the outcome is in a header, whose lines must not be looked for in the body. */
export function callOutput(output: string): CallOutput {
  const printed = output.startsWith("{") && output.includes('"metadata"') ? jsonOutput(output) : undefined;
  if (printed) return printed;
  if (!HEADER_OPENING.test(output)) return plainOutput(output);
  // A command that is printed first can span lines, and hold any of the header's own.
  const text = output.startsWith("Command:")
    ? output.slice(Math.max(0, output.search(/^(?:Chunk ID|Wall time): /m)))
    : output;
  const split = /^Output:\r?\n?/m.exec(text) ?? (EXIT_LINE.exec(text)?.index === 0 ? /\n|$/.exec(text) : null);
  if (!split) return plainOutput(output);

  const header = text.slice(0, split.index);
  const body = text.slice(split.index + split[0].length);
  if (header.startsWith("Script failed")) {
    const cause = body.split("Script error:").at(-1)?.trimStart() ?? "";
    const result = plainOutput(cause);
    return result.outcome === "ok" ? { outcome: "failed", error: cause } : result;
  }
  const running = /^(?:Process running with session|Script running with cell) ID (\S+)/m.exec(header)?.[1];
  if (running) return { outcome: "unknown", running, error: body };
  const code = EXIT_LINE.exec(header)?.[1];
  return code ? exited(Number(code), body) : { outcome: "ok", error: body };
}

export function exited(exitCode: number, error: string): CallResult {
  return { outcome: exitCode === 0 ? "ok" : "failed", exitCode, error };
}

function plainOutput(error: string): CallResult {
  if (REJECTED.test(error)) return { outcome: "rejected" };
  if (CANCELLED.test(error)) return { outcome: "cancelled", error };
  // A command that the sandbox stopped did run and fail, and there is something to learn from that.
  if (BLOCKED.test(error)) return { outcome: "blocked", error };
  return FAILED.test(error) ? { outcome: "failed", error } : { outcome: "ok" };
}

function jsonOutput(json: string): CallResult | undefined {
  const { output = "", metadata } = parseObject<{ output?: string; metadata?: { exit_code?: number } }>(json) ?? {};
  return metadata?.exit_code === undefined ? undefined : exited(metadata.exit_code, String(output));
}
