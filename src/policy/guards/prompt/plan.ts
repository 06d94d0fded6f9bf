import { agreedTo, isYes } from "./answer.ts";
import { anyOf, holding, opening } from "./any-of.ts";
import { type Clause, clausesOf, plainWords } from "./clauses.ts";
import { isLargeRequest, isSmallEdit } from "./request-size.ts";

/**
 * `waiting`: nothing is changed until the person says "go". With `aside`, the latest prompt asks for a small edit
 * meanwhile. `held`: the person wants to talk first, which lasts for as long as they go on talking it over.
 */
export type Wait = "waiting" | "aside" | "held";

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

const CHANGING = anyOf(
  `(?:make|do|apply)_(?:any_)?(?:code_|file_)?(?:changes?|edits?|modifications?)\\b(?!_(?:to|in)_(?!any|the_code))
  (?:change|edit|modify|touch|write|implement|fix|build|code|do|update)_(?:anything|any_(?:code|files?))(?!_(?:else|other|outside|in|that|under))
  (?:change|edit|modify|touch|write|implement|fix|apply|start|code|coding|do(?=_(?:it|any)))(?:_[^_.,]+){0,3}?_(?:just_)?yet
  (?:implement|code|write_code|start_(?:coding|implementing))(?=[.,;!]|$|_(?:until|before))`,
);
const HOLDS = new RegExp(
  [
    `\\b(?:(?<!\\b(?:i|we|they|that|which) )(?:don'?t|do not)|no need to|without|let'?s not) (?:actually |go and )?${CHANGING}`,
    String.raw`(?:^|[.,;!] |\n|make )no (?:code |file )?(?:changes|edits|code|coding|implementation)(?: (?:yet|for now|please|until)\b|[.,;!]|$)`,
    String.raw`\bwithout (?:making|changing|editing|modifying|touching|writing) any(?:thing| (?:code|changes|edits|files))(?:[.,;!]|$| yet)`,
    String.raw`\b(?:discuss|talk|plan|brainstorm|think|propose|explain)(?: [^ .,]+){0,4}? (?:first\b(?! [a-z]{4})|before (?:you |we )?(?:implement|chang|edit|cod|writ|mak|start|touch|doing))`,
    String.raw`\b(?:let'?s|(?:can|could|shall) we|i(?:'d like| want) to) (?:just |first |actually )?(?:discuss|brainstorm|talk (?:about|through|it))`,
    String.raw`\bbefore (?:you |we )?(?:mak(?:e|ing) any (?:changes|edits)|chang(?:e|ing) anything|implement(?:ing)?(?: anything)?|writ(?:e|ing) any code), (?:please )?(?:discuss|explain|tell|show|propose|ask|give me)`,
    String.raw`(?:^|[.,;!] |\n)(?:(?:just|only) (?:discuss|plan|brainstorm|investigate|analy[sz]e)\b|(?:plan|discussion|analysis|investigation|research) only\b)|\bhold off on (?:any |the )?(?:chang|edit|implement|cod)`,
    "(?:先不要|先[别別]|[暂暫][时時]不要?|不要急[着著]?)(?:修?改|[动動]|[写寫]|[实實][现現作])|(?:先|[跟和]我)(?:[讨討][论論])|不要(?:修?改|[动動])(?:任何|代[码碼]|程式)",
    "まだ(?:実装|変更|修正|編集)(?:は)?しないで|(?:実装|変更|修正)(?:は)?(?:せず|しないで)|아직 (?:수정|구현|변경)하지",
    "\\b(?:no (?:cambies|modifiques|hagas) nada|não (?:mude|altere|implemente|faça) nada|ne (?:change|modifie) rien|noch nichts ändern)",
  ].join("|"),
);
const UNTIL_GO =
  /\buntil (?:i|we) (?:say|tell|approve|confirm|agree|give)|\bwait for my (?:go|ok|approval|confirmation)/;
// "Plan it first, then implement it" asks for both.
const THEN_CHANGES = /\b(?:and|then) (?:then )?(?:implement|fix|apply|build|execute|do) /;
const CHANGES = opening(
  `implement add fix create make write update change remove delete rename replace move edit apply build refactor put set drop revert
  switch try clean commit correct bump`,
);
const UNSPACED_CHANGES = /(?:[帮幫]我|[请請]|直接)(?:修?改|加|[实實][现現作]|[写寫]|修)|(?:実装|修正|変更)して/;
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
  const strict = before === "waiting" || before === "aside";
  if (asksToHold(plain, orders)) return strict || UNTIL_GO.test(plain) || isLargeRequest(plain) ? "waiting" : "held";
  if (!withheld && (GO_WORDS.test(plain) || orders.some(({ text }) => PLANNED.test(text)))) return undefined;
  const large = isLargeRequest(plain);
  if (!before) return large && !isYes(prompt) && !takesUpOffer(plain, lastMessage) ? "waiting" : undefined;
  const said = orders.some(({ text }) => GO.test(text) || UNSPACED_GO.test(text));
  if (!withheld && (said || isYes(prompt) || agreedTo(prompt, lastMessage).length > 0)) return undefined;
  if (strict) return orders.some(isSmallEdit) && !large ? "aside" : "waiting";
  const asksForChange = orders.some(({ text }) => CHANGES.test(text) || UNSPACED_CHANGES.test(text));
  return withheld || (!asksForChange && !ANSWERS_YES.test(plain) && TALKS_ON.test(plain)) ? "held" : undefined;
}

function asksToHold(plain: string, orders: Clause[]): boolean {
  const found = HOLDS.exec(plain);
  if (!found) return false;
  if (!/discuss|talk|plan|brainstorm|think|propose|explain/.test(found[0])) return true;
  // "Fix the header. Let's discuss the footer" asks for a change as well.
  if (
    !/first|before/.test(found[0]) &&
    !/^[^.\n]{0,60}\b(?:first|before)\b/.test(plain.slice(found.index)) &&
    orders.some(({ text }) => CHANGES.test(text))
  )
    return false;
  const before = plain.slice(0, found.index);
  // "Do the clean-up now, and then let's discuss the rest" holds nothing back.
  const comesLater = /\b(?:then|after(?:wards| that)?|later)\b[^.]{0,10}$/.test(before) && orders.length > 1;
  return !comesLater && !/(?:n'?t|not|no need to) $/.test(before) && !THEN_CHANGES.test(plain.slice(found.index));
}

/** "Let's also migrate to X", when the agent has just offered that, is a go. */
function takesUpOffer(plain: string, lastMessage: () => string | undefined): boolean {
  return /^(?:(?:ok|okay|yes|now),? )?let'?s (?:also |do )/.test(plain) && /\?\W*$/.test(lastMessage() ?? "");
}
