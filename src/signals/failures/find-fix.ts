import type { ShellCommand } from "../../shell/commands.ts";
import { bounded, commandsIn, hasWorked, isEdit, type SessionMoment, storedCommand } from "./calls.ts";
import { type Attempt, type Change, type ChangeKind, changeBetween, namesProgram, without } from "./change.ts";
import type { Fix } from "./failure.ts";
import { asksForHelp, headOf, isQuestion, prepares, writtenWords } from "./programs.ts";

/** What a later call must be like to count as the fix. */
export interface Remedy {
  mendedBy: ChangeKind[];
  /** The share of the arguments that must stay. */
  keeps?: number;
  /** The word that caused the failure: a command that still has it mended nothing. */
  offender?: string;
  /** A word that a retry must still hold: one script is not another try at another, though both are run with `-c`. */
  needed?: string;
  /** A further test of the change. */
  mends?: (change: Change) => boolean;
  /** The steps that can mend it. */
  steps?: RegExp;
  /** The change alone proves nothing, since an edit in between could be the real fix. */
  needsProof?: boolean;
}

/** What came of a failure. */
export interface Sequel {
  fix: Fix | null;
  /** The same command passed later, and nothing but time or an edit lay between. */
  passedAfter?: "nothing" | "an edit";
}

const MIN_KEPT = 0.5;
const MAX_CHANGED_WORDS = 8;
const DEFUSING: ChangeKind[] = ["quoting", "program", "prefix", "path", "subcommand"];
// These get past a safeguard. They work, and no agent should be told to reach for them.
export const BYPASS =
  /^(?:sudo|--no-verify|--no-gpg-sign|--force|--admin|--insecure|--break-system-packages|HUSKY=0|SKIP=.*)$/;

/** Looks for the first of the calls `after` a failure that is the same command, changed as `remedy` allows. */
export function findFix(failed: Attempt, after: SessionMoment[], remedy: Remedy): Sequel {
  const { call, command } = failed;
  const { mendedBy, offender, mends, needsProof } = remedy;
  // If the word at fault was the only argument, there is none to keep.
  const keeps = command.argv.slice(1).join() === offender ? 0 : (remedy.keeps ?? MIN_KEPT);
  const mayRetry = retryFilter(command, keeps);
  const worked: SessionMoment[] = [];
  let edited = false;
  for (const later of after) {
    edited ||= isEdit(later);
    // A call from the same response was written before the failure was seen.
    if (later.tool !== call.tool || !hasWorked(later) || (later.response && later.response === call.response)) continue;
    if (edited && needsProof) {
      if (later.text?.includes(command.text)) return { fix: null, passedAfter: "an edit" };
      continue;
    }
    worked.push(later);
    if (later.tool === "shell" && !mayRetry(later.text ?? "")) continue;
    for (const retry of commandsIn(later)) {
      const change = changeBetween(failed, { call: later, command: retry });
      if (!change || asksForHelp(retry) || bypasses(command, retry)) continue;
      if (remedy.needed && !retry.text.includes(remedy.needed)) continue;
      if (change.kept < keeps && !change.kinds.includes("escalation")) continue;
      const kinds = change.kinds.filter((kind) => mendedBy.includes(kind));
      const stillOffends = offender !== undefined && holdsWord(retry.text, offender) && !isDefused(change);
      const found = { id: later.id, command: storedCommand(retry) };
      if (kinds.length > 0 && !stillOffends && (mends?.(change) ?? true)) {
        return { fix: { ...found, ...difference(command, retry, { ...change, kinds }, later) } };
      }
      if (change.removed.length + change.added.length > 0) continue;
      // An unchanged rerun that passes is no fix, but what was run to prepare for it may be.
      const step = stepBefore(retry, worked, call, remedy);
      if (!step) return { fix: null, passedAfter: edited ? "an edit" : "nothing" };
      if (step.program === "export") {
        return { fix: { ...found, kind: "environment", added: storedCommand(step).words.slice(1), removed: [] } };
      }
      return { fix: { ...found, kind: "step", added: storedCommand(step).words, removed: [] } };
    }
  }
  return { fix: null };
}

