export const AGENTS = ["claude-code", "codex", "pi", "cursor", "gemini", "copilot"] as const;
export type Agent = (typeof AGENTS)[number];
