import type { Located } from "../../history/moments.ts";
import type { GuardCall } from "../../policy/guards/guard.ts";
import { parseObject } from "../../text/parse-object.ts";

/** A row of queries/backtest/guard-events.sql. */
export interface GuardEvent extends Located {
  kind: "prompt" | "skill" | "call";
  via: string | null;
  tool: string | null;
  name: string | null;
  text: string | null;
  paths: string | null;
  outcome: string | null;
  cwd: string | null;
  top: string | null;
  /** Set for a sub-agent. */
  parent: string | null;
  lastMessage: string | null;
  counted: boolean;
}

export function callOf({ tool, text, paths, cwd }: GuardEvent): GuardCall {
  return {
    tool: tool ?? "",
    command: tool === "shell" ? (text ?? "") : undefined,
    paths: paths?.split("\n") ?? [],
    cwd: cwd ?? undefined,
    // Redaction can cut through the JSON.
    input: tool === "agent" ? parseObject(text ?? "{}") : undefined,
  };
}
