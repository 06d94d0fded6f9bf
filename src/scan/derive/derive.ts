import { randomUUID } from "node:crypto";
import { arrange } from "../../history/arrange.ts";
import { changedSessions } from "../../history/changed-sessions.ts";
import type { History } from "../../history/history.ts";
import { readMeta, writeMeta } from "../../history/meta.ts";
import type { Store } from "../../home/home.ts";
import { type DeepReading, readDeepReading } from "../../mining/deep/notes.ts";
import type { Mined } from "../../mining/draft.ts";
import { writeFinding } from "../../mining/findings.ts";
import type { SignalsFromFile } from "../../signals/session-signals.ts";
import { storeSignals } from "../../signals/store-signals.ts";
import { regroup } from "./regroup.ts";

/** The steps of a scan that follow the load. All or nothing. `fromFiles` are the signals that the load brought along. */
export function derive(history: History, store: Store, fromFiles: SignalsFromFile[]): Promise<void> {
  const deep = readDeepReading(store);
  return history.transaction(async () => {
    const changes = await changedSessions(history);
    const fileOf = await arrange(history, changes);
    const ready = new Map(
      fromFiles.filter(({ session, file }) => fileOf.get(session) === file).map((one) => [one.session, one]),
    );
    await storeSignals(history, changes.touched, ready);
    await storeDeepVerdicts(history, deep);
    const mined = await regroup(history, deep);
    await publish(history, mined);
  });
}

async function storeDeepVerdicts(history: History, { readings, stamp }: DeepReading): Promise<void> {
  await history.sql("DELETE FROM raw.readings");
  await history.insert("raw.readings", readings);
  await writeMeta(history, "deep replies", stamp);
}

async function publish(history: History, mined: Mined): Promise<void> {
  await writeFinding(history, "mined", mined);
  await writeMeta(history, "mined relabels", await readMeta(history, "relabels"));
  await writeMeta(history, "derived", randomUUID());
}
