import type { History } from "../../history/history.ts";
import type { Lesson } from "../../lessons/lesson.ts";
import type { ForgetRules } from "./rules.ts";

/** What the rules cover in the history as it stands. */
export interface Selection {
  sessions: { id: string; project: string; cwd: string | null; mode: string }[];
  moments: Set<string>;
  prompts: number;
  /** Those for a forgotten project, and those mined from forgotten sessions alone. A date removes no lesson. */
  lessons: Lesson[];
}

export async function select(history: History, rules: ForgetRules, lessons: Lesson[]): Promise<Selection> {
  const all = await history.sql<Selection["sessions"][number] & { parent: string | null }>(
    "SELECT id, project, cwd, mode, parent FROM sessions ORDER BY started, id",
  );
  const named = new Set<string>();
  for (const { id, project, mode, parent } of all) {
    const isChild = mode === "subagent" && parent !== null && (named.has(parent) || rules.hasSession(parent));
    if (isChild || rules.hasSession(id) || rules.hasProject(project)) named.add(id);
  }
  const before = new Date(rules.beforeMs).toISOString();
  const moments = await history.query<{ id: string; kind: string; byName: boolean }>("forget/select", {
    sessions: [...named],
    before,
  });

  const byName = new Set(moments.filter((moment) => moment.byName).map(({ id }) => id));
  const isCovered = ({ scopes, bases, origin }: Lesson) => {
    const evidence = bases.flatMap((basis) => basis.moments);
    return (
      (scopes.length > 0 && scopes.every(({ name, keys }) => [name, ...keys].some(rules.hasProject))) ||
      (origin === "mined" && evidence.length > 0 && evidence.every((id) => byName.has(id)))
    );
  };
  return {
    sessions: all.filter(({ id }) => named.has(id)),
    moments: new Set(moments.map(({ id }) => id)),
    prompts: moments.filter(({ kind }) => kind === "prompt").length,
    lessons: lessons.filter(isCovered),
  };
}
