export const HOOK_AGENTS = ["claude-code", "codex", "pi", "gemini", "copilot", "opencode", "cursor"] as const;
export type HookAgent = (typeof HOOK_AGENTS)[number];

export function isHookAgent(name: string | undefined): name is HookAgent {
  return HOOK_AGENTS.some((agent) => agent === name);
}
