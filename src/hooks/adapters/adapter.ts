import { toolName } from "../../agents/agents.ts";
import type { Host } from "../../home/home.ts";
import type { GuardCall } from "../../policy/guards/guard.ts";
import { patchPaths } from "../../transcripts/moments/patch-paths.ts";
import type { HookEvent, Reply } from "../event.ts";

const FILE_TOOLS = ["read", "write", "edit"];

export type Fields = Record<string, unknown>;

/** One agent's hook contract. */
export interface Adapter {
  read(payload: Fields, host: Host): HookEvent;
  /** What to print, as JSON. */
  write(reply: Reply, event: HookEvent): object;
}

export function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

export function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}

export function callOf(agentsToolName: unknown, agentsInput: unknown): GuardCall {
  const tool = toolName(textOf(agentsToolName) ?? "");
  const input = fieldsOf(agentsInput);
  const command = textOf(input.command);
  const file = FILE_TOOLS.includes(tool) ? textOf(input.file_path ?? input.notebook_path ?? input.path) : undefined;
  // Codex gives a patch as `command`, to its patch tool or to the shell.
  const paths = file ? [file] : patchPaths(command ?? "");
  return { tool, command: tool === "shell" ? command : undefined, paths, input };
}
