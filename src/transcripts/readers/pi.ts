import { basename, join } from "node:path";
import { readText } from "../../home/read-text.ts";
import { parseObject } from "../../text/parse-object.ts";
import { checkRole } from "../check-role.ts";
import { type Content, contentText, textBlocks } from "../content-text.ts";
import type { Reader } from "../reader.ts";
import type { Recorder } from "../recorder.ts";
import { tokenSum } from "../token-sum.ts";
import type { CallResult } from "../transcript.ts";

interface Message {
  role?: string;
  content?: Content<{ id?: string; name?: string; arguments?: unknown }>;
  model?: string;
  usage?: { input?: number; output?: number; cacheRead?: number; cacheWrite?: number };
  stopReason?: string;
  errorMessage?: string;
  toolCallId?: string;
  toolName?: string;
  isError?: boolean;
}

interface Row {
  type?: string;
  id?: string;
  timestamp?: string;
  cwd?: string;
  parentSession?: string;
  branchedFrom?: string;
  message?: Message;
}

const ROLES = "user assistant toolResult bashExecution system custom hookMessage branchSummary compactionSummary".split(
  " ",
);

export const pi: Reader<Row> = {
  agent: "pi",
  overrides: ["PI_CODING_AGENT_DIR", "PI_CODING_AGENT_SESSION_DIR"],
  folders({ env, userHome }) {
    const folder = env.PI_CODING_AGENT_DIR || join(userHome, ".pi", "agent");
    const settings = parseObject<{ sessionDir?: string }>(readText(join(folder, "settings.json")) ?? "");
    const moved = [env.PI_CODING_AGENT_SESSION_DIR, settings?.sessionDir];
    return [join(folder, "sessions"), ...moved.flatMap((path) => path?.replace(/^~/, userHome) || [])];
  },
  recognises: ({ type, id, cwd, timestamp, message }) =>
    Boolean(timestamp) &&
    ((type === "session" && Boolean(id && cwd)) || (type === "message" && Boolean(message?.role))),

  open(recorder, file) {
    const { session } = recorder;
    session.id = sessionIdIn(file.path);
    let forkedAt = "";
    let isFirstPrompt = true;

    return {
      row({ type, timestamp = "", message, ...header }) {
        recorder.at(timestamp);
        if (type === "session") {
          Object.assign(session, { id: header.id ?? session.id, cwd: header.cwd });
          const parent = header.parentSession ?? header.branchedFrom;
          if (parent) session.parent = { id: sessionIdIn(parent), reason: "fork" };
          if (parent) forkedAt = timestamp;
        }
        if (!message?.role) return;
        checkRole(message.role, ROLES);
        recorder.copied = timestamp < forkedAt;
        // Not the entry's id: the oldest files have none, and gain one when Pi next opens them.
        const text = contentText(message.content);
        const key = `${timestamp} ${text.slice(0, 200)}`;
        if (message.role === "user") {
          // Extensions start sub-agents with no link or marker but the opening of their task.
          if (isFirstPrompt && /^(?:Task: |<!--)/.test(text)) session.mode = "subagent";
          isFirstPrompt = false;
          readPrompt(recorder, key, text || "[image]");
        } else if (message.role === "assistant") readReply(recorder, key, message);
        else if (message.role === "toolResult") recorder.result(message.toolCallId ?? "", resultOf(message));
      },
    };
  },
};

function sessionIdIn(path: string): string {
  return basename(path.replaceAll("\\", "/")).replace(/^.*_|\.jsonl.*$/g, "");
}

function readPrompt(recorder: Recorder, key: string, text: string): void {
  const skill = /^<skill name="([^"]+)"/.exec(text)?.[1];
  if (skill) recorder.skill(key, skill, "command");
  const typed = skill ? text.slice(text.lastIndexOf("</skill>") + "</skill>".length).trim() : text;
  if (/^\/skill:\S+$/.test(typed)) recorder.automated(key, typed, "harness");
  else recorder.user(key, [typed || text]);
}

function readReply(recorder: Recorder, rowKey: string, { content, model, usage, ...message }: Message): void {
  const blocks = Array.isArray(content) ? content.filter(({ type }) => type === "toolCall") : [];
  const key = `${rowKey} ${blocks[0]?.id}`;
  const reply = { model, response: recorder.responseId(key) };
  recorder.message(key, contentText(content), reply);
  for (const { id = "", name = "", arguments: input } of blocks) recorder.call(`${key} ${id}`, id, name, input, reply);
  if (usage) {
    const inputTokens = tokenSum(usage.input, usage.cacheWrite);
    recorder.usage(key, model, { inputTokens, cachedTokens: usage.cacheRead, outputTokens: usage.output });
  }
  if (message.stopReason === "aborted" || /\baborted\b/.test(message.errorMessage ?? "")) recorder.interrupt(key);
}

function resultOf({ isError, content, toolName }: Message): CallResult {
  if (!isError) return { outcome: "ok" };
  // An extension can append a block of its own after the one that ends with the exit code.
  const blocks = textBlocks(content);
  for (const block of blocks) {
    const exit = /Command exited with code (-?\d+)\s*$/.exec(block);
    if (exit) return { outcome: "failed", exitCode: Number(exit[1]), error: block.slice(0, exit.index) };
    if (/(?:Command|Operation) aborted\s*$|^Skipped due to queued user message/.test(block))
      return { outcome: "cancelled" };
  }
  const error = blocks.join("\n");
  // A refusal is free text, but a command that really ran always says how it ended.
  const neverRan =
    toolName === "bash" && !/timed out|^Validation failed|^Command failed|exit code|ENOENT/im.test(error);
  return { outcome: neverRan || /^Tool execution was blocked|^Blocked\b/.test(error) ? "blocked" : "failed", error };
}
