import { basename } from "node:path";
import { IMAGE_ONLY, promptBlocks } from "../../moments/content-text.ts";
import type { Reader, RowSink, TranscriptFile } from "../../moments/reader.ts";
import type { Recorder } from "../../moments/recorder.ts";
import type { Reply } from "../../moments/transcript.ts";
import { tokenSum } from "../../moments/transcript.ts";
import { codexCalls } from "./calls.ts";
import type { RolloutKeys } from "./keys.ts";
import { rolloutKeys } from "./keys.ts";
import { codexMessages } from "./messages.ts";
import type { Item, Payload, Row } from "./row.ts";
import { headerFacts, isBareHeader, isImportedTurn } from "./row.ts";

const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;
// A legacy fork stamps all that it copies with the time of the fork.
const FORK_COPY_MS = 1000;

/** Sorts the rows of one file, of any generation. */
export function openRollout(recorder: Recorder, file: TranscriptFile): RowSink<Row> {
  const { session } = recorder;
  // After a rewind the file's name carries a second id, by which later forks point at it.
  const [nameId = basename(file.path), ...segments] = basename(file.path).match(UUID) ?? [];
  Object.assign(session, { id: nameId, aliases: segments });
  recorder.rewound = segments.length > 0;

  let header: Payload | undefined;
  let forkedMs = 0;
  let model: string | undefined;
  const keys = rolloutKeys(nameId);
  const messages = codexMessages(recorder, keys);
  const usage = codexUsage(recorder, keys);
  const calls = codexCalls(recorder, (callId, name, input) => {
    messages.noteCall(name, input);
    const call = recorder.call(`${keys.call(callId)} ${name}`, callId, name, input, { model });
    usage.bill(call);
    return call;
  });

  function completed(item: Item): void {
    if (item.type === "UserMessage") messages.promptEvent(promptBlocks(item.content));
    else if (item.type === "CommandExecution") calls.execution(item);
    else if (item.type === "Plan") messages.notePlan(item.text);
  }

  function meta(payload: Payload, time: string | undefined): void {
    if (header && payload.id === header.id) return;
    keys.lineage = (payload.history_base ? payload.id : (payload.forked_from_id ?? payload.id)) ?? keys.lineage;
    if (header) return;
    header = payload;
    Object.assign(session, headerFacts(payload));
    if (payload.thread_source === "automation") messages.expectSchedule();
    if (payload.forked_from_id && !payload.history_mode?.startsWith("paginated")) forkedMs = Date.parse(time ?? "");
  }

  function content(payload: Payload): void {
    switch (payload.role && payload.content ? "message" : payload.type) {
      case "task_started": {
        keys.turn = payload.turn_id;
        const trigger = payload.turn_attribution?.turn_trigger;
        // A headless session can be resumed by a person, and the other way round.
        if (trigger === "user" && session.mode === "headless") session.mode = "interactive";
        recorder.mode = trigger === "exec" && session.mode !== "subagent" ? "headless" : undefined;
        break;
      }
      case "user_message":
        messages.promptEvent([
          payload.message || (payload.images?.length || payload.local_images?.length ? IMAGE_ONLY : ""),
        ]);
        break;
      case "item_completed":
        completed(payload.item ?? {});
        break;
      case "turn_aborted":
        if (payload.reason === "interrupted") recorder.interrupt(keys.next("interrupt", ""));
        break;
      case "thread_rolled_back":
        recorder.rewound = true;
        break;
      case "thread_goal_updated":
        messages.goal(payload.goal ?? {});
        break;
      case "token_count":
        // An import carries an estimate of its length, which no model was billed for.
        if (!isImportedTurn(keys.turn)) usage.tokenCount(payload, model);
        break;
      case "message":
        usage.bill(messages.item(payload, model));
        break;
      case "function_call":
      case "custom_tool_call":
      case "local_shell_call":
        if (payload.name === "exec") messages.noteScript(payload.input ?? "");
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
      recorder.copied ||= isImportedTurn(keys.turn);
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

/** A response has no id. Its messages and calls are those since the last count of tokens. */
function codexUsage(recorder: Recorder, keys: RolloutKeys) {
  let lastTotal: number | undefined;
  const unbilled: Reply[] = [];

  return {
    bill(reply: Reply | undefined): void {
      if (reply) unbilled.push(reply);
    },

    /** The running total is repeated often; only a new one stands for a new response. */
    tokenCount({ info }: Payload, model: string | undefined): void {
      const { total_token_usage: total, last_token_usage: last } = info ?? {};
      const sum = total?.total_tokens ?? tokenSum(total?.input_tokens, total?.output_tokens);
      if (!last || sum === lastTotal) return;
      lastTotal = sum;
      const key = keys.inTurn(String(sum));
      const cachedTokens = last.cached_input_tokens ?? 0;
      const inputTokens = (last.input_tokens ?? 0) - cachedTokens;
      recorder.usage(key, model, { inputTokens, cachedTokens, outputTokens: last.output_tokens });
      for (const reply of unbilled.splice(0)) reply.response = recorder.responseId(key);
    },
  };
}

const WRAPPERS = new Set(["session_meta", "response_item", "event_msg", "turn_context"]);

export const codex: Reader<Row> = {
  agent: "codex",
  recognises: (row) =>
    (WRAPPERS.has(row.type ?? "") && Boolean(row.payload)) || isBareHeader(row) || row.record_type === "state",
  open: openRollout,
};
