import { arrange } from "../history/arrange.ts";
import type { History } from "../history/history.ts";
import { readMeta, writeMeta } from "../history/meta.ts";
import { judgePrompts } from "../signals/pushback/judge.ts";
import { DETECTOR_VERSION } from "../signals/pushback/version.ts";
import type { DeepReading } from "./deep/notes.ts";
import { mine } from "./mine.ts";
import { DERIVED_VERSION } from "./versions.ts";

/** Works out all that follows from the stored moments: sessions, families, verdicts and drafts. All or nothing. */
export function derive(history: History, deep: DeepReading, { rejudge = false } = {}): Promise<void> {
  return history.transaction(async () => {
    await arrange(history);
    if (rejudge || (await readMeta(history, "detector")) !== DETECTOR_VERSION) {
      await history.sql("DELETE FROM raw.verdicts");
      await writeMeta(history, "detector", DETECTOR_VERSION);
    }
    await judgePrompts(history);
    await history.sql("DELETE FROM raw.readings");
    await history.insert("raw.readings", deep.readings);
    await mine(history, deep);
    await writeMeta(history, "deep replies", deep.stamp);
    await writeMeta(history, "derived", DERIVED_VERSION);
    await writeMeta(history, "mined relabels", await readMeta(history, "relabels"));
  });
}
