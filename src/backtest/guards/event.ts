import type { Located } from "../../history/moments.ts";
import { callOf as liveCall } from "../../policy/guards/call-of.ts";
import type { GuardCall } from "../../policy/guards/guard.ts";
import { parseObject } from "../../text/parse-object.ts";

/** A row of queries/backtest/guard-events.sql. */
export interface GuardEvent extends Located {
  /** "automated" is a slash command that was typed without prose. */
  kind: "prompt" | "automated" | "skill" | "call";
  via: string | null;
  tool: string | null;
  name: string | null;
  text: string | null;
  pasted: string | null;
  paths: string | null;
  outcome: string | null;
  cwd: string | null;
  top: string | null;
  /** Set for a sub-agent. */
  parent: string | null;
  lastMessage: string | null;
  /** It writes a file that did not exist. */
  creates: boolean | null;
  counted: boolean;
}

export function callOf({ tool, name, text, paths, cwd }: GuardEvent): GuardCall {
  // The history keeps the start of another tool's arguments as JSON.
  const inArguments = () => (text?.includes('"command"') ? liveCall(name, parseObject(text)).command : undefined);
  return {
    tool: tool ?? "",
    command: tool === "shell" ? (text ?? "") : inArguments(),
    paths: paths?.split("\n") ?? [],
    cwd: cwd ?? undefined,
    // Redaction can cut through the JSON.
    input: tool === "agent" ? parseObject(text ?? "{}") : undefined,
  };
}
