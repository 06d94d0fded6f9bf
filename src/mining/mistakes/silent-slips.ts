import type { ShellCommand } from "../../shell/commands.ts";
import type { Slip } from "./diagnose.ts";
import { commandsIn, type Failure } from "./failures.ts";
import { findFix } from "./find-fix.ts";
import { headOf } from "./programs.ts";

/** Recognises a failure that hid its errors with `2>/dev/null`, by a flag that its command is known to refuse. */
export function silentSlipFinder(slips: Slip[]): (failure: Failure) => Slip | undefined {
  const keyOf = (command: ShellCommand, flag: string) => [...headOf(command), flag].join(" ");
  const refused = slips.filter(({ cause }) => cause.name === "unknown flag");
  const byFlag = new Map(refused.map((slip) => [keyOf(slip.command, slip.subject), slip]));

  return (failure) => {
    if (byFlag.size === 0 || !failure.call.text.includes("2>/dev/null")) return undefined;
    for (const command of commandsIn(failure.call)) {
      const [known] = command.argv.flatMap((word) => (word.startsWith("-") && byFlag.get(keyOf(command, word))) || []);
      if (!known) continue;
      return {
        ...known,
        failure,
        command,
        fix: findFix(failure, command, { ...known.cause, offender: known.subject }),
      };
    }
    return undefined;
  };
}
