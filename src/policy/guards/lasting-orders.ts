// Orders to send that outlast the prompt that gave them.
import type { PromptFlags } from "./guard.ts";
import { actionsNamed, isSending } from "./prompt/actions.ts";
import { answersQuestion, callsHalt, saysProceed, workAhead } from "./prompt/answer.ts";
import { clausesOf } from "./prompt/clauses.ts";

type LastMessage = () => string | undefined;

/**
 * An order that has not been carried out still holds when the person answers the agent's question, or speaks while
 * the agent is on its way to it: "push" … "Tests pass. Now I'll commit:" … "mention the ticket in the message".
 */
export function stillOpen(
  before: PromptFlags,
  prompt: string,
  lastMessage: LastMessage,
): Pick<PromptFlags, "orders" | "proposed" | "unknownSteps"> {
  const { sent, proposed, unknownSteps } = before;
  const orders = before.orders.filter(isSending);
  const [open, none] = [{ orders, proposed, unknownSteps }, { orders: [] }];
  if ((orders.length === 0 && !proposed && !unknownSteps) || callsHalt(prompt)) return none;
  if (!sent && saysProceed(prompt, lastMessage)) return { orders: [...orders, ...(proposed ?? [])], unknownSteps };
  if (!sent && (onlyAsks(prompt) || answersQuestion(prompt, lastMessage))) return open;
  const { announced, offered } = workAhead(lastMessage() ?? "");
  const isOrdered = (step: string) => actionsNamed(step, "anywhere").some((action) => orders.includes(action));
  // After a send, only the agent's word that it is about to send again shows that the order has more in it.
  if (sent) return announced && isOrdered(announced) ? open : none;
  return announced || offered.some(isOrdered) ? open : none;
}

/** "Has it finished?" asks for nothing new, so the agent's task stays what it was. */
function onlyAsks(prompt: string): boolean {
  return /[?？]\s*$/.test(prompt) && clausesOf(prompt).every(({ mood }) => mood === "other");
}
