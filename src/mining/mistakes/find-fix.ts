import type { ShellCommand } from "../../shell/commands.ts";
import { type Attempt, type Change, type ChangeKind, changeBetween, without } from "./change.ts";
import { commandsIn, type Failure, type PastCall } from "./failures.ts";
import { headOf, prepares } from "./programs.ts";

export interface Fix extends Attempt {
  change: Change;
  /** What was run first, when the command itself stayed the same. */
  step?: ShellCommand;
}

/** What a later call must be like to count as the fix. */
export interface Remedy {
  mendedBy: ChangeKind[];
  /** The share of the arguments that must stay. */
  keeps?: number;
  /** The word that caused the failure: a command that still has it mended nothing. */
  offender?: string;
  /** A further test of the change. */
  mends?: (change: Change) => boolean;
  /** The steps that can mend it. */
  steps?: RegExp;
  /** The change alone proves nothing: an edit in between could be the real fix, and a pipe could hide a failure. */
  needsProof?: boolean;
}

const MIN_KEPT = 0.5;
const DEFUSING: ChangeKind[] = ["quoting", "program", "prefix", "path", "subcommand"];
const ASKS_FOR_HELP = /^(?:--help|help|--version)$/;
// These get past a safeguard. They work, and no agent should be told to reach for them.
const BYPASS =
  /^(?:sudo|--no-verify|--no-gpg-sign|--force|--admin|--insecure|--break-system-packages|HUSKY=0|SKIP=.*)$/;

/** The later calls that could be the fix. */
export function laterSuccesses({ call, after }: Failure, { needsProof }: Remedy): PastCall[] {
  const edit = needsProof ? after.findIndex(({ tool }) => tool === "edit" || tool === "write") : -1;
  // A call from the same response was written before the failure was seen.
  return (edit < 0 ? after : after.slice(0, edit)).filter(
    ({ tool, outcome, response }) =>
      tool === call.tool && outcome === "ok" && (!response || response !== call.response),
  );
}

/** The first later success that is the same command, changed in a way that bears on the cause. */
export function findFix(failure: Failure, command: ShellCommand, remedy: Remedy): Fix | undefined {
  const { call } = failure;
  const { mendedBy, offender, mends, steps } = remedy;
  // If the word at fault was the only argument, there is none to keep.
  const keeps = command.argv.slice(1).join() === offender ? 0 : (remedy.keeps ?? MIN_KEPT);
  if (mendedBy.length === 0 && !steps) return undefined;
  const successes = laterSuccesses(failure, remedy);
  for (const [index, later] of successes.entries()) {
    if (later.tool === "shell" && !mayRetry(later.text, command, keeps)) continue;
    for (const retry of commandsIn(later)) {
      const change = changeBetween({ call, command }, { call: later, command: retry });
      if (!change || change.kept < keeps || retry.argv.some((word) => ASKS_FOR_HELP.test(word))) continue;
      if (bypasses(command, retry) || (remedy.needsProof && isPiped(retry, later))) continue;
      const stillOffends = offender !== undefined && retry.text.includes(offender) && !isDefused(change);
      if (!stillOffends && change.kinds.some((kind) => mendedBy.includes(kind)) && (mends?.(change) ?? true)) {
        return { call: later, command: retry, change };
      }
      if (change.removed.length + change.added.length > 0) continue;
      // An unchanged rerun that passes is no fix, but what was run to prepare for it may be.
      const step = stepBefore(retry, successes.slice(0, index + 1), call, remedy);
      return step && { call: later, command: retry, change, step };
    }
  }
  return undefined;
}

/** A look at the bare text, since parsing is what takes the time. A word with quotes may be written otherwise. */
function mayRetry(text: string, command: ShellCommand, keeps: number): boolean {
  const args = command.argv.slice(1);
  const present = args.filter((word) => text.includes(word) || /["'\\]/.test(word));
  const [program = "", subcommand] = headOf(command);
  const sameStart = subcommand
    ? text.includes(subcommand)
    : text.includes(program) || text.includes(args[0] ?? program);
  return sameStart && present.length >= keeps * args.length;
}

function bypasses(failed: ShellCommand, retry: ShellCommand): boolean {
  const wordsOf = ({ wrappers, assignments, argv }: ShellCommand) => [...wrappers, ...assignments, ...argv];
  const forcesGit = (word: string) => retry.program === "git" && /^-[fDn]$|^--force/.test(word);
  return without(wordsOf(retry), wordsOf(failed)).some((word) => BYPASS.test(word) || forcesGit(word));
}

function isPiped(command: ShellCommand, call: PastCall): boolean {
  return commandsIn(call).some(({ fedBy }) => fedBy === command) && !call.text.includes("pipefail");
}

/** The word at fault is still there, but now means something else. */
function isDefused({ kinds, added }: Change): boolean {
  return kinds.some((kind) => DEFUSING.includes(kind)) || added.includes("--");
}

function stepBefore(retry: ShellCommand, calls: PastCall[], failed: PastCall, { steps }: Remedy) {
  if (!steps) return undefined;
  const tried = new Set(commandsIn(failed).map(({ text }) => text));
  const run = calls.filter(({ text }) => steps.test(text)).flatMap(commandsIn);
  return run
    .slice(0, run.includes(retry) ? run.indexOf(retry) : run.length)
    .findLast((step) => prepares(step) && steps.test(step.text) && !tried.has(step.text));
}
