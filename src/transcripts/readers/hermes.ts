import { parseObject } from "../../text/parse-object.ts";
import { type Content, checkRole, contentText, IMAGE_ONLY } from "../moments/content-text.ts";
import type { DatabaseReader, EachRow } from "../moments/reader.ts";
import type { Recorder } from "../moments/recorder.ts";
import { storableFact } from "../moments/storable-facts.ts";
import { type CallResult, type Mode, tokenSum } from "../moments/transcript.ts";
import type { Sqlite } from "../sqlite/sqlite.ts";

interface SessionRow extends Partial<Record<`${"input" | "output" | "cache_read" | "cache_write"}_tokens`, number>> {
  id: string;
  source?: string;
  model?: string;
  model_config?: string | null;
  parent_session_id?: string | null;
  cwd?: string;
  git_branch?: string;
  git_repo_root?: string;
}

interface MessageRow {
  role: string;
  /** The content, which can begin with a NUL. */
  bytes: Uint8Array | null;
  /** In seconds. */
  timestamp: number;
  tool_calls?: string | null;
  tool_call_id?: string | null;
  codex_message_items?: string | null;
  display_kind?: string | null;
  _compressed_summary?: number | null;
  /** Said by somebody else in a group chat. */
  observed?: number;
  active?: number;
  compacted?: number;
}

