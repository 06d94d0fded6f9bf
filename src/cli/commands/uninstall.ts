import { existsSync } from "node:fs";
import { TARGETS } from "../../setup/hooks/targets.ts";
import { thisProgram } from "../../setup/hooks/this-program.ts";
import { realMachine } from "../../setup/schedule/scheduler.ts";
import { type Uninstalled, uninstall } from "../../setup/uninstall.ts";
import { terminalSafe } from "../../text/terminal-safe.ts";
import { UserError } from "../../text/user-error.ts";
import type { Register } from "../context.ts";

export const register: Register = (program, { host, store, print, printJson }) => {
  program
    .command("uninstall")
    .description("remove the hooks and the scheduled scan; your history and lessons stay")
    .option("--json", "print JSON")
    .action(({ json }: { json?: boolean }) => {
      const result = uninstall({ host, store, program: thisProgram() }, realMachine(host, store));
      if (json) printJson(result);
      else print(terminalSafe(describe(result).join("\n")));
      if (result.faults.length > 0)
        throw new UserError(`${result.faults.join(" ")}\nCorrect that, and run this again.`);
    });
};

function describe({ hooks, schedule, store, parkedSkills, faults }: Uninstalled): string[] {
  const removed = [
    ...hooks.flatMap(({ agent, file, result }) =>
      result === "changed" ? `${TARGETS[agent].title}: hooks removed from ${file}` : [],
    ),
    ...schedule.map((name) => `The scheduled scan is removed from ${name}.`),
  ];
  return [
    ...(removed.length + faults.length > 0 ? removed : ["No hooks or scheduled scan were installed."]),
    existsSync(store)
      ? `Your history, lessons and settings are left in ${store}\nIt may hold the only copy of old sessions. Delete it if you want them gone.`
      : `Nothing is stored in ${store}`,
    ...(parkedSkills.length > 0
      ? [
          "These skills are still parked, so no agent sees them. To put them back: toldyou skills unpark --all",
          ...parkedSkills.map((path) => `  ${path}`),
        ]
      : []),
    ...(faults.length > 0 ? [] : ["To remove the program too: npm uninstall -g toldyou"]),
  ];
}
