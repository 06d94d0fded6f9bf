import { basename, join } from "node:path";
import { shortId } from "../../../text/short-id.ts";
import { checkRole } from "../../check-role.ts";
import { contentText, textBlocks } from "../../content-text.ts";
import { planHashes } from "../../plan-hash.ts";
import type { Reader, RowSink, TranscriptFile } from "../../reader.ts";
import type { Recorder } from "../../recorder.ts";
import { tokenSum } from "../../token-sum.ts";
import type { Moment, Reply } from "../../transcript.ts";
import { codexCalls } from "./calls.ts";
import { headerFacts } from "./header.ts";
import type { Item, Payload, Row } from "./row.ts";

const WRAPPERS = new Set(["session_meta", "response_item", "event_msg", "turn_context"]);
const UNUSED_PAYLOAD = /^(?:reasoning|\w+_end|task_complete|agent_message)$/;
const SUCCESS_HEADER = /^(?:Exit code: 0|Chunk ID: .*\nWall time: .*\nProcess exited with code 0)\n/;
const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;
// A legacy fork stamps all that it copies with the time of the fork.
const FORK_COPY_MS = 1000;

export const codex: Reader<Row> = {
  agent: "codex",
  overrides: ["CODEX_HOME"],
  folders: ({ env, userHome }) =>
    ["sessions", "archived_sessions"].map((name) => join(env.CODEX_HOME || join(userHome, ".codex"), name)),
  recognises: (row) =>
    (WRAPPERS.has(row.type ?? "") && Boolean(row.payload)) || isBareHeader(row) || row.record_type === "state",
  isBulk: ({ payload }) =>
    UNUSED_PAYLOAD.test(payload?.type ?? "") ||
    (typeof payload?.output === "string" && SUCCESS_HEADER.test(payload.output)),
  open,
};

function isBareHeader(row: Row): boolean {
  return row.type === undefined && Boolean(row.id && row.timestamp) && "instructions" in row;
}

