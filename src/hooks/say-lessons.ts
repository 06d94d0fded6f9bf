import { logDeliveries, type Occasion } from "../lessons/delivery-log.ts";
import { isFirm } from "../lessons/lesson.ts";
import { deliver, NOTHING_HEARD } from "../policy/deliver.ts";
import type { Reply } from "./adapters/event.ts";
import type { IndexedLesson } from "./compiled/index-file.ts";
import { harmless, type Situation } from "./situation.ts";
import type { SessionRecord } from "./state/session.ts";
import { changeRecord } from "./state/shared-record.ts";

/** Puts matching lessons through the policy, and remembers what it said. `beside` is other text in the same reply. */
export async function sayLessons(
  situation: Situation,
  on: Occasion,
  matched: IndexedLesson[],
  beside = "",
): Promise<Reply> {
  if (matched.length === 0) return {};
  const { host, index, record, listener } = situation;
  // After its failure a lesson is said again, even one that the agent has had from its instruction files.
  const lessons = (on !== "failure" && (await harmless(host, () => withoutStated(situation, matched)))) || matched;
  const budgets = { ...index.settings.hooks, takenBytes: Buffer.byteLength(beside) };
  const key = `heard:${listener}` as const;
  const decide = (fields: Partial<SessionRecord>) => {
    const before = { heard: fields[key] ?? NOTHING_HEARD, spent: fields.spent ?? [], charged: fields.charged };
    const { message, memory } = deliver(lessons, on, before, budgets, host.now().getTime());
    const set: Partial<SessionRecord> = { spent: memory.spent, charged: memory.charged };
    set[key] = memory.heard;
    return { set, result: message };
  };
  // If the record cannot be written, a nudge would deny every retry and a hint would repeat for ever, so both are
  // skipped. Guards and protocols are said anyway.
  const urgent = on === "start" || (on === "call" && lessons.some(({ type }) => type === "guard"));
  const remembered = await harmless(host, () => ({ message: changeRecord(record, decide) }));
  const message = !remembered && urgent ? decide({}).result : remembered?.message;
  if (!message) return {};
  await logGiven(situation, on, message.lessons, message.denies);
  return message.denies ? { denial: message.text } : { context: message.text };
}

async function withoutStated(situation: Situation, lessons: IndexedLesson[]): Promise<IndexedLesson[]> {
  if (lessons.every(isFirm)) return lessons;
  const { statedLessons } = await import("./compiled/stated-lessons.ts");
  const stated = await statedLessons(situation);
  return lessons.filter((lesson) => isFirm(lesson) || !stated.includes(lesson.id));
}

export async function logGiven(situation: Situation, on: Occasion, lessons: string[], denied: boolean): Promise<void> {
  const { host, store, agent, event, place } = situation;
  await harmless(host, () => {
    const { session, subagent } = event;
    const shared = { at: host.now().toISOString(), on, denied, agent, session, subagent, projects: place.projects };
    logDeliveries(
      store,
      lessons.map((lesson) => ({ lesson, ...shared })),
    );
  });
}
