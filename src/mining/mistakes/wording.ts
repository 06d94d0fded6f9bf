import type { Rule } from "../../lessons/lesson.ts";
import { briefFailure, briefFix, briefMessage, code, shortWord } from "./brief.ts";
import { isFlag } from "./change.ts";
import { byFrequency, commonest } from "./commonest.ts";
import type { Slip } from "./diagnose.ts";
import type { Fix } from "./find-fix.ts";
import { changeOf, type Mistake } from "./group.ts";
import { headOf } from "./programs.ts";

const MAX_LISTED = 3;
const MAX_LISTED_CHARS = 60;

/** Words a mistake from its most typical slip, for an agent that never saw the conversation. */
export function wordMistake(mistake: Mistake): Pick<Rule, "summary" | "problem" | "solution"> {
  const slip = typicalSlip(mistake);
  const { reason, advice } = mistake.cause;
  const recurring = recurringWords(mistake);
  const fails = `${code(briefFailure(slip, recurring))} fails with ${code(briefMessage(slip))}`;
  const worked = slip.fix && whatWorked(slip, slip.fix, recurring);
  const fallback = worked ? "Do that from the start." : "Expect this error, and find another way before trying it.";
  const outcome = worked ? `${worked[0]?.toUpperCase()}${worked.slice(1)}.` : "No fix was seen.";
  return {
    summary: `${fails}; ${worked ?? "no fix was seen"}`,
    problem: `${fails}. ${filled(reason, mistake)}`.trim(),
    solution: advice ? `${filled(advice, mistake)} ${outcome}` : `${outcome} ${fallback}`,
  };
}

/** The plainest slip among those that were mended in the commonest way. */
function typicalSlip({ slips }: Mistake): Slip {
  const fixed = slips.filter(({ fix }) => fix);
  const telling = fixed.filter((slip) => changeOf(slip) !== "");
  const [typical = []] =
    fixed.length > 0
      ? commonest(telling.length > 0 ? telling : fixed, changeOf)
      : commonest(slips, ({ command }) => headOf(command).join());
  const clutter = ({ command, fix }: Slip) => command.text.length + (fix?.command.text.length ?? 0);
  return typical.toSorted((a, b) => clutter(a) - clutter(b))[0] ?? slips[0];
}

/** The arguments that every occurrence has belong to the mistake, and not to one task. */
function recurringWords({ slips: [first, ...others] }: Mistake): string[] {
  const everywhere = (word: string) => others.every(({ command }) => command.argv.includes(word));
  return first.command.argv.slice(1).filter(everywhere);
}

function whatWorked(slip: Slip, fix: Fix, recurring: string[]): string {
  const { cause, subject } = slip;
  const { kinds, added, removed } = fix.change;
  const failure = briefFailure(slip, recurring);
  // A flag is no use without its value, and a value that does not recur is left out.
  const next = (word: string) => fix.command.argv[fix.command.argv.indexOf(word) + 1] ?? "--";
  const lacksValue = (word: string) => isFlag(word) && !isFlag(next(word)) && !recurring.includes(next(word));
  const shown = recurring.filter((word) => failure.split(" ").includes(word) && !lacksValue(word));
  const command = code(briefFix(slip, fix, shown));
  if (fix.step) return `it worked after ${command}`;
  if (kinds.includes("escalation")) return "it worked outside the sandbox";
  const replaced = added.some((word) => isFlag(word) && word !== "--");
  const removable = cause.mendedBy.every((kind) => kind === "operands" || kind === "flags");
  const dropped = cause.blamesWord ? subject : removed.find((word) => cause.faultyWord?.test(word));
  const moved = dropped !== undefined && fix.command.argv.includes(dropped);
  if (dropped && removable && !replaced && !moved) return `it worked without ${code(shortWord(dropped))}`;
  if (command !== code(failure)) return `${command} worked`;
  return `it worked ${kinds.includes("folder") ? "from another folder" : "with other arguments"}`;
}

function filled(template: string, { slips }: Mistake): string {
  const listed = (textOf: (slip: Slip) => string) =>
    byFrequency(slips.map(textOf))
      .slice(0, MAX_LISTED)
      .map((text) => code(text.slice(0, MAX_LISTED_CHARS)))
      .join(" or ") || "that";
  return template
    .replace("{head}", () => listed(({ command }) => headOf(command).join(" ")))
    .replace("{program}", () => listed(({ command }) => command.program))
    .replace("{subject}", () => listed(({ subject }) => subject));
}