function open(recorder: Recorder, file: TranscriptFile): RowSink<Row> {
  const { session } = recorder;
  // After a rewind the file's name carries a second id, by which later forks point at it.
  const [nameId = basename(file.path), ...segments] = basename(file.path).match(UUID) ?? [];
  Object.assign(session, { id: nameId, aliases: segments });

  let header: Payload | undefined;
  let forkedMs = 0;
  /** The oldest session whose history this file repeats. */
  let lineage = nameId;
  let turn: string | undefined;
  let model: string | undefined;
  let lastTotal: number | undefined;
  let unbilled: Reply[] = [];
  /** Each prompt is both an event and a response item. The items count only in a file without the events. */
  let promptItems: (Moment | undefined)[] | undefined = [];
  const seen = new Map<string, number>();

  // Copies have new times, so a moment is known by its turn, its text and how often that text came before.
  function keyOf(stream: string, text: string): string {
    const key = shortId(recorder.unique(turn ?? "", lineage), text);
    const count = (seen.get(stream + key) ?? 0) + 1;
    seen.set(stream + key, count);
    return `${key} ${count}`;
  }

  const calls = codexCalls(recorder, (callId, name, input) => {
    const call = recorder.call(`${recorder.unique(callId, lineage)} ${name}`, callId, name, input, { model });
    unbilled.push(call);
    return call;
  });

  function promptEvent(blocks: string[]): void {
    for (const item of promptItems ?? []) recorder.drop(item);
    promptItems = undefined;
    const text = blocks.join("\n");
    const handed = /^(?:PLEASE IMPLEMENT THIS PLAN:|A previous agent produced the plan.*)([\s\S]*)/.exec(text)?.[1];
    if (handed) session.plans.push(...planHashes(handed));
    recorder.user(keyOf("event", text), blocks);
  }

  function message({ role, content }: Payload): void {
    checkRole(role, ["user", "assistant", "developer", "system"]);
    const text = contentText(content);
    if (role === "assistant") {
      const plan = /<proposed_plan>([\s\S]*)<\/proposed_plan>/.exec(text)?.[1];
      if (plan) session.plans.push(...planHashes(plan));
      unbilled.push(recorder.message(keyOf("reply", text), text, { model }) ?? {});
    } else if (role === "user") {
      const skill = /^<skill>\s*<name>(.*?)<\/name>/.exec(text)?.[1];
      if (skill) recorder.skill(keyOf("skill", skill), skill, "command");
      session.cwd ??= /^<environment_context>[\s\S]*?(?:<cwd>|Current working directory: )([^<\n]+)/.exec(text)?.[1];
      const blocks = textBlocks(content).filter((block) => !/^(?:<\/?image|Warning:)/.test(block));
      promptItems?.push(recorder.user(keyOf("item", text), blocks));
    }
  }

  function completed(item: Item): void {
    if (item.type === "UserMessage") promptEvent(textBlocks(item.content));
    else if (item.type === "CommandExecution") calls.execution(item);
    else if (item.type === "Plan") session.plans.push(...planHashes(item.text ?? ""));
  }

  // The running total is repeated often; only a new one stands for a new response.
  function tokenCount({ info }: Payload): void {
    const { total_token_usage: total, last_token_usage: last } = info ?? {};
    const sum = total?.total_tokens ?? tokenSum(total?.input_tokens, total?.output_tokens);
    if (!last || sum === lastTotal) return;
    lastTotal = sum;
    const key = `${recorder.unique(turn ?? "", lineage)} ${sum}`;
    const cachedTokens = last.cached_input_tokens ?? 0;
    const inputTokens = (last.input_tokens ?? 0) - cachedTokens;
    recorder.usage(key, model, { inputTokens, cachedTokens, outputTokens: last.output_tokens });
    for (const reply of unbilled) reply.response = recorder.responseId(key);
    unbilled = [];
  }

  function meta(payload: Payload, time: string | undefined): void {
    if (header && payload.id === header.id) return;
    lineage = (payload.history_base ? payload.id : (payload.forked_from_id ?? payload.id)) ?? lineage;
    if (header) return;
    header = payload;
    Object.assign(session, headerFacts(payload));
    if (payload.forked_from_id && !payload.history_mode?.startsWith("paginated")) forkedMs = Date.parse(time ?? "");
  }

  function content(payload: Payload): void {
    switch (payload.role && payload.content ? "message" : payload.type) {
      case "task_started": {
        turn = payload.turn_id;
        const trigger = payload.turn_attribution?.turn_trigger;
        // A headless session can be resumed by a person, and the other way round.
        if (trigger === "user" && session.mode === "headless") session.mode = "interactive";
        recorder.mode = trigger === "exec" && session.mode !== "subagent" ? "headless" : undefined;
        break;
      }
      case "user_message":
        promptEvent([payload.message || "[image]"]);
        break;
      case "item_completed":
        completed(payload.item ?? {});
        break;
      case "turn_aborted":
        if (payload.reason === "interrupted") recorder.interrupt(keyOf("interrupt", ""));
        break;
      case "token_count":
        tokenCount(payload);
        break;
      case "message":
        message(payload);
        break;
      case "function_call":
      case "custom_tool_call":
      case "local_shell_call":
        calls.call(payload);
        break;
      case "function_call_output":
      case "custom_tool_call_output":
        calls.output(payload);
        break;
    }
  }

  return {
    row(row) {
      const payload = row.payload ?? row;
      recorder.at(row.timestamp);
      recorder.copied = forkedMs > 0 && Date.parse(row.timestamp ?? "") - forkedMs < FORK_COPY_MS;
      if (row.type === "session_meta" || isBareHeader(row)) meta(payload, row.timestamp);
      else if (row.type === "turn_context") {
        model = payload.model ?? model;
        session.cwd ??= payload.cwd;
      }
      // A sub-agent's file opens with a copy of its parent's rows and a made-up interrupt.
      else if ((row.ordinal ?? 0) >= (header?.subagent_history_start_ordinal ?? 0)) content(payload);
    },
  };
}
