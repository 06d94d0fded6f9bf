import type { History } from "../../history/history.ts";
import { type OpenOptions, withHistory } from "../../history/open.ts";
import type { Host, Store } from "../../home/home.ts";
import { entryOf, type Forgotten, readDecisions, rewriteJournal } from "../../lessons/journal.ts";
import { idsOf, type Lesson } from "../../lessons/lesson.ts";
import type { Scope } from "../../lessons/scope.ts";
import { UserError } from "../../text/user-error.ts";
import { bringUpToDate } from "../derive/current.ts";
import { idsOfProject } from "./projects.ts";
import { purge } from "./purge.ts";
import { withoutLessons } from "./purge-journal.ts";
import { disguise, forgetRules, readRules } from "./rules.ts";
import { type Selection, select } from "./selection.ts";

/** `value` is a project's name, a session's id or an ISO time. */
export interface Target {
  target: "project" | "session" | "before";
  value: string;
}

export interface Loss extends Selection {
  /** Those for the project alone, and those mined from forgotten sessions alone. A date removes no lesson. */
  lessons: Lesson[];
}

export function disguised({ target, value }: Forgotten): Forgotten {
  return { target, value: target === "before" ? value : disguise(value) };
}

const asSession = (value: string): Forgotten => ({ target: "session", value });

/** Reading the journal gives each scope its project's present name, which no other project has. */
const isScopeOf =
  ({ target, value }: Target) =>
  (scope: Scope) =>
    target === "project" && scope.name === value;

export function isMinedFrom({ bases, origin }: Lesson, moments: Set<string>): boolean {
  const evidence = bases.flatMap((basis) => basis.moments);
  return origin === "mined" && evidence.length > 0 && evidence.every((id) => moments.has(id));
}

/** What `forget` would remove. */
export async function preview(history: History, store: Store, wish: Target): Promise<Loss> {
  const inProject = () =>
    history.sql<{ id: string }>("SELECT id FROM raw.sessions WHERE project = $value", { ...wish });
  const named = wish.target === "project" ? (await inProject()).map(({ id }) => asSession(id)) : [wish];
  const selection = await select(history, forgetRules(named.map(disguised)));
  const isCovered = (lesson: Lesson) =>
    wish.target === "project" && lesson.scopes.length > 0
      ? lesson.scopes.every(isScopeOf(wish))
      : isMinedFrom(lesson, selection.namedMoments);
  return { ...selection, lessons: readDecisions(store).lessons.filter(isCovered) };
}

/** Removes a project, a session or all before a time, for good. */
export function forget(host: Host, store: Store, wish: Target, options: OpenOptions = {}): Promise<Loss> {
  async function work(history: History): Promise<Loss> {
    await bringUpToDate(history, store);
    const loss = await preview(history, store, wish);
    // Which project a folder belongs to is partly inferred from the very sessions that are about to go.
    const ids = wish.target === "project" ? await idsOfProject(history, wish.value) : [wish];
    const lessonIds = loss.lessons.flatMap(idsOf);
    const lessons = lessonIds.map((value): Forgotten => ({ target: "lesson", value }));
    const added = forgetRules([...ids, ...loss.named.map(asSession), ...lessons].map(disguised)).entries;
    // One write, after which any scan can finish the job.
    rewriteJournal(store, (entries) => [
      ...withoutLessons(entries, lessonIds, isScopeOf(wish)),
      ...added.map((one) => entryOf({ action: "forget", ...one }, host.now())),
    ]);
    await purge(history, store, await readRules(history, store));
    return loss;
  }
  const onRewriteFault = (reason: string) => {
    throw new UserError(reason);
  };
  return withHistory(store, "write", work, { ...options, onRewriteFault });
}
