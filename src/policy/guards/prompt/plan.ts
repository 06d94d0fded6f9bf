import type { PromptFlags } from "../guard.ts";
import { agreedTo, isYes } from "./answer.ts";
import { anyOf, holding, opening } from "./any-of.ts";
import { type Clause, clausesOf, plainWords } from "./clauses.ts";

const RESHAPE = opening(
  `refactor re-?architect restructure reorgani[sz]e redesign overhaul migrate modulari[sz]e scaffold
  refactoriza reescribe migra refatora reescreva refactorise réécris refaktoriere отрефактори перепиши`,
);
const BUILD = opening(
  "build implement create add develop write rewrite make set_up port convert implementa crea construye crie implémente implementiere baue erstelle реализуй создай",
);
const CHANGE = opening("rename replace move split extract update change switch convert port");
const LARGE_THING = new RegExp(
  `^\\S+ (?:(?!${anyOf("to in for on of from about with that sure the")} )\\S+ ){0,5}${anyOf(
    `app application feature system service module dashboard website site api backend frontend pipeline framework library plugin integration
    platform engine layer cli sdk server subsystem flow authentication panel tool page`,
  )}s?(?:$|[.!?]| ${anyOf("to in for on of from with that which where using so")} )`,
);
// "Build the app" means compile it; "implement the app" and "build the new app" do not.
const MAKES_THE =
  /^(implement|create|develop|add|rewrite|build out|\S+(?= the (?:new|whole|full|\S+ (?:feature|system|module|dashboard))\b)) the /;
const EVERYWHERE = holding(
  `across_(?:the|all|every) throughout (?:whole|entire)_(?:[a-z]+_)?(?:code_?base|repo|repository|project|app) from_scratch multi-?file
  (?:multiple|several|many)_(?:files|modules|packages|services)`,
);
const NAMES_RESHAPING =
  /^(?:(?:(?:start|we need) )?an? (?:\S+ ){0,2}(?:refactor|rewrite|redesign|migration) of|(?:convert|port) (?:the|this|our) (?:code ?base|repo|project|app) |split .{1,40} into (?:\S+ )?(?:packages|modules|services|crates))/;
const ALL_PARTS = holding(
  "(?:all|every)_(?:(?:of_)?(?:the|our)_)?(?:[a-z]+_)?(?:files|modules?|packages?|services?|components?|endpoints?)",
);
// "Refactor that too" follows up on something already discussed, and "build is green" asks for nothing.
const NO_NEW_OBJECT =
  /^\S+(?:$|[.!?]| (?:is|are|was|fail\w*|(?:it|that|this|them)(?: too| as well| properly)?(?:$|[.!?])))/;
const SMALL = holding(
  `typos? tiny small quick(?:ly)? minor one-?liner? (?:this|that|the|a|one|single)_(?:[^_]+_)?(?:line|function|method|variable|comment|sentence|paragraph|word|message|title|description|loop|test)
  (?:this|that|one|single)_file readme wording my_(?:comment|reply|message|answer) the_(?:spec|text|post|draft|docs?|prompt|history|commits?)`,
);
const EDIT = opening("fix rename change correct update add remove delete replace bump edit tweak");
const FILE_NAME = /(?<![\w-])[\w-]+\.[a-z]{1,4}\b/g;
const MANY_FILES = 3;
// A request opens its prompt. Further down, such verbs mostly stand in pasted reviews and notes.
const REQUEST_CHARS = 600;
const UNSPACED_LARGE =
  /重构|重構|重写|重寫|迁移|遷移|リファクタ|리팩[터토]|(?:实现|實作|實現|开发|開發).{0,20}(?:功能|系[统統]|模[块組])/;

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
  const manyFiles = new Set(plain.match(FILE_NAME)).size >= MANY_FILES;
  const asked = clausesOf(plain.slice(0, REQUEST_CHARS)).filter(({ mood }) => mood === "order");
  const large = asked.some((clause) => isLarge(clause) || (manyFiles && RESHAPE.test(clause.text)));
  if (!before) return large && !isYes(prompt) ? "waiting" : undefined;
  const said = orders.some(({ text }) => GO.test(text) || UNSPACED_GO.test(text));
  if (!withheld && (said || isYes(prompt) || agreedTo(prompt, lastMessage).length > 0)) return undefined;
  const small = orders.some(({ text }) => EDIT.test(text) && isSmall(text));
  return small && !large ? "aside" : "waiting";
}

function isLarge({ text, unspaced }: Clause): boolean {
  if (unspaced) return UNSPACED_LARGE.test(text);
  if (NO_NEW_OBJECT.test(text)) return false;
  if (NAMES_RESHAPING.test(text)) return true;
  if (EVERYWHERE.test(text)) return RESHAPE.test(text) || BUILD.test(text) || CHANGE.test(text);
  if (ALL_PARTS.test(text) && (RESHAPE.test(text) || CHANGE.test(text))) return true;
  if (isSmall(text)) return false;
  if (RESHAPE.test(text)) return true;
  return BUILD.test(text) && LARGE_THING.test(text.replace(MAKES_THE, "$1 "));
}

function isSmall(text: string): boolean {
  return SMALL.test(text) || text.match(FILE_NAME)?.length === 1;
}
