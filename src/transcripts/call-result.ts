import { storable } from "../text/clip.ts";
import { MARKER } from "./marker.ts";
import type { CallResult } from "./transcript.ts";

const ERROR_END_CHARS = 1200;

/** What is kept of a call's result: the output only if it went wrong. */
export function storableResult({ outcome, exitCode, error = "" }: CallResult): CallResult {
  return {
    outcome: outcome === "failed" && error.startsWith(MARKER) ? "blocked" : outcome,
    exitCode: Number.isSafeInteger(exitCode) ? exitCode : undefined,
    error: outcome === "ok" || outcome === "unknown" ? undefined : errorText(error),
  };
}

/** A tool's output without what a harness or our own hooks appended to it. */
function errorText(output: string): string {
  const appended = output.search(/\n(?:<system-reminder>|\[toldyou\])/);
  const own = appended < 0 ? output : output.slice(0, appended);
  return storable(own.replace(/<\/?tool_use_error>/g, "").trim(), ERROR_END_CHARS, ERROR_END_CHARS);
}
