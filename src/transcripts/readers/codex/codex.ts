import type { Reader } from "../../reader.ts";
import { isBareHeader } from "./header.ts";
import { openRollout } from "./rollout.ts";
import type { Row } from "./row.ts";

const WRAPPERS = new Set(["session_meta", "response_item", "event_msg", "turn_context"]);
const UNUSED_PAYLOAD = /^(?:reasoning|\w+_end|task_complete|agent_message)$/;
const SUCCESS_HEADER = /^(?:Exit code: 0|Chunk ID: .*\nWall time: .*\nProcess exited with code 0)\n/;

export const codex: Reader<Row> = {
  agent: "codex",
  recognises: (row) =>
    (WRAPPERS.has(row.type ?? "") && Boolean(row.payload)) || isBareHeader(row) || row.record_type === "state",
  isBulk: ({ payload }) =>
    UNUSED_PAYLOAD.test(payload?.type ?? "") ||
    (typeof payload?.output === "string" && SUCCESS_HEADER.test(payload.output)),
  open: openRollout,
};
