import type { DatabaseReader, Reader } from "../moments/reader.ts";
import { claudeCode } from "./claude-code/claude-code.ts";
import { codex } from "./codex/codex.ts";
import { copilot } from "./copilot.ts";
import { cursor } from "./cursor.ts";
import { cursorEditor } from "./cursor-editor.ts";
import { gemini } from "./gemini.ts";
import { hermes } from "./hermes.ts";
import { opencode } from "./opencode.ts";
import { pi } from "./pi.ts";
import { claudeCodeHistory, codexHistory } from "./prompt-history.ts";
import { specStory } from "./specstory.ts";

export const READERS: Reader[] = [
  claudeCodeHistory,
  codexHistory,
  ...specStory,
  claudeCode,
  codex,
  copilot,
  cursor,
  gemini,
  pi,
];

export const DATABASE_READERS: DatabaseReader[] = [cursorEditor, hermes, opencode];
