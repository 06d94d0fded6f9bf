import type { GuardsSettings } from "../../home/settings/guards.ts";
import { typedText } from "../../text/typed-text.ts";
import { cheapFanout } from "./cheap-fanout.ts";
import { deleteGuard } from "./delete/delete-guard.ts";
import { deleteScope, widened } from "./delete/scope.ts";
import { goGate } from "./go-gate.ts";
import type { GuardCall, GuardFacts, PromptFlags, Verdict } from "./guard.ts";
import type { GuardName } from "./names.ts";
import { ordersIn } from "./prompt/orders.ts";
import { planAfter } from "./prompt/plan.ts";
import { sendGate } from "./send/send-gate.ts";
import { requireSkill, routeSkills } from "./skill-router.ts";

export interface GuardPrompt {
  /** As the client gave it, typed or not. */
  text: string;
  /** The agent's last message. Asked for only when the prompt reads as an answer. */
  lastMessage(): string | undefined;
}

export interface PromptOutcome {
  /** Replaces the session's flags. */
  flags: PromptFlags;
  /** Context for the agent. */
  say: string[];
  /** Skills whose text is in `say`: `hasSkill` must be true of them from now on. */
  attached: string[];
}

const PLAN_FIRST =
  'go-gate: this is a large change. Read what you need, set out a short plan, and wait for the user\'s "go" before changing files.';

export function readPrompt(
  settings: GuardsSettings,
  before: PromptFlags,
  prompt: GuardPrompt,
  facts: GuardFacts,
): PromptOutcome {
  const text = typedText(prompt.text);
  // A notification is no prompt: it neither gives permission nor takes it back.
  if (!text) return { flags: before, say: [], attached: [] };
  const { sendGate, deleteGuard, goGate, skillRouter } = settings;
  const orders = sendGate.enabled || deleteGuard.enabled ? ordersIn(text, prompt.lastMessage) : [];
  const deletes = orders.includes("delete") ? deleteScope(text, prompt.lastMessage) : undefined;
  const plan = goGate.enabled ? planAfter(before.plan, text, prompt.lastMessage) : undefined;
  const { say, attached } = skillRouter.enabled ? routeSkills(skillRouter, text, facts) : { say: [], attached: [] };
  if (plan === "waiting" && !before.plan) say.push(PLAN_FIRST);
  return { flags: { orders, deletes, plan }, say, attached };
}

/** An answer in a dialog belongs to the latest prompt: it can add to what that allowed, and takes nothing away. */
export function readAnswer(
  settings: GuardsSettings,
  before: PromptFlags,
  answer: GuardPrompt,
  facts: GuardFacts,
): PromptFlags {
  const after = readPrompt(settings, before, answer, facts).flags;
  const scopes = [before, after].filter(({ orders }) => orders.includes("delete")).map(({ deletes }) => deletes);
  return {
    orders: [...new Set([...before.orders, ...after.orders])],
    deletes: scopes.length > 1 ? widened(before.deletes, after.deletes) : scopes[0],
    plan: after.plan && before.plan,
  };
}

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
