import type { GuardFacts, PromptFlags } from "../../policy/guards/guard.ts";
import { beneath } from "../../policy/guards/locate.ts";
import { normalFolder } from "../../projects/folder-name.ts";
import type { GuardEvent } from "./event.ts";

const HOME_FOLDER = /^(?:[A-Z]:)?\/(?:(?:home|Users)\/[^/]+|root)(?=\/|$)/;

/** The guards' facts as far as the history has them. `edited` says when an agent last changed each file. */
export function pastFacts(
  event: GuardEvent,
  edited: Map<string, number>,
  skills: Set<string>,
  { created, flags }: { created: Set<string>; flags: PromptFlags },
): GuardFacts {
  const top = normalFolder(event.top ?? `/${event.project}`);
  return {
    agent: event.agent,
    projects: [event.project],
    top,
    userHome: HOME_FOLDER.exec(top)?.[0] ?? "/~",
    now: Date.parse(event.at),
    partial: true,
    *filesAt(folder) {
      for (const [path, changedAt] of edited) {
        if (path.startsWith(folder) && beneath(folder, path) !== undefined) yield { path, changedAt };
      }
    },
    gitFiles: () => undefined,
    wasCreated: (path) => created.has(path),
    justNow: (path) => flags.handled?.[path],
    skill: (name) => ({ path: name, text: "" }),
    hasSkill: (name) => skills.has(name),
  };
}
