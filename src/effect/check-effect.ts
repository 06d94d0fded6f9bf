import { partition } from "es-toolkit";
import { replayRule } from "../backtest/backtest-check.ts";
import { type PastSession, reachOf } from "../backtest/past-sessions.ts";
import type { Opportunity } from "../backtest/replay-check.ts";
import { findMoments } from "../history/moments.ts";
import type { Lesson } from "../lessons/lesson.ts";
import { plural } from "../text/plural.ts";
import type { EffectContext } from "./context.ts";
import type { KeptShare, LessonEffect, Recurrence } from "./effect.ts";
import { byFamily } from "./rates.ts";
import { judge } from "./verdict.ts";

type Turn = Opportunity<PastSession>;

/** A check's effect is counted from the calls, turn by turn, in place of what the person had to say again. */
export async function countedExactly(
  effect: LessonEffect,
  lesson: Lesson,
  { history, filter, sessions, marksOn }: EffectContext,
): Promise<LessonEffect> {
  const replay = await replayRule(history, lesson, reachOf(lesson, sessions).inside, filter);
  const atFinish = lesson.check?.atFinish !== false;
  // A command that was turned back never ran, so the history holds only its retry.
  const replayed: Turn[] = atFinish ? replay.turns : replay.commands;
  const marks = marksOn(lesson);
  const all = replayed.filter(({ id }) => marks.get(id) !== false);
  const sinceMs = Date.parse(lesson.acceptedAt);
  const [earlier, later] = partition(all, ({ atMs }) => atMs < sinceMs);
  const skipped = all.filter(({ kept }) => !kept).map(({ id }) => id);
  const recurrences = (await findMoments(history, skipped)).map(
    ({ id, file, line, at, family, text, paths }): Recurrence => ({
      ...{ id, file, line, at, family, kind: "skipped" },
      period: Date.parse(at) < sinceMs ? "before" : "after",
      text: paths.join(" ") || (text ?? ""),
    }),
  );
  const [before, after, unit] = [shareOf(earlier), shareOf(later), atFinish ? "turn" : "command"];
  const lastMs = all.reduce((last, { atMs }) => Math.max(last, atMs), 0);
  const watched = lesson.check?.when ?? [];
  const judgement = judge(exposuresOf(earlier), exposuresOf(later));
  const isUnheard = judgement.verdict === "ignored" && effect.deliveries === 0;
  return {
    ...effect,
    ...judgement,
    unheard: undefined,
    ...(isUnheard && { verdict: "not delivered", reason: `${judgement.reason}, but no hook sent an agent back` }),
    headline: `Kept in ${describeKept(before, unit)} before it was turned on, and in ${describeKept(after, unit)} since.`,
    lastSeen: lastMs > 0 ? new Date(lastMs).toISOString() : effect.lastSeen,
    opportunity: {
      triggers: { pathPatterns: watched },
      description: `each ${atFinish ? "turn with" : "command that waits for it, after"} an edit to ${watched.join(" or ")}`,
      edited: false,
    },
    recurrences,
    doubtful: [],
    offer:
      effect.offer?.action === "widen" || (effect.offer?.action === "retire" && later.length === 0)
        ? effect.offer
        : null,
    kept: { before, after },
  };
}

function exposuresOf(turns: Turn[]) {
  const dated = turns.map(({ session: { family }, atMs, kept }) => ({ family, atMs, kept }));
  const skipped = dated.filter(({ kept }) => !kept);
  return byFamily(dated, skipped);
}

function shareOf(turns: Turn[]): KeptShare {
  const kept = turns.filter((turn) => turn.kept).length;
  return { turns: turns.length, kept, share: turns.length > 0 ? kept / turns.length : null };
}

function describeKept({ turns, kept, share }: KeptShare, unit: string): string {
  return `${kept} of ${plural(turns, unit)}${share === null ? "" : ` (${Math.round(100 * share)}%)`}`;
}
