import type { GuardsSettings } from "../../home/settings/guards.ts";
import { cheapFanout } from "./cheap-fanout.ts";
import { deleteGuard } from "./delete-guard.ts";
import { goGate } from "./go-gate.ts";
import type { GuardCall, GuardFacts, PromptFlags, Verdict } from "./guard.ts";
import type { GuardName } from "./names.ts";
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
      return sendGate(flags, call);
    case "delete-guard":
      return deleteGuard(settings.deleteGuard, flags, call, facts);
    case "go-gate":
      return goGate(flags, call, facts);
    case "skill-router":
      return requireSkill(settings.skillRouter, call, facts);
    case "cheap-fanout":
      return cheapFanout(settings.cheapFanout, call, facts);
  }
}
