import { everyCommandOf, type ShellCommand } from "../../shell/commands.ts";
import { commandsInCode } from "../../shell/inline-code.ts";
import type { GuardCall } from "./guard.ts";

const parsed = new WeakMap<GuardCall, ShellCommand[]>();

/** Every command that a call runs, from its command line or its code. It is parsed once for all the guards. */
export function commandsIn(call: GuardCall): ShellCommand[] {
  const lines = () => [call.command ?? [], call.code ? commandsInCode(call.code) : []].flat();
  const commands = parsed.get(call) ?? lines().flatMap((line) => everyCommandOf(line));
  parsed.set(call, commands);
  return commands;
}
