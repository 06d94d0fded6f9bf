import type { Action } from "../guard.ts";
import { actionsNamed } from "./actions.ts";
import { agreedTo } from "./answer.ts";
import { clausesOf, plainWords } from "./clauses.ts";

const SLASH_COMMAND = /^[/$]([\w:-]+)(?=\s|$)/;
// "Don't push to main" forbids a place, and leaves "push the branch" standing.
const NARROW_BAN = /^\S+ (?:\S+ ){0,2}(?:to|on|into) |^(?:delete|remove) (?!any|it\b|them\b|yet\b|files)/;
// "Yes, commit only" agrees to the local half of what was offered.
const LOCAL_ONLY = /\b(?:(?:only|just) (?:the )?commit|commit (?:only|locally)|keep it local)\b/;
const TAKEN_BACK =
  /[.!…] (?:(?:wait|no|actually|hmm)[,.]? ){0,3}(?:not yet|never ?mind|scratch that|don'?t|no,? wait)[.!]* ?$/;
const LEFT_OUT = /\b(?:without|not|instead of|before|rather than) (?:\S+ )?(?:(?:a|an|the) )?\S+/g;

/** What a prompt tells the agent to do, itself or by saying yes to the agent's last message. */
export function ordersIn(prompt: string, lastMessage: () => string | undefined): Action[] {
  const plain = plainWords(prompt);
  if (TAKEN_BACK.test(plain)) return [];
  const offers = LOCAL_ONLY.test(plain) ? [] : agreedTo(prompt, lastMessage);
  const agreed = offers.flatMap((offer) => actionsNamed(offer.replace(LEFT_OUT, ""), "anywhere"));
  const orders = new Set([...agreed, ...commandOrders(prompt)]);
  for (const { text, mood, unspaced } of clausesOf(prompt)) {
    if (mood === "other") continue;
    const named = actionsNamed(text, unspaced ? "anywhere" : "first");
    if (mood === "order") for (const action of named) orders.add(action);
    else if (!NARROW_BAN.test(text)) for (const action of banned(named, text)) orders.delete(action);
  }
  return [...orders];
}

/** A merge needs a pull request and that needs a push, but a ban on one does not forbid the steps before it. */
function banned(named: Action[], text: string): Action[] {
  const own = named.filter((action) => action !== "push" && (action !== "pr" || !named.includes("merge")));
  return own.length > 0 && !text.startsWith("push") ? own : named;
}

/** `/commit-push-pr` is an order in three words. */
function commandOrders(prompt: string): Action[] {
  const name = SLASH_COMMAND.exec(prompt)?.[1]?.split(":").at(-1) ?? "";
  const words = name.toLowerCase().replace(/[-_]/g, " ");
  return name ? actionsNamed(words.replace(/^pr$|(?<=push |commit )pr$/, "open pr"), "anywhere") : [];
}
