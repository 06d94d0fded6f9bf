import type { History } from "../../history/history.ts";
import { findProject } from "../../projects/find-project.ts";
import { baseName, folderSlug, normalFolder } from "../../projects/folder-name.ts";
import { jsonBytes } from "../../text/json-bytes.ts";
import type { Moment, SessionFacts } from "../../transcripts/moments/transcript.ts";
import type { PackedTranscript } from "../../transcripts/read-job.ts";
import type { ForgetRules } from "./rules.ts";

/** Makes the filter that keeps forgotten things from being stored again. Undefined if nothing is forgotten. */
export async function admitter(history: History, rules: ForgetRules) {
  if (!rules.stamp) return undefined;
  const buried = new Set((await history.sql<{ id: string }>("FROM raw.forgotten_moments")).map(({ id }) => id));

  return (transcript: PackedTranscript): PackedTranscript => {
    const refused = new Set(transcript.sessions.filter((session) => isForgotten(session, rules)).map(({ id }) => id));
    const lists = transcript.moments.map((json) =>
      (JSON.parse(new TextDecoder().decode(json)) as Moment[]).filter(
        ({ id, session, time }) => !refused.has(session) && time >= rules.beforeMs && !buried.has(id),
      ),
    );
    const left = new Set(lists.flat().map(({ session }) => session));
    const sessions = transcript.sessions.filter(({ id }) => left.has(id));
    return { ...transcript, sessions, moments: lists.map(jsonBytes) };
  };
}

function isForgotten({ id, parent, cwd, root, remote, ...hints }: SessionFacts, rules: ForgetRules): boolean {
  if (rules.hasSession(id) || (parent?.reason === "subagent" && rules.hasSession(parent.id))) return true;
  const folders = [cwd, root].flatMap((folder) => (folder ? normalFolder(folder) : []));
  const names = [
    ...folders.flatMap((folder) => [folder, ...findProject(folder).ids]),
    ...(remote ? [remote, baseName(remote)] : []),
    hints.folderSlug && folderSlug(hints.folderSlug),
  ];
  return names.some(rules.hasProject);
}
