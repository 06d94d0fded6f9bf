import { countBy, uniq } from "es-toolkit";
import type { History } from "../../history/history.ts";
import type { Store } from "../../home/home.ts";
import { baseName } from "../../projects/folder-name.ts";
import type { Project } from "../../projects/join-repositories.ts";
import { writeProjects } from "../../projects/known-projects.ts";

/** Writes the history's projects to the file through which lessons find theirs. */
export async function listProjects(history: History, store: Store): Promise<void> {
  const projects = await history.sql<Project>("FROM raw.projects ORDER BY position");
  const users = countBy(
    projects.flatMap(({ roots }) => roots),
    (root) => root,
  );
  const known = projects.map(({ key, name, remotes, roots, clones }) => {
    // A folder that has held several repositories identifies none of them.
    const ids = [...remotes, ...roots.filter((root) => users[root] === 1)];
    return {
      key,
      name,
      aliases: uniq([...ids, ...clones, ...ids.map(baseName)]).filter((id) => id !== key && id !== name),
    };
  });
  writeProjects(store, known);
}
