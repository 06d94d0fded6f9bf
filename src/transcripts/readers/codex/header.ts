import { remoteName } from "../../../projects/folder-name.ts";
import type { SessionFacts } from "../../transcript.ts";
import type { Payload, Row } from "./row.ts";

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
