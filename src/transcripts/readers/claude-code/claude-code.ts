import { basename } from "node:path";
import { shortId } from "../../../text/short-id.ts";
import { contentText, textBlocks } from "../../moments/content-text.ts";
import { isLongId, isRandomId, planHashes } from "../../moments/keys.ts";
import type { Reader } from "../../moments/reader.ts";
import type { Recorder } from "../../moments/recorder.ts";
import { storableFact } from "../../moments/storable-facts.ts";
import { type Tokens, tokenSum } from "../../moments/transcript.ts";
import { promptQueue } from "./prompt-queue.ts";
import type { Block, Row, Usage } from "./row.ts";
import { readUserRow, slashCommand } from "./user-row.ts";

const ROW_TYPES = new Set(["user", "assistant", "attachment", "system", "queue-operation"]);
/** Chat apps are built on `sdk-ts`, so only its prompts can show that a script ran it. */
const SCRIPTED_ENTRYPOINT = /^sdk-(?!ts$)|^mcp$|github-action/;

export const claudeCode: Reader<Row> = {
  agent: "claude-code",
  recognises: ({ type = "", sessionId, uuid, leafUuid, message }) =>
    (ROW_TYPES.has(type) && Boolean(sessionId || (uuid && message))) ||
    (type === "summary" && Boolean(leafUuid)) ||
    type === "file-history-snapshot",

  open(recorder, file) {
    const main = recorder.session;
    const queue = promptQueue(recorder);
    const rowsByBranch = new Map<string, number>();
    const subagents = new Set<string>();
    let hasPerson = false;
    /** The latest user message, which tells a copy from another session's row that has the same short id. */
    let turn = "";
    let wakeUp: string | undefined;
    let entrypoint: string | undefined;
    /** What each prompt so far replied to. A rewind leaves no mark but a second prompt with the same parent. */
    const promptParents = new Set<Row["parentUuid"]>();
    let isLinked = false;

    // Copies keep both the uuid and the time.
    function keyOf({ type, uuid, timestamp, message }: Row): string {
      const own = `${uuid ?? `${main.id} ${recorder.line}`} ${timestamp}`;
      const text = type === "user" ? contentText(message?.content) : "";
      if (text) turn = isLongId(uuid) ? own : shortId(own, text);
      return isLongId(uuid) ? own : `${own} ${turn}`;
    }

    function locate(row: Row): void {
      // A file can hold rows of the session that it continues: the last id is its own.
      if (row.sessionId && row.sessionId !== main.id) {
        if (main.id) main.parent = { id: main.id, reason: "fork" };
        recorder.markCopiedSoFar();
        main.id = row.sessionId;
      }
      const origin = row.forkedFrom?.sessionId ?? row.requestSessionId;
      const copied = origin !== undefined && origin !== main.id;
      if (copied) main.parent = { id: origin, reason: "fork" };
      // `--fork-session` marks only the assistant's rows, so all before a marked row is copied too.
      if (copied) recorder.markCopiedSoFar();

      const subagent = row.isSidechain ? (row.agentId ?? "sidechain") : "";
      if (subagent) subagents.add(subagent);
      recorder.enter(subagent);
      recorder.at(row.timestamp);
      recorder.copied = copied;
      if (row.entrypoint && row.entrypoint !== entrypoint) {
        entrypoint = row.entrypoint;
        main.mode = SCRIPTED_ENTRYPOINT.test(entrypoint) ? "headless" : "interactive";
        main.sdk = entrypoint === "sdk-ts" || undefined;
      }
      recorder.mode = subagent ? "subagent" : main.mode;
      recorder.session.cwd ??= row.cwd;
      if (row.gitBranch) rowsByBranch.set(row.gitBranch, (rowsByBranch.get(row.gitBranch) ?? 0) + 1);
    }

    return {
      row(row) {
        if (row.type === "pr-link" && row.prUrl) main.pullRequests.push(row.prUrl);
        if (row.type === "worktree-state") main.root ??= row.worktreeSession?.originalCwd;
        if (!ROW_TYPES.has(row.type ?? "")) return;
        locate(row);
        const key = keyOf(row);
        isLinked ||= Boolean(row.parentUuid);
        if (row.type === "user") {
          // The model wrote the prompt that wakes it, whatever that looks like.
          if (wakeUp && row.parentUuid === wakeUp) recorder.mode = "scheduled";
          hasPerson ||= recorder.mode === "interactive";
          recorder.rewound = isLinked && promptParents.has(row.parentUuid);
          if (readUserRow(recorder, queue, row, key)?.kind === "prompt") promptParents.add(row.parentUuid);
          recorder.rewound = false;
        } else if (row.type === "assistant") readAssistantRow(recorder, row, key, turn);
        else if (row.type === "queue-operation")
          queue.operation(row.operation, row.timestamp ?? key, textBlocks(row.content));
        else if (row.type === "attachment") readAttachment(recorder, queue, row, key);
        else if (row.subtype === "scheduled_task_fire") {
          wakeUp = row.uuid;
          recorder.automated(key, textBlocks(row.content).join(""), "scheduled");
        } else if (row.subtype === "local_command") {
          const prompt = slashCommand(textBlocks(row.content).join(""))?.prompt;
          if (prompt) recorder.user(key, [prompt], "command");
        }
      },

      end() {
        queue.end();
        main.id ||= basename(file.path).replace(/\..*/, "");
        if (hasPerson) main.mode = "interactive";
        main.branch = [...rowsByBranch].sort((a, b) => b[1] - a[1])[0]?.[0];
        for (const name of subagents) {
          const facts = { id: `${main.id}/${name}`, mode: "subagent", parent: { id: main.id, reason: "subagent" } };
          Object.assign(recorder.enter(name), facts);
        }
      },
    };
  },
};

