import { groupBy } from "../../text/group-by.ts";
import type { Cause, Facet } from "./causes/cause.ts";
import { isAbsolute, isFlag, without } from "./change.ts";
import type { Slip } from "./diagnose.ts";
import { isAboutExistence, masked } from "./output.ts";
import { headOf } from "./programs.ts";

/** Slips with one cause. */
export interface Mistake {
  cause: Cause;
  signature: string;
  /** Oldest first. */
  slips: [Slip, ...Slip[]];
  families: number;
  /** 0 if the slips share all that their cause asks for; higher if they were grouped on less. */
  looseness: number;
}

/** Every slip is in exactly one mistake, which may have only one family. */
export function groupSlips(slips: Slip[]): Mistake[] {
  return [...groupBy(slips, ({ cause }) => cause.name).values()].flatMap((ofCause) => {
    const mistakes: Mistake[] = [];
    let alone = ofCause;
    for (const looseness of ofCause[0]?.cause.sharing.keys() ?? []) {
      const recurring = mistakesAt(looseness, alone).filter(({ families }) => families > 1);
      const taken = new Set(recurring.flatMap((mistake) => mistake.slips));
      alone = alone.filter((slip) => !taken.has(slip));
      mistakes.push(...recurring);
    }
    return [...onceEach(mistakes), ...mistakesAt(0, alone)];
  });
}

/** Advice that names nothing is the same for every group of its cause, and a person should meet it once. */
function onceEach(mistakes: Mistake[]): Mistake[] {
  const { advice = "", sharing = [] } = mistakes[0]?.cause ?? {};
  if (mistakes.length < 2 || sharing.at(-1)?.length !== 0 || advice.includes("{")) return mistakes;
  const slips = mistakes.flatMap((mistake) => mistake.slips).sort((a, b) => a.failure.call.time - b.failure.call.time);
  return mistakesAt(sharing.length - 1, slips);
}

function mistakesAt(looseness: number, slips: Slip[]): Mistake[] {
  const signatureOf = (slip: Slip) =>
    [slip.cause.name, ...(slip.cause.sharing[looseness] ?? []).map((facet) => FACETS[facet](slip))].join(" | ");
  return [...groupBy(slips, signatureOf)].flatMap(([signature, [first, ...others]]) => {
    if (!first) return [];
    const families = new Set([first, ...others].map(({ failure }) => failure.call.family)).size;
    return { cause: first.cause, signature, slips: [first, ...others], families, looseness };
  });
}

const FACETS: Record<Facet, (slip: Slip) => string> = {
  program: ({ command }) => command.program,
  head: ({ command }) => headOf(command).join(" "),
  subject: ({ subject }) => subject,
  project: ({ failure }) => failure.call.project,
  agent: ({ failure }) => failure.call.agent,
  message: ({ said }) => (isAboutExistence(said) ? said : masked(said).toLowerCase()),
  // A slip without a fix shares its change with no other.
  change: (slip) => changeOf(slip) || slip.failure.call.id,
};

/** What the fix changed, without the names and values that belong to one task. */
export function changeOf({ cause, command, fix }: Slip): string {
  if (!fix) return "";
  if (fix.step) return `after ${headOf(fix.step).join(" ")}`;
  const { kinds, added, removed } = fix.change;
  const name = (word: string) => word.replace(/=.*/s, "");
  const [before, after] = [command.assignments.map(name), fix.command.assignments.map(name)];
  return [
    ...(kinds.includes("escalation") ? ["escalated"] : []),
    ...(kinds.includes("folder") && cause.mendedBy.includes("folder") && isAbsolute(fix.command.folder) ? ["cd"] : []),
    ...(kinds.includes("prefix") || kinds.includes("program") ? [fix.command.program] : []),
    ...[...without(after, before), ...added.filter(isFlag).map(name)].map((word) => `+${word}`),
    ...[...without(before, after), ...removed.filter(isFlag).map(name)].map((word) => `-${word}`),
  ].join(" ");
}
