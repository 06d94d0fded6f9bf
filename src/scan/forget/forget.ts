import type { History } from "../../history/history.ts";
import { type OpenOptions, withHistory } from "../../history/open.ts";
import type { Host, Store } from "../../home/home.ts";
import { type Forgotten, readDecisions, recordAll } from "../../lessons/journal.ts";
import { bringUpToDate } from "../../mining/current.ts";
import { folderSlug, normalFolder } from "../../projects/folder-name.ts";
import { erase, rewriteHistory } from "./purge.ts";
import { disguise, forgetRules } from "./rules.ts";
import { type Selection, select } from "./selection.ts";

function disguised({ target, value }: Forgotten): Forgotten {
  return { target, value: target === "before" ? value : disguise(value) };
}

/** What `forget` would remove. */
export function preview(history: History, store: Store, wish: Forgotten): Promise<Selection> {
  return select(history, forgetRules([disguised(wish)]), readDecisions(store).lessons);
}

/** Removes a project, a session or all before a time, for good. */
export function forget(host: Host, store: Store, wish: Forgotten, options: OpenOptions = {}): Promise<Selection> {
  async function work(history: History): Promise<Selection> {
    await bringUpToDate(history, store);
    const selection = await preview(history, store, wish);
    // Which project a folder belongs to is partly inferred from the very sessions that are about to go.
    const folders =
      wish.target === "project"
        ? selection.sessions.flatMap(({ cwd, mode }) => (cwd && mode !== "subagent" ? normalFolder(cwd) : []))
        : [];
    const wishes: Forgotten[] = [
      wish,
      ...[...new Set(folders.flatMap((folder) => [folder, folderSlug(folder)]))].map((value) => ({
        target: "project" as const,
        value,
      })),
      ...selection.sessions
        .filter(({ id }) => id !== wish.value)
        .map(({ id }) => ({ target: "session" as const, value: id })),
    ];
    recordAll(store, () => wishes.map((one) => ({ action: "forget", ...disguised(one) })), host.now());
    const rules = forgetRules(readDecisions(store).forgotten);
    await erase(history, store, rules);
    await rewriteHistory(history, store, rules);
    return selection;
  }
  return withHistory(store, "write", work, options);
}
