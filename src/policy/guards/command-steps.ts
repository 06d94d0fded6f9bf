// Typing `/ship` asks for the steps written in that command's file.
import type { GuardFacts, PromptFlags } from "./guard.ts";
import { isSending } from "./prompt/actions.ts";
import { commandNamedIn, ordersIn } from "./prompt/orders.ts";

const ASKS_FIRST = /\b(?:ask|wait for|confirm with) (?:\w+ ){0,2}(?:user|me|approval|confirmation|permission)\b/i;
/** Under the plugins' cache: marketplace, plugin, version, "skills", the skill. */
const MAX_PLUGIN_DEPTH = 5;

/** The sending that a typed command's steps order. If they say to ask on the way, it is only `proposed`. */
export function commandSteps(
  prompt: string,
  facts: GuardFacts,
): Pick<PromptFlags, "orders" | "proposed" | "unknownSteps"> {
  const name = commandNamedIn(prompt);
  if (!name) return { orders: [] };
  if (facts.partial) return { orders: [], unknownSteps: true };
  // A command's steps often give their command lines in code blocks.
  const steps = stepsOf(name, facts)?.replaceAll("```", "") ?? "";
  const sends = ordersIn(steps, () => undefined).filter((action) => isSending(action) && action !== "message");
  return sends.length > 0 && ASKS_FIRST.test(steps) ? { orders: [], proposed: sends } : { orders: sends };
}

/** In `/git:ship`, "git" is a folder of commands or a plugin. */
function stepsOf(name: string, facts: GuardFacts): string | undefined {
  const file = `.claude/commands/${name.replaceAll(":", "/")}.md`;
  const found = facts.skill(file) ?? facts.skill(`~/${file}`) ?? facts.skill(name);
  const [plugin, command] = name.split(":");
  if (found || !command) return found?.text;
  const cache = `${facts.userHome}/.claude/plugins/cache`;
  const partsOf = (path: string) => path.slice(cache.length).split("/").slice(1);
  const leadsThere = (folder: string) => {
    const parts = partsOf(folder);
    const [, name = plugin, , kind = "skills", skill = command] = parts;
    return (
      parts.length <= MAX_PLUGIN_DEPTH && name === plugin && /^(?:skills|commands)$/.test(kind) && skill === command
    );
  };
  const [newest] = Array.from(facts.filesAt(cache, leadsThere))
    .filter(({ path }) => path.endsWith(`/commands/${command}.md`) || path.endsWith(`/skills/${command}/SKILL.md`))
    .sort((one, other) => (other.changedAt ?? 0) - (one.changedAt ?? 0));
  return newest && facts.skill(newest.path)?.text;
}
