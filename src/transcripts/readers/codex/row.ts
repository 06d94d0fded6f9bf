import { remoteName } from "../../../projects/folder-name.ts";
import type { Content } from "../../moments/content-text.ts";
import type { SessionFacts } from "../../moments/transcript.ts";

export interface Usage {
  input_tokens?: number;
  cached_input_tokens?: number;
  output_tokens?: number;
  total_tokens?: number;
}

export interface Item {
  type?: string;
  id?: string;
  text?: string;
  content?: Content;
  command?: string[];
  cwd?: string;
  source?: string;
  status?: string;
  exit_code?: number;
  aggregated_output?: string;
}

export interface Payload {
  type?: string;
  id?: string;
  timestamp?: string;
  instructions?: unknown;
  cwd?: string;
  thread_source?: string;
  goal?: { objective?: string; createdAt?: number };
  source?: string | { subagent?: { thread_spawn?: { parent_thread_id?: string } } };
  git?: { branch?: string; repository_url?: string };
  forked_from_id?: string;
  parent_thread_id?: string;
  history_mode?: string;
  history_base?: { thread_id?: string };
  subagent_history_start_ordinal?: number;
  turn_id?: string;
  turn_attribution?: { turn_trigger?: string };
  model?: string;
  message?: string;
  images?: unknown[];
  local_images?: unknown[];
  reason?: string;
  role?: string;
  content?: Content;
  item?: Item;
  name?: string;
  call_id?: string;
  arguments?: string;
  input?: string;
  action?: unknown;
  output?: Content;
  info?: { total_token_usage?: Usage; last_token_usage?: Usage } | null;
}

/** The oldest files have bare payloads; later ones wrap them. */
export interface Row extends Payload {
  ordinal?: number;
  record_type?: string;
  payload?: Payload;
}

const NO_PERSON = new Set(["exec", "mcp"]);

/** What a file's first `session_meta` says of its session. */
export function headerFacts(header: Payload): Partial<SessionFacts> {
  const { id, source, git } = header;
  const spawner = typeof source === "object" ? source?.subagent?.thread_spawn?.parent_thread_id : undefined;
  const spawnedBy = header.parent_thread_id ?? spawner;
  const forkOf = header.forked_from_id ?? header.history_base?.thread_id;
  const parent = spawnedBy ?? (forkOf === id ? undefined : forkOf);
  return {
    ...(id && { id }),
    mode: source && typeof source === "object" ? "subagent" : NO_PERSON.has(source ?? "") ? "headless" : "interactive",
    cwd: header.cwd,
    branch: git?.branch,
    remote: git?.repository_url && remoteName(git.repository_url),
    parent: parent ? { id: parent, reason: spawnedBy ? "subagent" : "fork" } : undefined,
  };
}

/** The first line of the oldest files. */
export function isBareHeader(row: Row): boolean {
  return row.type === undefined && Boolean(row.id && row.timestamp) && "instructions" in row;
}

/** How the app numbers the turns of a session that it imports from another agent. */
export const IMPORTED_TURN = "external-import-turn-";

export function isImportedTurn(turnId: string | undefined): boolean {
  return turnId?.startsWith(IMPORTED_TURN) === true;
}
