import writeFileAtomic from "write-file-atomic";
import type { History } from "../../history/history.ts";
import { PRIVATE_FILE, type Store } from "../../home/home.ts";
import { readText } from "../../home/read-text.ts";
import { withJournalLock } from "../../lessons/journal-lock.ts";

/**
 * Makes the journal's decisions and the deep scan's replies follow the moments whose ids have changed, and says whether
 * any have. It can be done twice.
 */
export async function followRenames(history: History, store: Store): Promise<boolean> {
  const rows = await history.sql<{ old: string; id: string }>("FROM raw.renamed_moments");
  if (rows.length === 0) return false;
  const renamed = new Map(rows.map(({ old, id }) => [old, id]));
  // A moment can be renamed by the migration, and again when its file is read.
  const newId = (old: string) => {
    const id = renamed.get(old) ?? old;
    return renamed.get(id) ?? id;
  };
  withJournalLock(store, () => {
    // As text, so that damaged lines stay for the person to mend.
    const before = readText(store.journal) ?? "";
    const after = before.replace(/(?<=")[\w-]+(?=")/g, newId);
    if (after !== before) writeFileAtomic.sync(store.journal, after, { mode: PRIVATE_FILE });
  });
  (await import("../../mining/deep/exchanges.ts")).renameDeepMoments(store, newId);
  await history.sql("DELETE FROM raw.renamed_moments");
  return true;
}
