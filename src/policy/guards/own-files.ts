// The files that the agent can delete again with no loss to the person.
import { subcommandOf } from "../../shell/subcommand.ts";
import { commandsIn } from "./commands-in.ts";
import type { GuardCall, GuardFacts } from "./guard.ts";
import { isBuilt, isTemporary, locate } from "./locate.ts";
import { writtenFiles } from "./written-files.ts";

const COPIERS = new Set(["cp", "copy-item"]);
const MOVERS = new Set(["mv", "move-item"]);

/** The files that a call writes from nothing, if they do not exist yet. What is moved or copied there is not new. */
export function filesMadeBy(call: GuardCall, facts: GuardFacts): string[] {
  const carries = commandsIn(call).some(({ program }) => COPIERS.has(program) || MOVERS.has(program));
  return carries ? [] : writtenFiles(call, facts);
}

/** The files and folders that a call copies to a place that stays. Deleting them afterwards completes a move. */
export function pathsCopiedBy(call: GuardCall, facts: GuardFacts): string[] {
  return commandsIn(call).flatMap((command) => {
    if (!COPIERS.has(command.program) || command.remote) return [];
    const { args, words } = subcommandOf(command);
    const paths = words.map((word) => locate(word, [call.cwd, command.folder], facts));
    const destination = paths.pop() ?? "";
    const stays =
      !isTemporary(destination, facts) && !isBuilt(destination, facts) && !/^\/dev\/|\$|trash/i.test(destination);
    // With these options the destination is not the last word, or may be left as it is.
    const isPlain = !args.some((arg) => /^(?:-[a-z]{0,3}[tnus]|--(?:target|no-clobber|update|symbolic))/.test(arg));
    return stays && isPlain ? paths.filter((path) => !destination.startsWith(`${path}/`)) : [];
  });
}
