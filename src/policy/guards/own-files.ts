// The files that the agent can delete again with no loss to the person.
import { subcommandOf } from "../../shell/subcommand.ts";
import { commandsIn } from "./commands-in.ts";
import type { GuardCall, GuardFacts, PromptFlags } from "./guard.ts";
import { beneath, isBuilt, isTemporary, locate, shortPath } from "./locate.ts";
import { removalsOf } from "./removals.ts";
import { changedBy, writtenFiles } from "./written-files.ts";

const COPIERS = new Set(["cp", "copy-item"]);
const MOVERS = new Set(["mv", "move-item"]);
const THROWAWAY = /(?:^|[/_.-])(?:debug|probe|repro|spike|poc|dummy)[/_.-]|(?:^|\/)(?:check|verify|try)[_-][^/]*$/i;
const AGENTS_NOTES = /^\.claude\/(?:plans|projects\/[^/]+\/memory)\/[^/]+\.md$/;
const MODULE_FILES = ["mod.rs", "__init__.py", "index.ts", "index.tsx", "index.js"];

/**
 * Whether a call may delete this file by name: a note that the agent keeps for itself, a throwaway that it wrote, or a
 * module that it has just turned into a folder. Its other work is the person's, once they have answered, and goes
 * only while they are having files deleted, or while the agent is writing new files to take its place.
 */
export function isAgentsToDelete(path: string, { orders, handled = {} }: PromptFlags, facts: GuardFacts): boolean {
  const isReworking = orders.includes("delete") || Object.values(handled).includes("created");
  const module = path.replace(/\.(?:rs|py|[jt]sx?)$/, "/");
  return (
    AGENTS_NOTES.test(beneath(facts.userHome, path) ?? "") ||
    (facts.wasCreated(path) && (isReworking || THROWAWAY.test(shortPath(path, facts)))) ||
    (module !== path && MODULE_FILES.some((name) => facts.justNow(module + name) === "created"))
  );
}

/** The files that a call writes from nothing, if they do not exist yet. What is moved or copied there is not new. */
export function filesMadeBy(call: GuardCall, facts: GuardFacts): string[] {
  const carries = commandsIn(call).some(({ program }) => COPIERS.has(program) || MOVERS.has(program));
  return carries ? [] : writtenFiles(call, facts, (one) => (removalsOf(one).length > 0 ? [] : changedBy(one)));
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
