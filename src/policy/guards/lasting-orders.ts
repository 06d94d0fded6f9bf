// Orders to send that outlast the prompt that gave them.
import type { PromptFlags } from "./guard.ts";
import { actionsNamed, isSending } from "./prompt/actions.ts";
import { answersQuestion, callsHalt, saysProceed, workAhead } from "./prompt/answer.ts";
import { holding, opening } from "./prompt/any-of.ts";
import { clausesOf, plainWords } from "./prompt/clauses.ts";
import { ordersIn } from "./prompt/orders.ts";

type LastMessage = () => string | undefined;

// What is wrong with a pull request cannot be mended without a push.
const MENDS = opening("address fix resolve take_care_of deal_with (?:get|make)(?=_.*_(?:green|pass))");
const ON_PULL_REQUEST = holding(
  `(?:pr|mr|pull_request|reviewer|coderabbit|copilot|bugbot)(?:'?s)?_(?:\\S+_)?(?:feedback|comments?|findings|suggestions|checks)
  (?:comments?|feedback|checks|conflicts|failures?)_(?:on|in|from)_(?:the_|this_)?(?:pr|mr|pull_request) review_comments
  ci(?!_(?:config|workflow|file|script))`,
);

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
  if (!sent && answersQuestion(prompt, lastMessage)) return open;
  const { announced, offered } = workAhead(lastMessage() ?? "");
  const isOrdered = (step: string) => actionsNamed(step, "anywhere").some((action) => orders.includes(action));
  // After a send, only the agent's word that it is about to send again shows that the order has more in it.
  if (sent) return announced && isOrdered(announced) ? open : none;
  return announced || offered.some(isOrdered) ? open : none;
}

/** Whether the person has had work pushed in this session, and has not forbidden a push since. */
export function isPublished({ published, sent, orders }: PromptFlags, prompt: string): boolean {
  const wasPushed = published || (sent && orders.includes("push"));
  return Boolean(wasPushed) && ordersIn(prompt, () => undefined, ["push"]).includes("push");
}

/** "Address the review comments", "fix CI". */
export function mendsPullRequest(prompt: string): boolean {
  return (
    ON_PULL_REQUEST.test(plainWords(prompt)) &&
    clausesOf(prompt).some(({ mood, text }) => mood === "order" && MENDS.test(text))
  );
}
