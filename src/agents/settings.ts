import { parse } from "jsonc-parser";
import { readText } from "../home/read-text.ts";

/** An agent's own JSON settings. A file that is missing, broken or unreadable sets nothing, and must not stop a scan. */
export function agentSettings(path: string): Record<string, unknown> {
  try {
    return { ...parse(readText(path) ?? "") };
  } catch {
    return {};
  }
}
