import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { arrange } from "../../src/history/arrange.ts";
import type { History } from "../../src/history/history.ts";
import { load } from "../../src/history/load.ts";
import { withHistory } from "../../src/history/open.ts";
import { planLoad } from "../../src/history/sources.ts";
import { storeAt } from "../../src/home/home.ts";
import { discoverIn } from "../../src/transcripts/discover.ts";

/** Loads a folder's transcripts into a throw-away history as a scan would, but neither judges nor mines them. */
export async function withLoadedFolder<Result>(folder: string, work: (history: History) => Promise<Result>) {
  const store = storeAt(mkdtempSync(join(tmpdir(), "toldyou-train-")));
  try {
    return await withHistory(store, "write", async (history) => {
      await load(history, await planLoad(history, discoverIn([folder]).files, true));
      await arrange(history);
      return work(history);
    });
  } finally {
    rmSync(store.folder, { recursive: true, force: true });
  }
}
