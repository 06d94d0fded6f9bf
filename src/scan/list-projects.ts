import type { History } from "../history/history.ts";
import type { Store } from "../home/home.ts";
import { baseName } from "../projects/folder-name.ts";
import { writeProjects } from "../projects/known-projects.ts";

/** Writes the history's projects to the file through which lessons find theirs. */
export async function listProjects(history: History, store: Store): Promise<void> {
  const rows = await history.query<Record<"name" | "remotes" | "roots", string>>("projects/known");
  const projects = rows.map(({ name, ...lists }) => {
    const ids = [lists.remotes, lists.roots].flatMap((list): string[] => JSON.parse(list));
    const key = ids.find((id) => id === name || baseName(id) === name) ?? name;
    return {
      key,
      name,
      aliases: [...new Set([...ids, ...ids.map(baseName)])].filter((id) => id !== key && id !== name),
    };
  });
  writeProjects(store, projects);
}
