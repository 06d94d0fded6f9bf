import type { Store } from "../../home/home.ts";
import { fingerprintOf } from "../state/fingerprint.ts";
import { type Index, readIndex } from "./index-file.ts";

/** The index, made again first if it is damaged, or the journal, the config or the program has changed. */
export async function loadIndex(store: Store, programFile: string): Promise<Index> {
  // Taken before those files are read, so that a change in between makes the new index stale at once.
  const fingerprint = fingerprintOf(store, programFile);
  const previous = readIndex(store);
  if (previous?.fingerprint === fingerprint) return previous;
  try {
    const { rebuildIndex } = await import("./compile-index.ts");
    return rebuildIndex(store, fingerprint, previous);
  } catch (error) {
    // In the middle of an upgrade, stale guards are better than none.
    if (previous) return previous;
    throw error;
  }
}
