import { mapValues } from "es-toolkit";
import { inNextTurn, isUnmetInTurn } from "../policy/checks/progress.ts";
import { checkMessage } from "../policy/wording.ts";
import type { Reply } from "./adapters/event.ts";
import type { Row } from "./compiled/index-file.ts";
import { logGiven } from "./say-lessons.ts";
import type { Situation } from "./situation.ts";
import { changeSession, type SessionRecord } from "./state/session.ts";

/**
 * Sends the agent back if a check was not kept. It cannot loop: nothing is said until the record holds that it was,
 * and the finish after that ends the turn. `again` is the agent's own word that it has been sent back or interrupted.
 */
export async function onFinish(situation: Situation, again: boolean): Promise<Reply> {
  const rows = situation.index.section("checks");
  if (rows.length === 0) return {};
  const unmet = changeSession<Row[]>(situation.record, (fields) => {
    const due = rows.filter(({ id, atFinish }) => atFinish && isUnmetInTurn(fields.checks?.[id] ?? {}));
    const sendsBack = due.length > 0 && !again && !fields.sentBack;
    return sendsBack ? { set: { sentBack: true }, result: due } : { set: nextTurn(fields) };
  });
  return turnBack(situation, "finish", unmet ?? []);
}

/** An interrupted turn has no finish, so a prompt ends it too, unless it was typed into the turn that is running. */
export function startTurn({ index, record, event }: Situation): void {
  if (index.section("checks").length === 0) return;
  changeSession(record, (fields) => ({ set: event.turn && event.turn === fields.turn ? {} : nextTurn(fields) }));
}

function nextTurn({ checks }: Partial<SessionRecord>): Partial<SessionRecord> {
  return checks ? { checks: mapValues(checks, inNextTurn), sentBack: false } : {};
}

export async function turnBack(situation: Situation, on: "call" | "finish", rows: Row[]): Promise<Reply> {
  if (rows.length === 0) return {};
  const lessons = rows.map(({ position }) => situation.index.lesson(position));
  const ids = lessons.map(({ id }) => id);
  await logGiven(situation, on, ids, on === "call");
  return { denial: checkMessage(lessons, on) };
}
