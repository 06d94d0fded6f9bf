import { existsSync } from "node:fs";
import { uniq, uniqBy } from "es-toolkit";
import type { Host, Store } from "../home/home.ts";
import { followScope } from "../lessons/find-scopes.ts";
import { type Decisions, entryOf, readDecisions } from "../lessons/journal.ts";
import { acceptedLesson } from "../lessons/journal-fold.ts";
import type { Lesson } from "../lessons/lesson.ts";
import { isFolder } from "../lessons/scope.ts";
import { findProject } from "../projects/find-project.ts";
import { readProjects } from "../projects/known-projects.ts";
import { messageOf } from "../text/user-error.ts";
import { admitted, isWaiting, readTeam, ruleInForce, type Team } from "./team-lessons.ts";

export interface WithTeams extends Decisions {
  teams: Team[];
  /** Why a team's file cannot be read: the cause, and on a second line the remedy. */
  unreadable: string[];
}

/**
 * The person's decisions, with the team lessons that are in force as if they had been accepted when they were trusted.
 * They come from the working folder's checkout and from those in the history.
 */
export function readWithTeams(store: Store, host: Pick<Host, "cwd" | "userHome">): WithTeams {
  const decisions = readDecisions(store);
  const known = readProjects(store);
  const here = findProject(host.cwd).top;
  const trusted = new Set(decisions.standing.flatMap((entry) => (entry.action === "trust" ? entry.checkout : [])));
  const others = trusted.size > 0 ? known.flatMap(({ key, aliases }) => [key, ...aliases]).filter(isFolder) : [];
  const unreadable: string[] = [];
  const teams = uniq([here, ...others.filter((folder) => existsSync(folder))]).flatMap((folder) => {
    try {
      const team = readTeam(folder, decisions);
      return team && (folder === here || trusted.has(team.checkout)) ? team : [];
    } catch (error) {
      unreadable.push(messageOf(error));
      return [];
    }
  });
  const checked = uniqBy(teams, ({ checkout }) => checkout).map((team) => ({
    ...team,
    lessons: team.lessons.map((lesson) => admitted(lesson, host.userHome)),
  }));
  const inForce = checked.flatMap(({ lessons, file, scope }) =>
    lessons.flatMap((shared) => {
      const { id, since = "" } = shared;
      const given = ruleInForce(shared);
      if (!given) return [];
      const rule = { ...given, scopes: [followScope(scope, known)] };
      const entry = entryOf({ action: "accept", lesson: id, rule, origin: "imported" }, new Date(since));
      const lesson: Lesson = { ...acceptedLesson(entry, entry.at), team: file };
      return { entry, lesson };
    }),
  );
  const added = uniqBy(inForce, ({ lesson }) => lesson.id);
  return {
    ...decisions,
    lessons: [...decisions.lessons, ...added.map(({ lesson }) => lesson)],
    standing: [...decisions.standing, ...added.map(({ entry }) => entry)],
    teams: checked,
    unreadable,
  };
}

/** The teams' lessons that are not in force as their files have them. With `earlierInForce`, an earlier version is. */
export function idleLessons({ teams }: WithTeams) {
  return teams.flatMap(({ lessons, file, scope }) =>
    lessons
      .filter((one) => isWaiting(one) || one.state === "refused")
      .map(({ id, rule, state, faults, earlier }) => ({
        id,
        ...rule,
        scopes: [scope],
        status: state,
        team: file,
        faults,
        earlierInForce: earlier !== undefined,
      })),
  );
}

export type IdleLesson = ReturnType<typeof idleLessons>[number];