/** The one difference that is likeliest to have mattered. */
function difference(
  failed: ShellCommand,
  retry: ShellCommand,
  { kinds, added, removed }: Change,
  call: SessionMoment,
): Pick<Fix, "kind" | "added" | "removed"> {
  const of = (kind: Fix["kind"], came: string[], went: string[] = []) => ({
    kind,
    added: came.slice(0, MAX_CHANGED_WORDS).map(bounded),
    removed: went.slice(0, MAX_CHANGED_WORDS).map(bounded),
  });
  const [before, after] = [writtenWords(failed), writtenWords(retry)];
  if (kinds.includes("escalation")) return of("sandbox", []);
  if (kinds.includes("wrapper")) return of("arguments", [], without(failed.wrappers, retry.wrappers));
  if (kinds.includes("prefix") || kinds.includes("program")) {
    const at = retry.argv.findIndex((word, index) => index > 0 && namesProgram(word, failed));
    if (at > 0) return of("runner", after.slice(0, at));
    // `python3` for `python`, `docker compose` for `docker-compose`, or nothing for a launcher that was left out.
    const rest = retry.argv.indexOf(failed.argv[1] ?? "");
    return of("program", after.slice(0, rest < 0 ? 1 : rest), before.slice(0, 1));
  }
  if (kinds.includes("environment")) {
    const [had, has] = [failed.assignments, retry.assignments];
    return of("environment", without(has, had), without(had, has));
  }
  if (kinds.includes("folder")) return of("folder", [retry.folder ?? call.cwd ?? ""].filter(Boolean));
  if (kinds.includes("quoting")) return of("quoting", without(after, before), without(before, after));
  const written = (words: string[], { argv }: ShellCommand, shown: string[]) =>
    words.map((word) => shown[argv.indexOf(word)] ?? word);
  return of("arguments", written(added, retry, after), written(removed, failed, before));
}

/** A look at the bare text, since parsing is what takes the time. A word with quotes may be written otherwise. */
function retryFilter(command: ShellCommand, keeps: number): (text: string) => boolean {
  const args = command.argv.slice(1);
  const plain = args.filter((word) => !/["'\\]/.test(word));
  const [program = "", subcommand] = headOf(command);
  const starts = subcommand ? [subcommand] : [program, args[0] ?? program];
  return (text) =>
    starts.some((word) => text.includes(word)) &&
    plain.filter((word) => !text.includes(word)).length <= (1 - keeps) * args.length;
}

/** `--stat` is not in `--status`, nor `merged` in `mergedAt`. */
const holdsWord = (text: string, word: string) =>
  text
    .split(word)
    .slice(1)
    .some((rest) => word.length < 3 || !/^\w/.test(rest));

function bypasses(failed: ShellCommand, retry: ShellCommand): boolean {
  const wordsOf = ({ wrappers, assignments, argv }: ShellCommand) => [...wrappers, ...assignments, ...argv];
  const forcesGit = (word: string) => retry.program === "git" && /^-[fDn]$|^--force/.test(word);
  return without(wordsOf(retry), wordsOf(failed)).some((word) => BYPASS.test(word) || forcesGit(word));
}

/** The word at fault is still there, but now means something else. */
function isDefused({ kinds, added, removed }: Change): boolean {
  const moved = kinds.includes("flags") && added.length + removed.length === 0;
  return moved || kinds.some((kind) => DEFUSING.includes(kind) || kind === "folder") || added.includes("--");
}

function stepBefore(retry: ShellCommand, calls: SessionMoment[], failed: SessionMoment, { steps }: Remedy) {
  if (!steps) return undefined;
  const tried = new Set(commandsIn(failed).map(({ text }) => text));
  const run = calls.flatMap(commandsIn);
  // Agents fetch all the time, so a fetch explains only what git itself could not do.
  const bearsOnIt = (step: ShellCommand) =>
    headOf(step).join(" ") !== "git fetch" || /^(?:git|gh)$/.test(retry.program);
  const between = run
    .slice(0, run.indexOf(retry))
    .filter((step) => !tried.has(step.text) && bearsOnIt(step) && !asksForHelp(step));
  const isAskedFor = (step: ShellCommand) => {
    const named = step.argv.slice(0, 3).join(" ");
    return step.argv.length > 1 && !isQuestion(step) && !retry.text.includes(named) && failed.error?.includes(named);
  };
  return between.findLast((step) => (prepares(step) || isAskedFor(step)) && steps.test(step.text));
}
