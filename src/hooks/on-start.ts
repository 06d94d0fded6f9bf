import { millisecondsInDay } from "date-fns/constants";
import { NOTHING_HEARD } from "../policy/deliver.ts";
import { TAG_INSTRUCTIONS } from "../policy/wording.ts";
import { paragraphs, type Reply, type StartReason } from "./adapters/event.ts";
import { announceCandidates, startScanIfDue } from "./background.ts";
import { lessonsHere } from "./find-lessons.ts";
import { sayLessons } from "./say-lessons.ts";
import { harmless, type Situation } from "./situation.ts";
import { pruneSessions, type SessionRecord } from "./state/session.ts";
import { changeRecord } from "./state/shared-record.ts";
import { stampIfDue } from "./state/stamps.ts";

const PRUNE_INTERVAL_MS = millisecondsInDay;
// Remembered like a lesson, so that a resumed session is not taught twice.
const TAG_LESSON = "#lesson";

export async function onStart(situation: Situation, reason: StartReason, forgotten = false): Promise<Reply> {
  const { host, store, index } = situation;
  const teaching = await harmless(host, () => openContext(situation, forgotten || reason === "compaction"));
  const protocols = () => lessonsHere(situation, index.section("start"));
  const said = await harmless(host, () => sayLessons(situation, "start", protocols(), teaching));
  const context = paragraphs(said?.context, teaching);
  if (reason !== "session") return { context };

  const waiting = await harmless(host, () => announceCandidates(situation));
  await harmless(host, () => startScanIfDue(situation));
  await harmless(
    host,
    () => stampIfDue(store, "prune", host.now(), PRUNE_INTERVAL_MS) && pruneSessions(store, host.now()),
  );
  return { context, notice: paragraphs(...index.faults.map((fault) => `toldyou: ${fault}`), waiting) };
}

export function noteCompaction({ record, listener }: Situation): void {
  changeRecord<SessionRecord>(record, ({ compacted = [] }) => ({ set: { compacted: [...compacted, listener] } }));
}

/** What is due at the first event after a compaction that was only announced. */
export async function afterCompaction(situation: Situation): Promise<string | undefined> {
  const { record, listener } = situation;
  const isDue = changeRecord<SessionRecord, boolean>(record, ({ compacted }) => ({
    set: { compacted: compacted?.filter((one) => one !== listener) },
    result: compacted?.includes(listener),
  }));
  return isDue ? (await onStart(situation, "compaction")).context : undefined;
}

/** Forgets what a compaction dropped, and gives the lines about the tag if they are due. */
function openContext({ index, record, listener }: Situation, forgotten: boolean): string | undefined {
  const key = `heard:${listener}` as const;
  return changeRecord<SessionRecord, string>(record, (fields) => {
    const set: Partial<SessionRecord> = {};
    if (forgotten) [set[key], set[`skills:${listener}`]] = [NOTHING_HEARD, []];
    const heard = set[key] ?? fields[key] ?? NOTHING_HEARD;
    if (!index.settings.hooks.teachLessonTag || heard.said.includes(TAG_LESSON)) return { set };
    set[key] = { ...heard, said: [...heard.said, TAG_LESSON] };
    return { set, result: TAG_INSTRUCTIONS };
  });
}