/** Any other source, such as `cli` or `telegram`, is a person. */
const MODES: Record<string, Mode> = {
  subagent: "subagent",
  cron: "scheduled",
  kanban: "headless",
  tool: "headless",
  webhook: "headless",
  batch: "headless",
};
const ROLES = ["user", "assistant", "tool", "system", "session_meta"];
const SUMMARY = /^\[(?:CONTEXT (?:COMPACTION|SUMMARY)|PRIOR CONTEXT)/;
const AFTER_SUMMARY = /--- END OF CONTEXT SUMMARY[^\n]*\n/;
const MACHINE =
  /^(?:\[(?:System:|IMPORTANT:|ASYNC DELEGATION|Your active task list|Continuing toward)|You just executed tool calls but|You've reached the maximum number of tool-calling)/;
/** What Hermes puts above a person's words. */
const NOTE = /^\[(?:System note:|Note: model was just switched|The user (?:sent|attached) an? )[\s\S]*?\](?:\n+|$)/;
const SKILL = /^\[IMPORTANT: The user has invoked the "([^"]+)"/;
const SKILL_REQUEST = /instruction alongside the skill invocation: ([\s\S]*?)(?:\n+\[Runtime note:|$)/;
const STEER = /\[OUT-OF-BAND USER MESSAGE[^\]\n]*\]\n([\s\S]*)\n\[\/OUT-OF-BAND USER MESSAGE\]\s*$/;
/** Copies are written in one go. */
const BATCH_SECONDS = 0.5;

export const hermes: DatabaseReader = {
  agent: "hermes",
  conversations(database) {
    if (!database.columns("sessions").includes("source") || !database.columns("messages").includes("tool_calls"))
      return undefined;
    return database
      .all<SessionRow>(
        `SELECT ${without(database, "sessions", /^system_prompt$/)} FROM sessions ORDER BY started_at, id`,
      )
      .map((session) => ({
        id: session.id,
        stamp: [
          session,
          database.all(
            "SELECT count(*), max(id), sum(octet_length(content)) FROM messages WHERE session_id = ?",
            session.id,
          ),
        ],
        read: (recorder, each) => readSession(database, session, recorder, each),
      }));
  },
};

/** Hermes adds columns freely. */
function without(database: Sqlite, table: string, unwanted: RegExp): string {
  const names = database.columns(table).filter((name) => /^\w+$/.test(name) && !unwanted.test(name));
  return names.map((name) => `"${name}"`).join();
}

function readSession(database: Sqlite, session: SessionRow, recorder: Recorder, each: EachRow): void {
  const config = parseObject<Record<string, unknown>>(session.model_config ?? "") ?? {};
  const mode = config._delegate_from ? "subagent" : (MODES[session.source ?? ""] ?? "interactive");
  const parent = config._reset_from ? undefined : session.parent_session_id;
  Object.assign(recorder.session, { mode, cwd: session.cwd, root: session.git_repo_root, branch: session.git_branch });
  if (parent) recorder.session.parent = { id: parent, reason: mode === "subagent" ? "subagent" : "fork" };

  const columns = without(database, "messages", /^(?:api_)?content$|reasoning/);
  const rowsOf = (id: string) =>
    database.all<MessageRow>(
      `SELECT ${columns}, CAST(content AS BLOB) AS bytes FROM messages WHERE session_id = ? ORDER BY id`,
      id,
    );
  const rows = rowsOf(session.id);
  const copies = copiesAmong(rows, parent && mode !== "subagent" ? rowsOf(parent) : []);
  const model = storableFact(session.model);
  let wasRewound = false;

  each(rows, (row) => {
    recorder.line++;
    checkRole(row.role, ROLES);
    if (copies.has(row)) return;
    recorder.atMs(row.timestamp * 1000);
    const text = textOf(row);
    // Compaction and branching write a row again under a new id.
    const key = `${row.timestamp} ${text.slice(0, 200)}`;
    const isRewound = row.active === 0 && row.compacted === 0;
    if (row.role === "user") {
      recorder.rewound = wasRewound && !isRewound;
      readUser(recorder, key, row, text);
    } else if (row.role === "tool") {
      const steer = STEER.exec(text);
      // A compaction's copy of a result can be cut down to a note.
      const callId = row.tool_call_id ?? "";
      if (recorder.callNamed(callId)?.outcome === "unknown")
        recorder.result(callId, resultOf(text.slice(0, steer?.index)));
      if (steer) recorder.user(key, [steer[1] ?? ""], "queued");
    } else if (row.role === "assistant") readReply(recorder, key, row, text, model);
    wasRewound = isRewound;
  });

  // Tokens are known only for the whole session.
  if (!rows.some(({ role }) => role === "assistant")) return;
  recorder.usage(session.id, model, {
    inputTokens: tokenSum(session.input_tokens, session.cache_write_tokens),
    cachedTokens: session.cache_read_tokens,
    outputTokens: session.output_tokens,
  });
}

/** The rows that were written again under a new time: together with a summary, or at the start of a branch. */
function copiesAmong(rows: MessageRow[], parentRows: MessageRow[]): Set<MessageRow> {
  const contentOf = (row: MessageRow) => `${row.role} ${row.tool_calls} ${row.tool_call_id} ${decode(row)}`;
  const batches: MessageRow[][] = [];
  for (const row of rows) {
    const batch = batches.at(-1);
    if (batch && row.timestamp - (batch.at(-1)?.timestamp ?? 0) < BATCH_SECONDS) batch.push(row);
    else batches.push([row]);
  }
  const seen = new Set(parentRows.map(contentOf));
  const copies = new Set<MessageRow>();
  for (const [index, batch] of batches.entries()) {
    const mayCopy = batch.length > 1 && (index === 0 || batch.some((row) => SUMMARY.test(decode(row))));
    for (const row of batch) if (mayCopy && seen.has(contentOf(row))) copies.add(row);
    for (const row of batch) seen.add(contentOf(row));
  }
  return copies;
}

const decode = ({ bytes }: MessageRow) => new TextDecoder().decode(bytes ?? undefined);

function textOf(row: MessageRow): string {
  const content = decode(row);
  if (content.startsWith("\0json:")) return contentText(JSON.parse(content.slice(6))) || IMAGE_ONLY;
  if (content || !row.codex_message_items) return content;
  return (JSON.parse(row.codex_message_items) as { content?: Content }[])
    .map((item) => contentText(item.content))
    .join("\n");
}

function readUser(recorder: Recorder, key: string, row: MessageRow, text: string): void {
  const skill = SKILL.exec(text)?.[1];
  if (skill) recorder.skill(key, skill, "command");
  let typed = text
    .split("<memory-context>")
    .map((part, index) => (index === 0 ? part : part.split("</memory-context>")[1]))
    .join("")
    .trim();
  if (skill) typed = SKILL_REQUEST.exec(typed)?.[1] ?? "";
  else if (SUMMARY.test(typed) || row._compressed_summary) typed = typed.split(AFTER_SUMMARY)[1]?.trim() ?? "";
  while (NOTE.test(typed)) typed = typed.replace(NOTE, "");
  if (!typed || row.display_kind || row.observed || MACHINE.test(typed)) recorder.automated(key, text, "harness");
  // A prompt that a summary was joined to keeps its time.
  else recorder.user(`${row.timestamp} ${typed.slice(0, 200)}`, [typed], skill ? "command" : "typed");
}

function readReply(recorder: Recorder, key: string, row: MessageRow, text: string, model: string | undefined): void {
  if (!SUMMARY.test(text) && !row._compressed_summary) recorder.message(key, text, { model });
  const calls = JSON.parse(row.tool_calls ?? "[]") as { id?: string; function: { name: string; arguments?: string } }[];
  for (const { id = "", function: called } of calls) {
    recorder.call(`${row.timestamp} ${id}`, id, called.name, parseObject(called.arguments ?? ""), { model });
  }
}

function resultOf(text: string): CallResult {
  if (/^\[Tool execution (?:cancelled|skipped)/.test(text)) return { outcome: "cancelled" };
  // Hints can follow the JSON, on lines of their own.
  type Result = { output?: string; exit_code?: number; exit_code_meaning?: string; error?: unknown; success?: boolean };
  const result = parseObject<Result>(text) ?? parseObject<Result>(text.split("\n", 1)[0] ?? "");
  if (!result) return /^Error\b/.test(text) ? { outcome: "failed", error: text } : { outcome: "ok" };
  const { output = "", exit_code: exitCode } = result;
  const error = typeof result.error === "string" && result.error ? result.error : String(output);
  if (/^BLOCKED: (?:User|Command|Action) denied/.test(error)) return { outcome: "rejected", error };
  if (result.error && /^(?:BLOCKED|Command denied)/.test(error)) return { outcome: "blocked", error };
  if (exitCode === 130 && error.includes("[Command interrupted")) return { outcome: "cancelled" };
  const hasFailed =
    result.error ||
    result.success === false ||
    (exitCode && !/not an error|expected/i.test(result.exit_code_meaning ?? ""));
  return { outcome: hasFailed ? "failed" : "ok", exitCode: exitCode === -1 ? undefined : exitCode, error };
}
