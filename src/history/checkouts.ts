import type { Clone, Whereabouts } from "../projects/assign-projects.ts";
import { findCheckout } from "../projects/find-project.ts";
import { isSameName, normalFolder } from "../projects/folder-name.ts";
import type { History } from "./history.ts";

type Placed = Whereabouts & { id: string; startedMs: number };

/** Asks git about the folder of each new session, and remembers the answers for when the folder is gone or reused. */
export async function readCheckouts(history: History, sessions: Placed[]) {
  const folders = await history.sql<Clone & { folder: string }>("FROM raw.checkouts");
  const stored = await history.sql<Clone & { session: string }>("FROM raw.session_checkouts");
  const byFolder = new Map(folders.map((row) => [row.folder, row]));
  const bySession = new Map<string, Clone>(stored.map((row) => [row.session, row]));

  const unplaced = sessions.filter(({ id }) => !bySession.has(id));
  const asked = new Set(unplaced.flatMap(({ cwd }) => (cwd ? normalFolder(cwd) : [])));
  const today = new Map(Array.from(asked, (folder) => [folder, findCheckout(folder)]));
  const found = unplaced.flatMap(({ id, cwd = "", remote, startedMs }) => {
    const checkout = today.get(normalFolder(cwd));
    if (!checkout) return [];
    // A clone that is older than the session was renamed since. A younger one has taken another's place.
    const isSame =
      !remote || !checkout.remote || isSameName(remote, checkout.remote) || (checkout.madeMs ?? Infinity) <= startedMs;
    return isSame ? { session: id, root: checkout.root, remote: checkout.remote, clone: checkout.clone } : [];
  });
  const newFolders = [...today].flatMap(([folder, checkout]) =>
    checkout && !byFolder.has(folder) ? { folder, root: checkout.root, remote: checkout.remote } : [],
  );
  await history.insert("raw.session_checkouts", found);
  await history.insert("raw.checkouts", newFolders);
  for (const row of found) bySession.set(row.session, row);
  for (const row of newFolders) byFolder.set(row.folder, row);
  return { byFolder, bySession };
}

/** Version 1 did not record which clone a session ran in. One that is older than the session is the same one still. */
export async function recogniseClones(history: History): Promise<void> {
  const roots = await history.sql<{ root: string }>("SELECT DISTINCT root FROM raw.session_checkouts");
  for (const { root } of roots) {
    const { clone, madeMs, remote } = findCheckout(root) ?? {};
    await history.sql(
      `UPDATE raw.session_checkouts c SET clone = $clone FROM raw.sessions s
      WHERE s.id = c.session AND c.root = $root AND (c.remote = $remote::VARCHAR OR epoch_ms(s.started) >= $madeMs::DOUBLE)`,
      { root, clone, madeMs, remote },
    );
  }
}
