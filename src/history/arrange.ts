import { assignProjects, UNKNOWN_PROJECT } from "../projects/assign-projects.ts";
import type { Project } from "../projects/join-repositories.ts";
import { plural } from "../text/plural.ts";
import type { SessionFacts } from "../transcripts/moments/transcript.ts";
import { readCheckouts } from "./checkouts.ts";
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
  const projectOf = await projectsOf(history, sessions);
  for (const session of sessions) session.project = projectOf.get(session.id)?.name ?? UNKNOWN_PROJECT;

  const copies = await history.query<{ session: string; other: string; moments: number }>("history/copied-history");
  const copyLinks = copies.map(
    ({ moments, ...pair }): Link => ({ ...pair, reason: "copied history", detail: plural(moments, "moment") }),
  );
  const { familyOf, links } = joinFamilies(sessions, copyLinks);

  await history.sql("DELETE FROM raw.sessions; DELETE FROM raw.links; DELETE FROM raw.projects");
  await history.insert(
    "raw.projects",
    [...new Set(projectOf.values())].map((project, position) => ({ ...project, position })),
  );
  await history.insert("raw.links", links);
  await history.insert(
    "raw.sessions",
    sessions.map(
      ({ id, agent, mode, project, parent, cwd, branch, file, startedMs, endedMs, prompts, skillsOffered }) => ({
        ...{ id, agent, mode, project, cwd, branch, file, prompts },
        project_key: projectOf.get(id)?.key,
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

async function projectsOf(history: History, sessions: Session[]): Promise<Map<string, Project | undefined>> {
  const { byFolder, bySession } = await readCheckouts(history, sessions);
  const placed = sessions.map((session) => ({ ...session, checkout: bySession.get(session.id) }));
  const projects = assignProjects(placed, byFolder);
  const projectOf = new Map(sessions.map(({ id }, index) => [id, projects[index]]));
  // A sub-agent may work in a worktree or scratch folder of its own.
  for (const { id, mode, parent } of sessions) {
    const inherits = mode === "subagent" || projectOf.get(id)?.name === UNKNOWN_PROJECT;
    if (inherits) projectOf.set(id, projectOf.get(parent?.id ?? "") ?? projectOf.get(id));
  }
  return projectOf;
}
