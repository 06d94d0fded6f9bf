import { hash } from "node:crypto";
import type { History } from "../../history/history.ts";
import { jsonBytes } from "../../text/json-bytes.ts";
import type { Moment, SessionFacts } from "../../transcripts/moments/transcript.ts";
import type { PackedTranscript } from "../../transcripts/read-job.ts";
import { inForgottenProject } from "./projects.ts";
import type { ForgetRules } from "./rules.ts";

/** Makes the filter that keeps forgotten things from being stored again. */
export async function admitter(history: History, rules: ForgetRules) {
  const ids = async (query: string) => new Set((await history.sql<{ id: string }>(query)).map(({ id }) => id));
  const buried = await ids("SELECT split_part(id, ' ', 1) AS id FROM raw.forgotten_moments");
  const stored = await ids("SELECT session AS id FROM raw.session_facts");
  const isInProject = await inForgottenProject(history, rules);

  const forgot = (...targets: string[]) => rules.entries.some(({ target }) => targets.includes(target));
  const [forgotSession, forgotProject] = [forgot("session"), forgot("name", "project")];
  /** Some sources do not say which session or project a prompt is from, so it could be from a forgotten one. */
  const isDoubtful = ({ form, unnamed, cwd }: SessionFacts) =>
    (unnamed && forgotSession) || (form === "history" && !cwd && forgotProject);

  function isForgotten(session: SessionFacts): boolean {
    const parent = session.parent?.reason === "subagent" ? session.parent.id : undefined;
    if (rules.has("session", session.id) || rules.has("session", parent)) return true;
    // A session that `forget` left belongs to another project, whatever its folder holds today.
    return !stored.has(session.id) && !(parent && stored.has(parent)) && (isDoubtful(session) || isInProject(session));
  }

  const isBuried = (moment: Moment) =>
    buried.has(moment.id) ||
    (moment.copied && "text" in moment && buried.has(hash("sha256", moment.session + moment.text)));

  return (transcript: PackedTranscript): PackedTranscript => {
    const refused = new Set(transcript.sessions.filter(isForgotten).map(({ id }) => id));
    for (const { id, parent } of transcript.sessions) {
      if (parent?.reason === "subagent" && refused.has(parent.id)) refused.add(id);
    }
    const lists = transcript.moments.map((json) =>
      (JSON.parse(new TextDecoder().decode(json)) as Moment[]).filter(
        (moment) => !refused.has(moment.session) && moment.time >= rules.beforeMs && !isBuried(moment),
      ),
    );
    const left = new Set(lists.flat().map(({ session }) => session));
    const sessions = transcript.sessions.filter(({ id }) => left.has(id));
    return { ...transcript, sessions, moments: lists.map(jsonBytes) };
  };
}
