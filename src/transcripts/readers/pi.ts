import { basename } from "node:path";
import { type Content, checkRole, contentText, promptBlocks, textBlocks } from "../moments/content-text.ts";
import { occurrences } from "../moments/keys.ts";
import type { Reader } from "../moments/reader.ts";
import type { Recorder } from "../moments/recorder.ts";
import type { CallResult } from "../moments/transcript.ts";
import { tokenSum } from "../moments/transcript.ts";

type Usage = Partial<Record<"input" | "output" | "cacheRead" | "cacheWrite", number>>;

interface Message {
  role?: string;
  content?: Content<{ id?: string; name?: string; arguments?: unknown }>;
  model?: string;
  usage?: Usage;
  stopReason?: string;
  errorMessage?: string;
  toolCallId?: string;
  toolName?: string;
  isError?: boolean;
  /** The calls that this tool made itself, which have no rows of their own. */
  nestedCalls?: { calls?: { id?: string; name?: string; arguments?: unknown; status?: string; error?: string }[] };
}

interface Row {
  type?: string;
  id?: string;
  parentId?: string | null;
  timestamp?: string;
  cwd?: string;
  parentSession?: string;
  branchedFrom?: string;
  message?: Message;
  usage?: Usage;
}

const ROLES = "user assistant toolResult bashExecution system custom hookMessage branchSummary compactionSummary".split(
  " ",
);

export const pi: Reader<Row> = {
  agent: "pi",
  recognises: ({ type, id, cwd, timestamp, message }) =>
    (type === "session" && Boolean(id && cwd)) || (type === "message" && Boolean(message?.role && (id || timestamp))),

  open(recorder, file) {
    const { session } = recorder;
    session.id = sessionIdIn(file.path);
    let forkedAt = "";
    let lastPrompt: string | undefined;
    const count = occurrences();
    const entries = new Set<Row["parentId"]>();
    let lastEntry: string | undefined;

    return {
      row({ type, timestamp = "", message, usage, ...header }) {
        recorder.at(timestamp);
        if (type === "session") {
          Object.assign(session, { id: header.id ?? session.id, cwd: header.cwd });
          const parent = header.parentSession ?? header.branchedFrom;
          if (parent) session.parent = { id: sessionIdIn(parent), reason: "fork" };
          if (parent) forkedAt = timestamp;
        }
        recorder.copied = timestamp < forkedAt;
        // A rewind leaves no mark but an entry that goes on from an earlier one than the last, or from the root.
        if (lastPrompt && header.parentId !== lastEntry && entries.has(header.parentId)) recorder.rewound = true;
        if (header.parentId) entries.add(null);
        lastEntry = header.id;
        if (lastEntry) entries.add(lastEntry);
        if (type === "compaction" && usage) readUsage(recorder, `compaction ${timestamp}`, undefined, usage);
        if (!message?.role) return;
        checkRole(message.role, ROLES);
        if (message.role === "toolResult") readResult(recorder, timestamp || session.id, message);
        if (message.role !== "user" && message.role !== "assistant") return;
        // Not the entry's id: the oldest files have none, and gain one when Pi next opens them.
        const text = contentText(message.content);
        const own = `${timestamp || session.id} ${text.slice(0, 200)}`;
        const key = `${own} ${count(own)}`;
        if (message.role === "user") {
          // Extensions start sub-agents with no link or marker but the opening of their task.
          if (!lastPrompt && /^(?:Task: |<!--)/.test(text)) session.mode = "subagent";
          lastPrompt = key;
          readPrompt(recorder, key, promptBlocks(message.content).join("\n"));
        } else readReply(recorder, `${lastPrompt} ${key}`, message);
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
  const typed = skill ? (text.split("</skill>").at(-1) ?? "").trim() : text;
  if (/^\/skill:\S+$/.test(typed)) recorder.automated(key, typed, "harness");
  else recorder.user(key, [typed || text]);
}

function readReply(recorder: Recorder, rowKey: string, { content, model, usage, ...message }: Message): void {
  const blocks = Array.isArray(content) ? content.filter(({ type }) => type === "toolCall") : [];
  const key = `${rowKey} ${blocks[0]?.id}`;
  const reply = { model, response: recorder.responseId(key) };
  recorder.message(key, contentText(content), reply);
  for (const { id = "", name = "", arguments: input } of blocks) recorder.call(`${key} ${id}`, id, name, input, reply);
  if (usage) readUsage(recorder, key, model, usage);
  if (message.stopReason === "aborted" || /\baborted\b/.test(message.errorMessage ?? "")) recorder.interrupt(key);
}

function readResult(recorder: Recorder, scope: string, message: Message): void {
  const { toolCallId = "", nestedCalls } = message;
  recorder.result(toolCallId, resultOf(message));
  const caller = recorder.callNamed(toolCallId);
  for (const [index, { name = "", arguments: input, status, error }] of nestedCalls?.calls?.entries() ?? []) {
    const id = `${toolCallId}/${index + 1}`;
    recorder.call(`${scope} ${id}`, id, name, input, { model: caller?.model, response: caller?.response });
    if (status === "ok") recorder.result(id, { outcome: "ok" });
    // The error is cut short, so a missing exit code does not mean here that the command never ran.
    else if (status === "error") recorder.result(id, resultOf({ isError: true, content: error ?? "" }));
  }
}

function readUsage(recorder: Recorder, key: string, model: string | undefined, usage: Usage): void {
  const inputTokens = tokenSum(usage.input, usage.cacheWrite);
  recorder.usage(key, model, { inputTokens, cachedTokens: usage.cacheRead, outputTokens: usage.output });
}

function resultOf({ isError, content, toolName }: Message): CallResult {
  if (!isError) return { outcome: "ok", error: textBlocks(content).join("\n") };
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
