import type { History } from "../../history/history.ts";
import { commandsOf, type ShellCommand } from "../../shell/commands.ts";
import { parseObject } from "../../text/parse-object.ts";
import type { Outcome } from "../../transcripts/moments/transcript.ts";

const WINDOW_CALLS = 12;

export interface PastCall {
  id: string;
  /** Its place among the session's calls, without those that only read. */
  step: number;
  family: string;
  project: string;
  agent: string;
  tool: string;
  name: string;
  outcome: Outcome;
  /** A shell call's command, or any other call's arguments. */
  text: string;
  error: string;
  exitCode: number | null;
  response: string | null;
  /** Milliseconds since 1970. */
  time: number;
  /** The agent asked to run it outside its sandbox. */
  escalated: boolean;
  cwd: string;
  sessionCwd: string;
}

export interface Failure {
  call: PastCall;
  /** The calls that came next. */
  after: PastCall[];
}

type SessionRow = Pick<PastCall, "family" | "project" | "agent" | "sessionCwd"> & { calls: string };

/** Oldest first. */
export async function readFailures(history: History): Promise<Failure[]> {
  const sessions = await history.query<SessionRow>("mistakes/calls", { window: WINDOW_CALLS });
  return sessions.flatMap(failuresIn).sort((a, b) => a.call.time - b.call.time || (a.call.id < b.call.id ? -1 : 1));
}

function failuresIn({ calls: json, ...session }: SessionRow): Failure[] {
  const calls = (JSON.parse(json) as PastCall[]).sort((a, b) => a.step - b.step);
  for (const call of calls) Object.assign(call, session, { cwd: call.cwd ?? session.sessionCwd });
  return calls.flatMap((call, index) => {
    if (call.outcome !== "failed") return [];
    const after = calls.slice(index + 1, index + 1 + WINDOW_CALLS);
    return { call, after: after.filter(({ step }) => step <= call.step + WINDOW_CALLS) };
  });
}

// Windows overlap, and most of their calls are never looked at.
const parsed = new WeakMap<PastCall, ShellCommand[]>();

export function commandsIn(call: PastCall): ShellCommand[] {
  const commands = parsed.get(call) ?? (call.tool === "shell" ? commandsOf(call.text) : [asCommand(call)]);
  parsed.set(call, commands);
  return commands;
}

/** Another tool's call as `name key=value …`, so that two of them compare as commands do. */
function asCommand({ name, text }: PastCall): ShellCommand {
  const argv = [name, ...Object.entries(parseObject(text) ?? {}).map(([key, value]) => `${key}=${value}`)];
  const rest = { assignments: [], wrappers: [], writes: [] };
  return { argv, program: name, text: argv.join(" "), expanded: argv, layers: [argv], ...rest };
}
