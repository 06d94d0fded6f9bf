import { setImmediate } from "node:timers/promises";
import { memoize } from "es-toolkit";
import type { Filter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import { afterSteps, type CompiledCheck, inNextTurn, isUnmetInTurn, type Progress } from "../policy/checks/progress.ts";
import { type CheckedCall, keptBefore, readCall, stepsOf } from "../policy/checks/steps.ts";
import { commandFilters } from "../policy/required-text.ts";
import { normalFolder } from "../projects/folder-name.ts";
import { groupBy } from "../text/group-by.ts";
import type { Outcome } from "../transcripts/moments/transcript.ts";

/** Finds the command lines that may commit or write a file. */
const MAY_WRITE = String.raw`(?:^|[^2&=-])>>? *[^&/ ]|>>? */[^d]|\b(?:commit|tee|sponge|touch|mv|cp|rm|ln|rsync|dd|apply_patch)\b|\b(?:g?sed|perl|ruby) [^|;]*-[a-zE0]*i|-Content|-Item|Out-File`;

export interface PastEvent {
  id: string;
  /** The session, or for a sub-agent the session that started it. */
  thread: string;
  atMs: number;
  kind: "prompt" | "automated" | "interrupt" | "call";
  tool: string | null;
  outcome: Outcome | null;
  /** Of a command that exited with 0, the line of its output that shows a failure. */
  error: string | null;
  paths: string | null;
  command: string | null;
  cwd: string | null;
  sessionCwd: string | null;
}

export interface ReplayedSession {
  id: string;
  root: string | null;
  top: string | undefined;
}

/** A turn in which a file of `when` was edited, or a command that waits for the check. */
export interface Opportunity<Session> {
  /** The turn's last such edit, or the command. */
  id: string;
  session: Session;
  atMs: number;
  kept: boolean;
}

export interface Replay<Session> {
  turns: Opportunity<Session>[];
  /** The turns that count as kept because the command ran, though the transcript does not hold its result. */
  unsure: number;
  commands: (Opportunity<Session> & { held: boolean; outcome: Outcome | null })[];
}

/** The events of each session, in order. `commands` are expressions for the command lines that matter. */
export async function readPastEvents(history: History, commands: string[], filter: Filter = {}) {
  const parameters = { filter, commands: [MAY_WRITE, ...commands].map((one) => `(?:${one})`).join("|") };
  return groupBy(await history.query<PastEvent>("backtest/check-events", parameters), ({ thread }) => thread);
}

export function commandsThatMatter({ needs, before }: CompiledCheck): string[] {
  return [...needs.flatMap(({ ran }) => ran), ...before].map((pattern) => commandFilters([pattern])[0] ?? "");
}

/** Reads each past call once, however many checks are tried on it. */
export function pastCallReader(): (event: PastEvent, session: ReplayedSession) => CheckedCall {
  const read = memoize((key: string) => readCall(JSON.parse(key)));
  return ({ tool, command, paths, cwd, sessionCwd }, session) => {
    const start = normalFolder(sessionCwd ?? "");
    const top = [session.top, session.root].find((one) => one && start.startsWith(normalFolder(one))) ?? sessionCwd;
    const call = { tool, command, paths: paths?.split("\n") ?? [], cwd, top };
    return read(JSON.stringify(call, (_, value) => value ?? undefined));
  };
}

/** Puts the past through the hooks' own policy. A turn that the person interrupted never finished, and is left out. */
export async function replayCheck<Session extends ReplayedSession>(
  check: CompiledCheck,
  sessions: Session[],
  events: Map<string, PastEvent[]>,
  callOf = pastCallReader(),
): Promise<Replay<Session>> {
  const replay: Replay<Session> = { turns: [], unsure: 0, commands: [] };
  for (const session of sessions) {
    // The review screen must answer keys meanwhile.
    await setImmediate();
    let progress: Progress = {};
    let lastEdit: PastEvent | undefined;
    let isUnsure = false;
    const endTurn = (finished: boolean) => {
      if (lastEdit && finished && check.atFinish) {
        const kept = !isUnmetInTurn(progress);
        if (kept && isUnsure) replay.unsure++;
        replay.turns.push({ id: lastEdit.id, session, atMs: lastEdit.atMs, kept });
      }
      [progress, lastEdit, isUnsure] = [inNextTurn(progress), undefined, false];
    };
    let hasEdited = false;
    for (const event of events.get(session.id) ?? []) {
      const { id, atMs, kind, outcome } = event;
      if (kind !== "call") {
        endTurn(kind !== "interrupt");
        continue;
      }
      const call = callOf(event, session);
      const kept = keptBefore(check, call, progress);
      const steps = stepsOf(check, call, () => ({
        outcome: outcome === "failed" ? outcome : "ok",
        output: event.error ?? "",
      }));
      if (steps.some(({ did }) => did === "edited")) [lastEdit, hasEdited] = [event, true];
      if (kept !== undefined && hasEdited) {
        replay.commands.push({ id, session, atMs, kept, held: !kept && !progress.held, outcome });
        if (!kept) progress = { ...progress, held: true };
        hasEdited = !kept;
      }
      if (steps.some(({ did }) => did === "passed")) isUnsure = outcome !== "ok";
      progress = afterSteps(progress, steps);
    }
    endTurn(true);
  }
  return replay;
}
