import { countFamilies } from "../../history/families/count-families.ts";
import type { History } from "../../history/history.ts";
import { commandsOf } from "../../shell/commands.ts";
import { plural } from "../../text/plural.ts";
import type { FailingCheck } from "./failing-checks.ts";
import type { Found } from "./found.ts";
import { termSet } from "./language/vocabulary.ts";
import { isQuotable, quote } from "./wording/quotable.ts";

const MAX_COMMAND_WORDS = 4;
const NOT_A_CHECK = /^(?:git|gh|grep|rg|cat|ls|find|sed|echo|which|cd|head|tail|rm|mkdir|test|awk|wc)$/;
const PLAIN_WORD = /^(?:[a-z][\w:-]*|\.|\.\/\.\.\.|\.\/[a-z]+w|--noEmit|-m)$/;
const FINISHING = termSet("commit push");

/** "Run that check before finishing", with the command by which the agent itself runs it. */
export async function draftCheck(history: History, { check, prompts, clauses, score }: FailingCheck): Promise<Found> {
  const command = await commandFor(
    history,
    check.named,
    prompts.map(({ session }) => session),
  );
  const what = command ? `\`${command}\`` : check.noun;
  const families = countFamilies(prompts);
  const example = quote(
    clauses.map(({ text }) => text),
    1,
  );
  return {
    kind: "instruction",
    worded: {
      summary: `Run ${what} before finishing`,
      problem: `The user had to bring up the failing ${check.name} in ${families} conversations${example && `: ${example}`}.`,
      solution: `Run ${what} and fix ${check.findings} before finishing.`,
    },
    signature: `failing ${check.name}`,
    score,
    why: [`the failing ${check.name} came up ${plural(prompts.length, "time")} in ${plural(families, "family")}`],
    terms: FINISHING,
    occurrences: prompts,
  };
}

async function commandFor(history: History, named: string, sessions: string[]): Promise<string | undefined> {
  const pattern = `\\b(?:${named})\\b`;
  const lines = await history.query<{ command: string; runs: number }>("instructions/check-commands", {
    sessions,
    named: pattern,
  });
  const names = new RegExp(pattern);
  const runsOf = new Map<string, number>();
  for (const { command, runs } of lines) {
    for (const { program, argv } of commandsOf(command)) {
      // The files and filters of one run are no part of the habit.
      const particular = argv.findIndex((word) => !PLAIN_WORD.test(word));
      const head = argv
        .slice(0, particular < 0 ? undefined : particular)
        .slice(0, MAX_COMMAND_WORDS)
        .join(" ");
      if (!NOT_A_CHECK.test(program) && names.test(head)) runsOf.set(head, (runsOf.get(head) ?? 0) + runs);
    }
  }
  // A project's own script, such as `make lint`, runs every tool that the project cares about.
  const isScript = (head: string) => Number(/^(?:\S+ run|npm|pnpm|yarn|bun|make|just|task|mise) /.test(head));
  return [...runsOf]
    .sort(([a, aRuns], [b, bRuns]) => isScript(b) - isScript(a) || bRuns - aRuns)
    .find(([head]) => isQuotable(head))?.[0];
}
