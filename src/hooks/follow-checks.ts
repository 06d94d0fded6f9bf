// The part of the checks that reads calls. It needs the shell parser, which the start and end of a turn do without.
import { once } from "es-toolkit";
import type { Call } from "../policy/call.ts";
import { afterSteps } from "../policy/checks/progress.ts";
import { keptBefore, readCall, stepsOf } from "../policy/checks/steps.ts";
import type { Outcome, Reply } from "./adapters/event.ts";
import { lessonsHere } from "./find-lessons.ts";
import { turnBack } from "./finish-turn.ts";
import type { Situation } from "./situation.ts";
import { withDeadline } from "./state/deadline.ts";
import type { SessionRecord } from "./state/session.ts";
import { changeSession } from "./state/session.ts";
import { readRecord } from "./state/shared-record.ts";

export function noteResult(situation: Situation, call: Call, output: string, outcome: () => Outcome): void {
  const result = once(() => ({ outcome: outcome(), output }));
  const touched = withDeadline(() => {
    const read = readCall(call);
    return situation.index.section("checks").map((row) => ({ row, steps: stepsOf(row, read, result) }));
  }).filter(({ row, steps }) => steps.length > 0 && lessonsHere(situation, [row]).length > 0);
  if (touched.length === 0) return;
  const { event, record } = situation;
  changeSession(record, ({ checks = {}, turn }) => {
    const moved = touched.map(({ row, steps }) => [row.id, afterSteps(checks[row.id] ?? {}, steps)]);
    return { set: { checks: { ...checks, ...Object.fromEntries(moved) }, turn: event.subagent ? turn : event.turn } };
  });
}

/** Turns a commit, a push or the like back, once, if it would run ahead of a check. */
export async function holdForChecks(situation: Situation, call: Call): Promise<Reply> {
  const { index, record } = situation;
  const rows = index.section("checks");
  const { checks: known = {} } = readRecord<SessionRecord>(record);
  const unmet = withDeadline(() => {
    const read = readCall(call);
    return rows.filter((row) => keptBefore(row, read, known[row.id] ?? {}) === false);
  }).filter((row) => lessonsHere(situation, [row]).length > 0);
  if (unmet.length === 0) return {};
  const held = changeSession(record, ({ checks = {} }) => {
    const due = unmet.filter(({ id }) => !checks[id]?.held);
    const marked = due.map(({ id }) => [id, { ...checks[id], held: true }]);
    return { set: { checks: { ...checks, ...Object.fromEntries(marked) } }, result: due };
  });
  return turnBack(situation, "call", held ?? []);
}
