import type { Reader } from "../moments/reader.ts";
import { claudeCode } from "./claude-code/claude-code.ts";
import { codex } from "./codex/codex.ts";
import { copilot } from "./copilot.ts";
import { cursor } from "./cursor.ts";
import { gemini } from "./gemini.ts";
import { pi } from "./pi.ts";

export const READERS: Reader[] = [claudeCode, codex, copilot, cursor, gemini, pi];
