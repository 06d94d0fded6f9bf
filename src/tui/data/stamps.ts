import { statSync } from "node:fs";
import type { Store } from "../../home/home.ts";

/** A stamp for each of the store's files. It changes when any process writes that file. */
export interface Stamps {
  history: string;
  journal: string;
}

export function readStamps(store: Store): Stamps {
  return { history: stampOf(store.history), journal: stampOf(store.journal) };
}

function stampOf(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  return `${stats?.mtimeMs} ${stats?.size}`;
}
