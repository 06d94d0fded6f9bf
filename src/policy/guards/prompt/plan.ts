import { agreedTo, isYes } from "./answer.ts";
import { holding, opening } from "./any-of.ts";
import { type Clause, clausesOf, plainWords } from "./clauses.ts";
import { asksForChange, asksToHold } from "./hold.ts";
import { isLargeRequest, isSmallEdit } from "./request-size.ts";

/**
 * `strict`: the person said to change nothing until their "go". `waiting`: they asked for a large change, which waits
 * until they say "go" or turn to other work. With `aside`, the latest prompt asks for a small edit meanwhile.
 * `held`: they want to talk first, which lasts for as long as they go on talking it over.
 */
export type Wait = "strict" | "waiting" | "aside" | "held";

const GO = opening(
  `go(?=[.!]|$|_(?:on|for_it|with|now)) proceed continue start(?=[.!]|$|_(?:now|with|implementing|building|on|work)) begin execute approved lgtm ship_it
  (?:the_)?(?:rest|plan|that|this|it|all)?_?(?:looks|sounds)_(?:good|fine|great|right)(?=[.!]?$) do_(?:it|that|this|them|all) carry_on keep_going make_(?:it_so|(?:the|those|these)_(?:changes|edits)) apply (?:implement|build|fix)(?=[.!]|$|_(?:it|this|that|them|all|these|those))`,
);
const GO_WORDS = holding(
  "go_ahead just_do_it no_need_to_(?:ask|plan|wait) without_(?:asking|waiting) don'?t_(?:ask|wait)",
);
const PLANNED =
  /^(?:implement|execute|follow|build|do|start)(?: with)? (?:(?:the|this|that|your|our) (?:\S+ )?(?:plan|spec|proposal)\b|(?:phase|step|task|option) \w\b)/;
const UNSPACED_GO = /^(?:请|請)?(?:开始|開始|继续|繼續|执行|執行)|進めて|진행/;
const WITHHELD = /\b(?:don'?t|do not|before you|until i say|not yet)\b.{0,12}\b(?:go ahead|go\b|start|proceed)/;

// Nobody asks for these while they are still weighing a plan.
const OTHER_WORK = /^(?:commit|push|merge|deploy|(?:open|create) (?:a|the) (?:pr|pull request))\b|コミット|提交/;
const AMENDS = holding("also too as_well plan");

const UNTIL_GO =
  /\buntil (?:i|we) (?:say|tell|approve|confirm|agree|give)|\bwait for my (?:go|ok|approval|confirmation)/;
// "1. your choice 2. ok" settles the agent's open questions.
const ANSWERS_YES = /(?:^|\s)\d[.)] ?(?:ok|yes|好|[a-d]$)/m;
const TALKS_ON =
  /[?？]|[吗嗎呢]|怎[么麼]|\binstead\b|^(?:hmm|what|why|how|maybe|i (?:think|wonder|prefer|don'?t)|but|not sure|explain|tell me|show me|wait)\b/;

/** Whether changes wait for the person, after this prompt. */
export function planAfter(
  before: Wait | undefined,
  prompt: string,
  lastMessage: () => string | undefined,
): Wait | undefined {
  const plain = plainWords(prompt).trim();
  const orders = clausesOf(prompt).filter(({ mood }) => mood === "order");
  const withheld = WITHHELD.test(plain);
  const waits = before === "waiting" || before === "aside";
  if (asksToHold(plain, orders)) {
    if (before === "strict" || UNTIL_GO.test(plain)) return "strict";
    return waits || isLargeRequest(plain) ? "waiting" : "held";
  }
  if (!withheld && (GO_WORDS.test(plain) || orders.some(({ text }) => PLANNED.test(text)))) return undefined;
  const large = isLargeRequest(plain);
  if (!before) return large && !isYes(prompt) && !takesUpOffer(plain, lastMessage) ? "waiting" : undefined;
  const said = orders.some(({ text }) => GO.test(text) || UNSPACED_GO.test(text));
  if (!withheld && (said || isYes(prompt) || agreedTo(prompt, lastMessage).length > 0)) return undefined;
  if (before !== "held" && orders.some(isSmallEdit) && !large) return "aside";
  if (before === "strict") return before;
  if (!withheld && !large && (plain.startsWith("/") || orders.some(({ text }) => OTHER_WORK.test(text))))
    return undefined;
  if (waits)
    return withheld || large || TALKS_ON.test(plain) || !decides(plain, orders, lastMessage) ? "waiting" : undefined;
  return withheld || (!orders.some(asksForChange) && !ANSWERS_YES.test(plain) && TALKS_ON.test(plain))
    ? "held"
    : undefined;
}

/** The prompt asks for a change outright, or settles the choice that the agent left open. It does not add to the plan. */
function decides(plain: string, orders: Clause[], lastMessage: () => string | undefined): boolean {
  if (/\boption [a-d1-9]\b/.test(plain)) return true;
  if (AMENDS.test(plain)) return false;
  const changesPlan = ({ text }: Clause) => /^\S+ (?:it|that|this)\b/.test(text);
  if (orders.some((clause) => asksForChange(clause) && !changesPlan(clause))) return true;
  return /^let'?s /.test(plain) && /\?\W*$/.test(lastMessage() ?? "");
}

/** "Let's also migrate to X", when the agent has just offered that, is a go. */
function takesUpOffer(plain: string, lastMessage: () => string | undefined): boolean {
  return /^(?:(?:ok|okay|yes|now),? )?let'?s (?:also |do )/.test(plain) && /\?\W*$/.test(lastMessage() ?? "");
}
