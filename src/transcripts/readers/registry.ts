// One line for each agent.
export { claudeCode } from "./claude-code/claude-code.ts";
export { codex } from "./codex/codex.ts";
export { copilot } from "./copilot.ts";
export { cursor } from "./cursor.ts";
export { gemini } from "./gemini.ts";
export { pi } from "./pi.ts";
