import { randomUUID } from "node:crypto";
import { isEqual } from "es-toolkit";
import { assignProjects, UNKNOWN_PROJECT } from "../projects/assign-projects.ts";
import type { Project } from "../projects/join-repositories.ts";
import { jsonBytes } from "../text/json-bytes.ts";
import { plural } from "../text/plural.ts";
import type { SessionFacts } from "../transcripts/moments/transcript.ts";
import type { Changes } from "./changed-sessions.ts";
import { readCheckouts } from "./checkouts.ts";
import { joinFamilies } from "./families/families.ts";
import type { Link, Session } from "./families/session.ts";
import type { History } from "./history.ts";
import { clearDerivedOfTouched } from "./tables.ts";

type Span = Pick<Session, "id" | "file" | "startedMs" | "endedMs" | "prompts"> & {
  opening: string | null;
  facts: string[];
  isOneFile: boolean;
};

type Placement = Record<"id" | "project" | "project_key" | "family", string>;

/**
 * Counts each moment of the touched sessions once and works out their spans. Then it gives every session its project
 * and family, from one stored row each. Returns the file of each touched session that is stored just as that file has it.
 */
export async function arrange(history: History, { touched, corrected }: Changes): Promise<Map<string, string>> {
  if (touched.length > 0) {
    await clearDerivedOfTouched(history);
    if ((await history.query("history/shared-moments")).length > 0) await history.query("history/rank-copies");
  }
  if ((await history.sql("FROM raw.sources WHERE gone LIMIT 1")).length > 0) await history.query("history/prune-gone");
  if (touched.length === 0) return new Map();

  const spans = await history.query<Span>("history/session-spans");
  const renewed = spans.map(sessionOf);
  const kept = await history.sql<Placement & { facts: string }>(
    "SELECT id, project, project_key, family, facts FROM raw.sessions",
  );
  const placementOf = await place(history, [...renewed, ...kept.map(({ facts }) => JSON.parse(facts) as Session)]);

  const moved = kept.flatMap(({ facts, ...before }) => {
    const now = placementOf(before.id);
    return isEqual(before, now) ? [] : now;
  });
  if (moved.length > 0) await history.query("history/move-sessions", { moved });
  const revision = randomUUID();
  await history.insert(
    "raw.sessions",
    renewed.map((session) => {
      const { id, agent, mode, parent, cwd, branch, file, startedMs, endedMs, prompts, skillsOffered } = session;
      return {
        ...{ ...placementOf(id), agent, mode, cwd, branch, file, prompts, revision },
        parent: parent?.id,
        started: new Date(startedMs),
        ended: new Date(endedMs),
        skills_offered: skillsOffered,
        facts: jsonBytes({ ...session, skillsOffered: [], file: "" }).toString(),
      };
    }),
  );

  const copies = await history.sql<{ session: string }>("SELECT session FROM raw.copies");
  const altered = new Set([...corrected, ...copies.map(({ session }) => session)]);
  return new Map(spans.filter(({ id, isOneFile }) => isOneFile && !altered.has(id)).map(({ id, file }) => [id, file]));
}

/** Stores the projects and the links between sessions, and gives each session's place among them. */
async function place(history: History, sessions: Session[]): Promise<(id: string) => Placement> {
  sessions.sort((a, b) => a.startedMs - b.startedMs || (a.id < b.id ? -1 : 1));
  const projectOf = await projectsOf(history, sessions);
  const named = sessions.map((session) => ({
    ...session,
    project: projectOf.get(session.id)?.name ?? UNKNOWN_PROJECT,
  }));
  const copies = await history.sql<{ session: string; other: string; moments: number }>(
    "FROM raw.copies WHERE moments > 0 ORDER BY ALL",
  );
  const copyLinks = copies.map(
    ({ moments, ...pair }): Link => ({ ...pair, reason: "copied history", detail: plural(moments, "moment") }),
  );
  const { familyOf, links } = joinFamilies(named, copyLinks);

  await history.sql("DELETE FROM raw.links; DELETE FROM raw.projects");
  await history.insert("raw.links", links);
  await history.insert(
    "raw.projects",
    [...new Set(projectOf.values())].map((project, position) => ({ ...project, position })),
  );
  return (id) => {
    const { name = UNKNOWN_PROJECT, key = name } = projectOf.get(id) ?? {};
    return { id, project: name, project_key: key, family: familyOf.get(id) ?? id };
  };
}

/** A session can span files. The first to state a fact decides it, and lists add up. */
function sessionOf({ facts: texts, opening, isOneFile, ...span }: Span): Session {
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