function readAttachment(recorder: Recorder, queue: ReturnType<typeof promptQueue>, row: Row, key: string): void {
  const { type, commandMode = "prompt", prompt, content, origin } = row.attachment ?? {};
  if (type === "queued_command") {
    const texts = textBlocks(prompt);
    queue.delivered(texts);
    if (commandMode === "prompt" && (origin?.kind ?? "human") === "human") recorder.user(key, texts, "queued");
    else recorder.automated(key, texts.join("\n"), "harness");
  } else if (type === "skill_listing" && typeof content === "string") {
    const names = Array.from(content.matchAll(/^- ([\w.:-]+?)(?:: |$)/gm), ([, name = ""]) => name);
    recorder.session.skillsOffered = [...new Set([...recorder.session.skillsOffered, ...names])];
  }
}

/** `turn` tells short response ids apart. */
function readAssistantRow(
  recorder: Recorder,
  { message, isApiErrorMessage, cwd }: Row,
  key: string,
  turn: string,
): void {
  if (!message || message.model === "<synthetic>" || isApiErrorMessage) return;
  const { model, usage, content } = message;
  const id = message.id ?? key;
  const responseKey = isRandomId(id) ? id : `${turn} ${id}`;
  const reply = { model, response: recorder.responseId(responseKey) };
  recorder.message(key, textBlocks(content).join("\n"), reply);
  for (const [index, block] of (Array.isArray(content) ? (content as Block[]) : []).entries()) {
    if (block.type !== "tool_use") continue;
    const call = recorder.call(`${key} ${index}`, block.id ?? "", block.name ?? "", block.input, reply);
    // The shell stays where the last `cd` left it.
    if (cwd !== recorder.session.cwd) call.cwd = storableFact(cwd);
    if (typeof block.input?.plan === "string") recorder.session.plans.push(...planHashes(block.input.plan));
  }
  if (!usage) return;
  recorder.usage(responseKey, model, tokensOf(usage));
  // The totals leave out what an advisor or a compaction used in the middle of the response.
  const asides = usage.iterations?.filter(({ type }) => type === "advisor_message" || type === "compaction");
  for (const [index, aside] of asides?.entries() ?? []) {
    recorder.usage(`${responseKey} aside ${index}`, aside.model ?? model, tokensOf(aside)).via = "aside";
  }
}

function tokensOf(usage: Usage): Partial<Tokens> {
  return {
    inputTokens: tokenSum(usage.input_tokens, usage.cache_creation_input_tokens),
    cachedTokens: usage.cache_read_input_tokens,
    outputTokens: usage.output_tokens,
  };
}
