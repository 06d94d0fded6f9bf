import type { ShellCommand } from "../../shell/commands.ts";
import { type Attempt, type Change, type ChangeKind, changeBetween } from "./change.ts";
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
  /** An edit in between could be the real fix. */
  editsMatter?: boolean;
}

const MIN_KEPT = 0.5;
const ASKS_FOR_HELP = /^(?:--help|help|--version)$/;

/** The later calls that could be the fix. */
export function laterSuccesses({ call, after }: Failure, { editsMatter }: Remedy): PastCall[] {
  const edit = editsMatter ? after.findIndex(({ tool }) => tool === "edit" || tool === "write") : -1;
  // A call from the same response was written before the failure was seen.
  return (edit < 0 ? after : after.slice(0, edit)).filter(
    ({ tool, outcome, response }) =>
      tool === call.tool && outcome === "ok" && (!response || response !== call.response),
  );
}

/** The first later success that is the same command, changed in a way that bears on the cause. */
export function findFix(failure: Failure, command: ShellCommand, remedy: Remedy): Fix | undefined {
  const { call } = failure;
  const { mendedBy, keeps = MIN_KEPT, offender, mends, steps } = remedy;
  if (mendedBy.length === 0 && !steps) return undefined;
  const successes = laterSuccesses(failure, remedy);
  for (const [index, later] of successes.entries()) {
    if (later.tool === "shell" && !mayRetry(later.text, command, keeps)) continue;
    for (const retry of commandsIn(later)) {
      const change = changeBetween({ call, command }, { call: later, command: retry });
      if (!change || change.kept < keeps || retry.argv.some((word) => ASKS_FOR_HELP.test(word))) continue;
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
  const [program, subcommand] = headOf(command);
  const sameStart =
    text.includes(subcommand ?? args[0] ?? command.program) || (!subcommand && text.includes(program ?? ""));
  return sameStart && present.length >= keeps * args.length;
}

function isDefused({ kinds, added }: Change): boolean {
  return (
    kinds.some((kind) => kind === "quoting" || kind === "program" || kind === "prefix" || kind === "path") ||
    added.includes("--")
  );
}

function stepBefore(retry: ShellCommand, calls: PastCall[], failed: PastCall, { steps }: Remedy) {
  if (!steps) return undefined;
  const tried = new Set(commandsIn(failed).map(({ text }) => text));
  const run = calls.filter(({ text }) => steps.test(text)).flatMap(commandsIn);
  return run
    .slice(0, run.includes(retry) ? run.indexOf(retry) : run.length)
    .findLast((step) => prepares(step) && steps.test(step.text) && !tried.has(step.text));
}
