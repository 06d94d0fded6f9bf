import { type Action, actionsNamed } from "./actions.ts";
import { agreedTo } from "./answer.ts";
import { holding } from "./any-of.ts";
import { clausesOf, plainWords, sentencesOf } from "./clauses.ts";

// Codex writes a skill as `$name`, or as a link.
const SLASH_COMMAND =
  /(?:^|(?<!(?:n['’]?t|not|never) )\b(?:and|then|run|use) )(?:\[?\$|\/)([\w:-]{1,100})(?=[.,]?(?:\s|$)|\]\()/;
// "Don't push to main" forbids a place, and leaves "push the branch" standing.
const NARROW_BAN = /^\S+ (?:\S+ ){0,2}(?:to|on|into) |^(?:delete|remove) (?!any|it\b|them\b|yet\b|files)/;
// "Yes, commit only" agrees to the local half of what was offered.
const LOCAL_ONLY = /\b(?:(?:only|just) (?:the )?commit|commit (?:only|locally)|keep it local)\b/;
const TAKEN_BACK =
  /[.!…] (?:(?:wait|no|actually|hmm)[,.]? ){0,3}(?:not yet|never ?mind|scratch that|don'?t|no,? wait)[.!]* ?$/;
// "Shall I go on with pushing it?"
const IN_ING = /\b(push|open|post|publish|send|creat|merg|delet|remov|clos)ing\b/g;
const plainVerb = (_: string, stem: string) => (/^(?:push|open|post|publish|send)$/.test(stem) ? stem : `${stem}e`);
// "Look at the diff and PR" opens none.
const BARE_PR = /^(?:an? )?(?:pr|mr|pull request)s?\b/;
const READS = /^(?:look|check|review|read|see|compare|summari[sz]e)\b/;
// "Get it committed and pushed" is one order, though "and" would part it.
const GETS_PUSHED = /(?<=\bget (?:\S+ ){1,3}committed )and pushed\b/i;
const LEFT_OUT = /\b(?:without|not|instead of|before|rather than) (?:\S+ )?(?:(?:a|an|the) )?\S+/g;

const FROM_NOW_ON = holding(
  "from_now_on going_forward always_(?:commit_and_)?push auto[_-]push each_remaining_pr (?:whenever|each_time|every_time)_you push_(?:after_(?:each|every)|as_you_go) for_the_rest_of_(?:this|the)_session",
);
const GOES_ON =
  /^(?:[^.,\n]{0,40}\b(?:limits?|usage|resumed?)\b[^.,\n]{0,20}[.,]+ )?(?:(?:ok|okay|please|now|sorry),? )*(?:continue(?: where (?:you|we) left off)?|keep going|carry on|pick up where (?:you|we) left off|(?:do the )?same (?:thing )?(?:for|with) [^.,\n]{1,40}|resume|retry|try (?:it |that )?again|[继繼][续續]|再[试試]一?次?|続けて)(?:,? (?:now|please))?[.!。]*$/;

/** "Continue" and "try again" ask for the rest of what the prompt before them ordered. */
export function goesOn(prompt: string): boolean {
  return GOES_ON.test(plainWords(prompt).trim());
}

/** Sending that is ordered for the rest of the session: "push after every commit". */
export function standingOrdersIn(prompt: string): Action[] {
  return sentencesOf(plainWords(prompt))
    .filter((sentence) => FROM_NOW_ON.test(sentence) && !/\?|\b(?:ask|before|unless|only)\b/.test(sentence))
    .flatMap((sentence) => ordersIn(sentence.replace(/from now on|going forward/, ""), () => undefined))
    .filter((action) => action === "push" || action === "pr" || action === "comment");
}

/**
 * What a prompt tells the agent to do, itself or by saying yes to the agent's last message. `standing` orders are among
 * them unless it forbids them.
 */
export function ordersIn(prompt: string, lastMessage: () => string | undefined, standing: Action[] = []): Action[] {
  const plain = plainWords(prompt);
  if (TAKEN_BACK.test(plain)) return [];
  const offers = LOCAL_ONLY.test(plain) ? [] : agreedTo(prompt, lastMessage);
  const agreed = offers.flatMap((offer) =>
    actionsNamed(offer.replace(LEFT_OUT, "").replace(IN_ING, plainVerb), "anywhere"),
  );
  const orders = new Set([...standing, ...agreed, ...commandOrders(prompt)]);
  const clauses = clausesOf(prompt.replace(GETS_PUSHED, "and push"));
  for (const [at, { text, mood, unspaced }] of clauses.entries()) {
    if (mood === "other" || (BARE_PR.test(text) && READS.test(clauses[at - 1]?.text ?? ""))) continue;
    const named = actionsNamed(text, unspaced ? "anywhere" : "first");
    if (mood === "order") for (const action of named) orders.add(action);
    else if (/^pushing\b/.test(text)) orders.delete("push");
    else if (!NARROW_BAN.test(text)) for (const action of banned(named, text)) orders.delete(action);
  }
  return [...orders];
}

/** A merge needs a pull request and that needs a push, but a ban on one does not forbid the steps before it. */
function banned(named: Action[], text: string): Action[] {
  const own = named.filter((action) => action !== "push" && (action !== "pr" || !named.includes("merge")));
  return own.length > 0 && !text.startsWith("push") ? own : named;
}

export const commandNamedIn = (prompt: string) => SLASH_COMMAND.exec(prompt)?.[1];

/** `/commit-push-pr` is an order in three words. */
function commandOrders(prompt: string): Action[] {
  const name = commandNamedIn(prompt)?.split(":").at(-1) ?? "";
  if (!name) return [];
  const words = name.toLowerCase().replace(/[-_]/g, " ");
  const options = prompt.match(/(?<= --)(?:push|merge|comment)(?= |$)/g) ?? [];
  return [words.replace(/^pr$|(?<=push |commit )pr$/, "open pr"), ...options].flatMap((text) =>
    actionsNamed(text.replace(/^comment$/, "post comment"), "anywhere"),
  );
}
