import type { PromptFlags } from "../guard.ts";
import { agreedTo, isYes } from "./answer.ts";
import { holding, opening } from "./any-of.ts";
import { clausesOf, plainWords } from "./clauses.ts";
import { isLargeRequest, isSmallEdit } from "./request-size.ts";

const GO = opening(
  `go(?=[.!]|$|_(?:on|for_it|with|now)) proceed continue start(?=[.!]|$|_(?:now|with|implementing|building|on|work)) begin execute approved lgtm ship_it
  do_(?:it|that|this|them|all) carry_on keep_going make_(?:it_so|(?:the|those|these)_(?:changes|edits)) apply (?:implement|build|fix)(?=[.!]|$|_(?:it|this|that|them|all|these|those))`,
);
const GO_WORDS = holding(
  "go_ahead just_do_it no_need_to_(?:ask|plan|wait) without_(?:asking|waiting) don'?t_(?:ask|wait)",
);
const PLANNED =
  /^(?:implement|execute|follow|build|do|start)(?: with)? (?:(?:the|this|that|your|our) (?:\S+ )?(?:plan|spec|proposal)\b|(?:phase|step|task|option) \w\b)/;
const UNSPACED_GO = /^(?:请|請)?(?:开始|開始|继续|繼續|执行|執行)|進めて|진행/;
const WITHHELD = /\b(?:don'?t|do not|before you|until i say|not yet)\b.{0,12}\b(?:go ahead|go\b|start|proceed)/;

/** Whether a large request still waits for its go, after this prompt. */
export function planAfter(
  before: PromptFlags["plan"],
  prompt: string,
  lastMessage: () => string | undefined,
): PromptFlags["plan"] {
  const plain = plainWords(prompt);
  const orders = clausesOf(prompt).filter(({ mood }) => mood === "order");
  const withheld = WITHHELD.test(plain);
  if (!withheld && (GO_WORDS.test(plain) || orders.some(({ text }) => PLANNED.test(text)))) return undefined;
  const large = isLargeRequest(plain);
  if (!before) return large && !isYes(prompt) ? "waiting" : undefined;
  const said = orders.some(({ text }) => GO.test(text) || UNSPACED_GO.test(text));
  if (!withheld && (said || isYes(prompt) || agreedTo(prompt, lastMessage).length > 0)) return undefined;
  return orders.some(isSmallEdit) && !large ? "aside" : "waiting";
}
