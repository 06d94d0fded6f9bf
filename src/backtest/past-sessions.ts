import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import type { Filter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import type { Rule } from "../lessons/lesson.ts";
import { appliesIn } from "../policy/applies.ts";
import { findProject, qualifiedIds } from "../projects/find-project.ts";
import { detectStacks } from "../projects/stacks.ts";

interface SessionRow {
  id: string;
  agent: string;
  mode: string;
  project: string;
  family: string;
  cwd: string | null;
  transcript: string;
  started: string;
  root: string | null;
  remote: string | null;
}

/** A past session, and what can still be told of the place where it ran. */
export interface PastSession extends SessionRow {
  projects: string[];
  /** The top folder of its checkout, or else of another checkout of its project. Undefined if all are gone. */
  top: string | undefined;
}

export async function readPastSessions(history: History, filter: Filter = {}): Promise<PastSession[]> {
  const rows = await history.query<SessionRow>("backtest/sessions", { filter, since: filter.since });
  const folders = [...new Set(rows.flatMap(({ cwd }) => cwd ?? []))];
  const existing = new Map(
    folders.filter((cwd) => isAbsolute(cwd) && existsSync(cwd)).map((cwd) => [cwd, findProject(cwd)]),
  );
  const tops = new Map<string, string>();
  for (const { project, cwd } of rows) {
    const found = existing.get(cwd ?? "");
    if (found) tops.set(project, found.top);
  }
  return rows.map((row) => {
    const found = existing.get(row.cwd ?? "");
    const remembered = qualifiedIds({ root: row.root ?? undefined, remote: row.remote ?? undefined });
    const projects = [row.project, ...(found?.ids ?? remembered)];
    return { ...row, projects, top: found?.top ?? tops.get(row.project) };
  });
}

export interface Reach {
  inside: PastSession[];
  /** The rule is for certain stacks, and these sessions' checkouts are gone. */
  cannotTell: PastSession[];
}

export function reachOf(rule: Pick<Rule, "scopes" | "stacks" | "agents">, sessions: PastSession[]): Reach {
  const stacksAt = new Map<string, string[]>();
  const reach: Reach = { inside: [], cannotTell: [] };
  for (const session of sessions) {
    const { projects, agent, top } = session;
    if (top && rule.stacks.length > 0 && !stacksAt.has(top)) stacksAt.set(top, detectStacks(top));
    const applies = appliesIn(rule, { projects, agent, stacks: stacksAt.get(top ?? "") });
    if (applies !== false) reach[applies ? "inside" : "cannotTell"].push(session);
  }
  return reach;
}
