import lockfile from "proper-lockfile";
import { createStore, type Store } from "../home/home.ts";
import { codeOf, UserError } from "../text/user-error.ts";

// A killed writer leaves its lock behind, so the wait must outlast the time it takes to go stale.
const STALE_MS = 10_000;
const LOCK_OPTIONS = { realpath: false, stale: STALE_MS };
const RETRY_MS = 20;
const MAX_RETRIES = (2 * STALE_MS) / RETRY_MS;

/** Runs `work` while no other process writes the journal. */
export function withJournalLock<Result>(store: Store, work: () => Result): Result {
  createStore(store);
  const release = acquire(store.journal);
  try {
    return work();
  } finally {
    release();
  }
}

/** Whether a write would have to wait. */
export function isJournalLocked({ journal }: Store): boolean {
  return lockfile.checkSync(journal, LOCK_OPTIONS);
}

// The library retries only in its asynchronous form.
function acquire(journal: string): () => void {
  for (let retries = 0; retries < MAX_RETRIES; retries++) {
    try {
      return lockfile.lockSync(journal, LOCK_OPTIONS);
    } catch (error) {
      if (codeOf(error) !== "ELOCKED") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
  throw new UserError(`another toldyou is still writing ${journal}.\nTry again when it has finished.`);
}
