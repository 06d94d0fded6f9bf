import type { GuardsSettings } from "../../home/settings/guards.ts";
import { typedPrompt } from "../../text/typed-text.ts";
import { commandSteps } from "./command-steps.ts";
import { type GuardFacts, NO_FLAGS, type PromptFlags } from "./guard.ts";
import { stillOpen } from "./lasting-orders.ts";
import { widened } from "./prompt/covered-files.ts";
import { deleteScope } from "./prompt/delete-scope.ts";
import { goesOn, ordersIn, standingOrdersIn } from "./prompt/orders.ts";
import { planAfter } from "./prompt/plan.ts";
import { spokenWords } from "./prompt/spoken-words.ts";
import { routeSkills } from "./skill-router.ts";

export interface GuardPrompt {
  /** As the client gave it, typed or not. */
  text: string;
  /** In a backtest: the lines of it that the client marked as pasted. */
  pasted?: string | null;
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

const TALK_FIRST = 'go-gate: the user wants to talk first. Change no files until they say "go".';

export function readPrompt(
  settings: GuardsSettings,
  before: PromptFlags,
  prompt: GuardPrompt,
  facts: GuardFacts,
): PromptOutcome {
  const typed = typedPrompt(prompt.text);
  // A message from a program or another agent neither gives permission nor takes it back.
  if (!typed.text) return { flags: before, say: [], attached: [] };
  const { sendGate, deleteGuard, goGate, skillRouter } = settings;
  const text = spokenWords(typed.text, prompt.pasted ?? typed.pasted);
  const permitted =
    sendGate.enabled || deleteGuard.enabled ? permittedBy(text, prompt, before, facts, deleteGuard.enabled) : NO_FLAGS;
  const plan = goGate.enabled ? planAfter(before.plan, text, prompt.lastMessage) : undefined;
  const { say, attached } = skillRouter.enabled ? routeSkills(skillRouter, text, facts) : { say: [], attached: [] };
  if (plan && !before.plan) say.push(plan === "waiting" ? PLAN_FIRST : TALK_FIRST);
  return { flags: { ...permitted, plan }, say, attached };
}

function permittedBy(
  text: string,
  { lastMessage }: GuardPrompt,
  before: PromptFlags,
  facts: GuardFacts,
  withFiles: boolean,
): PromptFlags {
  const open = stillOpen(before, text, lastMessage);
  const steps = commandSteps(text, facts);
  const orders = ordersIn(text, lastMessage, [...(before.standing ?? []), ...open.orders, ...steps.orders]);
  const standing = [...new Set([...(before.standing ?? []), ...standingOrdersIn(text)])].filter((one) =>
    orders.includes(one),
  );
  const deletes = withFiles ? deleteScope(text, lastMessage, orders.includes("delete")) : undefined;
  const own = {
    orders,
    deletes,
    standing: standing.length > 0 ? standing : undefined,
    proposed: steps.proposed ?? open.proposed,
    unknownSteps: steps.unknownSteps ?? open.unknownSteps,
  };
  return goesOn(text) ? together(before, own) : own;
}

function together(first: PromptFlags, second: PromptFlags): PromptFlags {
  return {
    orders: [...new Set([...first.orders, ...second.orders])],
    standing: second.standing,
    proposed: second.proposed ?? first.proposed,
    unknownSteps: first.unknownSteps ?? second.unknownSteps,
    sent: first.sent,
    deletes: widened(first.deletes, second.deletes),
  };
}

/** An answer in a dialog belongs to the latest prompt: it can add to what that allowed, and takes nothing away. */
export function readAnswer(
  settings: GuardsSettings,
  before: PromptFlags,
  answer: GuardPrompt,
  facts: GuardFacts,
): PromptFlags {
  const after = readPrompt(settings, before, answer, facts).flags;
  return { ...together(before, after), plan: after.plan && before.plan, handled: before.handled };
}
