import { assignProjects, UNKNOWN_PROJECT } from "../projects/assign-projects.ts";
import { findCheckout } from "../projects/find-project.ts";
import { normalFolder } from "../projects/folder-name.ts";
import { plural } from "../text/plural.ts";
import type { SessionFacts } from "../transcripts/moments/transcript.ts";
import { compareSessions } from "./compare-sessions.ts";
import { joinFamilies } from "./families/families.ts";
import type { Link, Session } from "./families/session.ts";
import type { History } from "./history.ts";

type Span = Pick<Session, "id" | "file" | "startedMs" | "endedMs" | "prompts"> & {
  opening: string | null;
  facts: string[];
};

/** After a load: counts each moment once, then works out the sessions, their projects and their families. */
export async function arrange(history: History): Promise<void> {
  const changed = await compareSessions(history);
  if (changed.length > 0) await history.query("history/unjudge", { sessions: changed });
  await history.query("history/rank-copies");
  await history.query("history/prune-gone");

  const sessions = (await history.query<Span>("history/session-spans")).map(sessionOf);
  const projects = assignProjects(sessions, await checkouts(history, sessions));
  const byId = new Map(
    sessions.map((session, index) => [session.id, Object.assign(session, { project: projects[index] })]),
  );
  // A sub-agent may work in a worktree or scratch folder of its own.
  for (const session of sessions) {
    const inherits = session.mode === "subagent" || session.project === UNKNOWN_PROJECT;
    if (inherits) session.project = byId.get(session.parent?.id ?? "")?.project ?? session.project;
  }

  const copies = await history.query<{ session: string; other: string; moments: number }>("history/copied-history");
  const copyLinks = copies.map(
    ({ moments, ...pair }): Link => ({ ...pair, reason: "copied history", detail: plural(moments, "moment") }),
  );
  const { familyOf, links } = joinFamilies(sessions, copyLinks);

  await history.sql("DELETE FROM raw.sessions; DELETE FROM raw.links");
  await history.insert("raw.links", links);
  await history.insert(
    "raw.sessions",
    sessions.map(
      ({ id, agent, mode, project, parent, cwd, branch, file, startedMs, endedMs, prompts, skillsOffered }) => ({
        ...{ id, agent, mode, project, cwd, branch, file, prompts },
        family: familyOf.get(id),
        parent: parent?.id,
        started: new Date(startedMs),
        ended: new Date(endedMs),
        skills_offered: skillsOffered,
      }),
    ),
  );
}

/** A session can span files. The first to state a fact decides it, and lists add up. */
function sessionOf({ facts: texts, opening, ...span }: Span): Session {
  const all = texts.map((text) => JSON.parse(text) as SessionFacts);
  const merged = Object.assign({}, ...all.toReversed()) as SessionFacts;
  for (const list of ["aliases", "pullRequests", "plans", "skillsOffered"] as const) {
    merged[list] = [...new Set(all.flatMap((facts) => facts[list]))];
  }
  // Only the file in its parent's folder shows that a Cursor session is a sub-agent's.
  if (all.some(({ mode }) => mode === "subagent")) merged.mode = "subagent";
  return { ...merged, ...span, opening: opening ?? "", project: UNKNOWN_PROJECT };
}

/** Asks git about each new folder, and remembers the answer for when the folder is gone. */
async function checkouts(history: History, sessions: Session[]) {
  const stored = await history.sql<{ folder: string; root: string; remote?: string | null }>("FROM raw.checkouts");
  const known = new Map(stored.map((checkout) => [checkout.folder, checkout]));
  const folders = new Set(sessions.flatMap(({ cwd }) => (cwd ? normalFolder(cwd) : [])));
  const found = [...folders].flatMap((folder) => {
    const checkout = known.has(folder) ? undefined : findCheckout(folder);
    return checkout ? { folder, root: checkout.root, remote: checkout.remote } : [];
  });
  await history.insert("raw.checkouts", found);
  for (const checkout of found) known.set(checkout.folder, checkout);
  return known;
}
