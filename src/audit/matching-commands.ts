import type { Filter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import { patternFault } from "../lessons/runaway.ts";
import { commandFilters } from "../policy/required-text.ts";
import { commandsOf } from "../shell/commands.ts";
import { matchesCommand } from "../shell/matches-command.ts";
import { UsageError } from "../text/user-error.ts";

export interface Occurrence {
  id: string;
  family: string;
  at: string;
}

/** The shell calls that really ran a matching command, oldest first. */
export async function readMatchingCommands(history: History, pattern: string, filter: Filter): Promise<Occurrence[]> {
  const fault = pattern.trim() === "" ? "is empty" : patternFault(pattern);
  if (fault) throw new UsageError(`the pattern "${pattern}" ${fault}.\nWrite it like --per '^gh release create'.`);
  const expression = new RegExp(pattern);
  const sieves = commandFilters([{ source: pattern }]);
  const calls = await history.query<Occurrence & { command: string }>("audit/commands", { filter, sieves });
  return calls.filter(({ command }) => commandsOf(command).some((one) => matchesCommand(expression, one)));
}
