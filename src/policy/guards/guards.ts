import type { GuardsSettings } from "../../home/settings/guards.ts";
import { OPAQUE } from "../../shell/opaque.ts";
import { cheapFanout } from "./cheap-fanout.ts";
import { commandsIn } from "./commands-in.ts";
import { deleteGuard } from "./delete-guard.ts";
import { goGate, isWaiting } from "./go-gate.ts";
import type { GuardCall, GuardFacts, PromptFlags, Verdict } from "./guard.ts";
import { failedClosed, type GuardName } from "./names.ts";
import { sendGate } from "./send-gate.ts";
import { requireSkill } from "./skill-router.ts";

/** One guard's verdict on a call that it watches. Undefined lets the call go on to the client's own checks. */
export function judgeCall(
  name: GuardName,
  settings: GuardsSettings,
  flags: PromptFlags,
  call: GuardCall,
  facts: GuardFacts,
): Verdict | undefined {
  switch (name) {
    case "send-gate":
      return sendGate(flags, call) ?? ifOpaque(name, call);
    case "delete-guard":
      return deleteGuard(settings.deleteGuard, flags, call, facts) ?? ifOpaque(name, call);
    case "go-gate":
      return isWaiting(flags) ? (goGate(flags, call, facts) ?? ifOpaque(name, call)) : undefined;
    case "skill-router":
      return requireSkill(settings.skillRouter, call, facts);
    case "cheap-fanout":
      return cheapFanout(settings.cheapFanout, call, facts);
  }
}

function ifOpaque(name: GuardName, call: GuardCall): Verdict | undefined {
  const subject = commandsIn(call).find(({ opaque }) => opaque)?.text;
  return subject === undefined ? undefined : { kind: "deny", subject, reason: failedClosed(name, OPAQUE) };
}
