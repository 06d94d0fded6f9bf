import { escapeRegExp } from "es-toolkit";
import { isFlag, without } from "./change.ts";
import { byFrequency } from "./commonest.ts";
import type { Slip } from "./diagnose.ts";
import type { Mistake } from "./group.ts";
import { headOf } from "./programs.ts";

const MAX_PROPOSED = 4;
const PLAIN_WORD = /^[\w.:=/@-]{1,60}$/;

export interface Proposal {
  pattern: string;
  /** The cause names what it matches. Any other pattern must show in two families that it is no coincidence. */
  explained: boolean;
}

/** Patterns that might warn of a mistake before it is made, the likeliest first. The backtest decides. */
export function proposeCommandPatterns({ slips, cause }: Mistake): Proposal[] {
  if (slips.some(({ failure }) => failure.call.tool !== "shell")) return [];
  const explained = cause.trigger !== undefined || (cause.blamesWord === true && cause.sharing[0]?.length !== 0);
  const narrow = byFrequency(slips.flatMap((slip) => cause.trigger?.(slip) ?? fromChange(slip)));
  const [head] = byFrequency(slips.map((slip) => `${startOf(slip)}(?: |$)`));
  return [
    ...narrow.slice(0, MAX_PROPOSED).map((pattern) => ({ pattern, explained })),
    ...(head && !narrow.includes(head) ? [{ pattern: head, explained: false }] : []),
  ];
}

function startOf({ command }: Slip): string {
  const anyFolder = /[/\\]/.test(command.argv[0] ?? "") ? "\\S*" : "";
  return `^${anyFolder}${escapeRegExp(headOf(command).join(" "))}`;
}

/** The command with what the fix took away, or without what it added. */
function fromChange(slip: Slip): string[] {
  const { cause, subject, command, fix } = slip;
  const start = startOf(slip);
  const having = (word: string) => `${start} (?:.* )?${escapeRegExp(word)}(?:[ =]|$)`;
  if (cause.blamesWord) {
    if (command.argv[0]?.includes(subject)) return [`^${escapeRegExp(command.argv[0])}(?: |$)`];
    const word = command.argv.slice(headOf(command).length).find((arg) => arg.includes(subject));
    const blamed = isFlag(subject) ? subject : word;
    return blamed && PLAIN_WORD.test(blamed) ? [having(blamed)] : [];
  }
  if (cause.faultyWord) {
    const faulty = [...command.assignments, ...command.argv].find((word) => cause.faultyWord?.test(word));
    if (faulty && PLAIN_WORD.test(faulty) && !headOf(command).includes(faulty)) return [having(faulty)];
  }
  if (!fix) return [];
  const flags = (words: string[]) => words.filter(isFlag).map((flag) => flag.replace(/=.*/s, ""));
  const unset = without(command.assignments, fix.command.assignments).filter((word) => PLAIN_WORD.test(word));
  return [
    ...flags(fix.change.removed).map(having),
    ...unset.map((setting) => `(?:^| )${escapeRegExp(setting)} `),
    ...flags(fix.change.added).map((flag) => `${start}(?!.* ${flag}(?:[ =]|$))(?: |$)`),
  ];
}
