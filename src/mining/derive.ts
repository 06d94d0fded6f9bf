import { arrange } from "../history/arrange.ts";
import type { History } from "../history/history.ts";
import { readMeta, writeMeta } from "../history/meta.ts";
import { judgePrompts } from "../signals/pushback/judge.ts";
import { DETECTOR_VERSION } from "../signals/pushback/version.ts";
import { mine } from "./mine.ts";
import { DERIVED_VERSION } from "./versions.ts";

/** Works out all that follows from the stored moments: sessions, families, verdicts and drafts. All or nothing. */
export function derive(history: History, { rejudge = false } = {}): Promise<void> {
  return history.transaction(async () => {
    await arrange(history);
    if (rejudge || (await readMeta(history, "detector")) !== DETECTOR_VERSION) {
      await history.sql("DELETE FROM raw.verdicts");
      await writeMeta(history, "detector", DETECTOR_VERSION);
    }
    await judgePrompts(history);
    await mine(history);
    await writeMeta(history, "derived", DERIVED_VERSION);
    await writeMeta(history, "mined relabels", await readMeta(history, "relabels"));
  });
}
