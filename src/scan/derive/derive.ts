import { arrange } from "../../history/arrange.ts";
import { changedSessions } from "../../history/changed-sessions.ts";
import type { History } from "../../history/history.ts";
import { readMeta, writeMeta } from "../../history/meta.ts";
import type { DeepReading } from "../../mining/deep/notes.ts";
import { mine } from "../../mining/mine.ts";
import { DERIVED_VERSION } from "../../mining/versions.ts";
import { judgePrompts } from "../../signals/pushback/judge.ts";

/** Works out all that follows from the stored moments: sessions, families, verdicts and drafts. All or nothing. */
export function derive(history: History, deep: DeepReading): Promise<void> {
  return history.transaction(async () => {
    await arrange(history, await changedSessions(history));
    await judgePrompts(history);
    await history.sql("DELETE FROM raw.readings");
    await history.insert("raw.readings", deep.readings);
    await mine(history, deep);
    await writeMeta(history, "deep replies", deep.stamp);
    for (const name of ["derived", "derived by"]) await writeMeta(history, name, DERIVED_VERSION);
    await writeMeta(history, "mined relabels", await readMeta(history, "relabels"));
  });
}
