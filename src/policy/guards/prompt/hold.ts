// Whether a prompt says to change nothing for now: "discuss first", "don't make any changes yet".
import { asksToTalk } from "../../../model/talk-first.ts";
import { anyOf, opening } from "./any-of.ts";
import { type Clause, clausesOf, sentencesOf } from "./clauses.ts";

const CHANGES = opening(
  `implement add fix create make write update change remove delete rename replace move edit apply build refactor put set drop revert
  switch try clean commit correct bump generate`,
);
const UNSPACED_CHANGES = /(?:[帮幫]我|[请請]|直接)(?:修?改|加|[实實][现現作]|[写寫]|修)|(?:実装|修正|変更)して/;

const CHANGE = `${anyOf("chang edit modif(?:y|i) touch writ implement fix cod updat apply alter generat creat build")}(?:e|ing)?`;
const MAKE = "(?:(?:mak|tak)(?:e|ing)|do(?:ing)?|apply(?:ing)?)";
const EDITS = "(?:code |file )?(?:changes?|edits?|modifications?|updates|actions?)";
const FOR_NOW =
  "(?: *(?:[.,;!\\n]|$)| (?:just )?yet| (?:for|right) now| at (?:this|the) | until| before| without| just| -)";
// What is banned must be every change. "Don't change the tests" and "don't change anything else" limit one.
const ANY_CHANGE = anyOf(
  `${MAKE}_(?:any_)?${EDITS.replaceAll(" ", "_")}\\b(?!_(?:to|in)_(?!any|the_code)|_(?:that|other|outside|beyond|unless|except))
  (?:${CHANGE}|do(?:ing)?)_(?:anything|any_(?:code|files?))(?!_(?:else|other|outside|in|that|under|unless|except|beyond))
  (?:${CHANGE}|start|do(?=_(?:it|any)))(?:_[^_.,]+){0,3}?_(?:just_)?yet
  (?:implement|code|start_(?:coding|implementing))(?=[.,;!]|$|_(?:until|before))
  ${CHANGE}_(?:(?:the_)?code|files)(?=${FOR_NOW.replaceAll(" ", "_")})
  (?:fix|apply|implement|change)_(?:it|this|that|them)(?=[.!]?$|[.,;]?_(?:-_)?(?:just|only)_)`,
);
const BAN = anyOf(
  `(?<!\\b(?:i|we|they|that|which)_)(?:don'?t|do_not) no_need_to let'?s_not stop hold_off_on refrain_from (?:don'?t|do_not)_want_(?:you_)?to`,
);
const TALK = anyOf(
  "discuss talk plan brainstorm think propose explain ask_me tell_me show_me give_me let_me_know (?:check|confirm)_with_me wait_for_my come_(?:back_)?to_me",
);
const BEFORE_CHANGE = `before (?:you |we )?(?:${CHANGE}\\b|${MAKE} (?:any|it\\b|changes|edits)|(?:start|begin|proceed)(?:ing)?(?=${FOR_NOW}| any| impl| cod))`;

const BANS = new RegExp(
  [
    `\\b${BAN} (?:actually |go and )?${ANY_CHANGE}`,
    `(?:(?:^|[.,;!] |\\n|make )no|\\b(?:don'?t|do not) want any) (?:${EDITS}|code|coding|implementation)(?:${FOR_NOW}| please)`,
    String.raw`(?:^|[.,;!] |\n)(?:(?:(?:we are|we're) )?(?:just|only) (?:discuss|plan|brainstorm|investigat|analy[sz])(?:e|n?ing)?\b|(?:plan|discussion|analysis|investigation|research) only\b)`,
    String.raw`\bhold off on (?:any |the )?(?:chang|edit|implement|cod)|\b(?:only|just) want an? (?:plan|analysis|proposal|explanation)\b`,
    "(?:先不要|先[别別]|[暂暫][时時]不要?|不要急[着著]?)(?:修?改|[动動]|[写寫]|[实實][现現作])|(?:先|[跟和]我)(?:[讨討][论論])|不要(?:修?改|[动動])(?:任何|代[码碼]|程式)",
    "まだ(?:実装|変更|修正|編集)(?:は)?しないで|(?:実装|変更|修正)(?:は)?(?:せず|しないで)|아직 (?:수정|구현|변경)하지",
    "\\b(?:no (?:cambies|modifiques|hagas) nada|não (?:mude|altere|implemente|faça) nada|ne (?:change|modifie) rien|noch nichts ändern)",
  ].join("|"),
);
const WITHOUT = new RegExp(`\\bwithout ${ANY_CHANGE}`);
const TALK_FIRST = new RegExp(
  [
    String.raw`\b(?:discuss|talk|plan|brainstorm|(?<!\b(?:i|we|you) )think|propose|explain)(?: [^ .,]+){0,4}? first\b(?! [a-z]{4})`,
    `\\b${TALK}(?: (?!if\\b)[^ .,]+){0,7}? ${BEFORE_CHANGE}`,
    `\\b${BEFORE_CHANGE}[^.,\\n]{0,20},? (?:please |let's |can you )?${TALK}\\b`,
  ].join("|"),
);
const TALKS =
  /\b(?:let'?s|(?:can|could|shall) we|i(?:'d like| want) to) (?:just |first |actually )?(?:discuss|brainstorm|talk (?:about|through|it))/;
// "Plan it first, then implement it" asks for both.
const THEN_CHANGES = /\b(?:and|then) (?:then )?(?:implement|fix|apply|build|execute|do) /;
const END_SENTENCES = 4;
const DOCUMENT = /\.md\b|\b(?:readme|docs?|documentation|comments|changelog)\b/;

export function asksForChange({ text }: Clause): boolean {
  return CHANGES.test(text) || UNSPACED_CHANGES.test(text);
}

/** `plain` is the prompt in `plainWords`, and `orders` are its clauses that ask for something. */
export function asksToHold(plain: string, orders: Clause[]): boolean {
  if (holdsByWording(plain, orders)) return true;
  const all = sentencesOf(plain);
  // The middle of a long prompt is detail or pasted, and a change that is asked for afterwards has the last word.
  return all.some(
    (sentence, at) =>
      (at < END_SENTENCES || at >= all.length - END_SENTENCES) &&
      asksToTalk(sentence) &&
      !/\b(?:if|unless)\b/.test(sentence) &&
      !THEN_CHANGES.test(sentence) &&
      !clausesOf(all.slice(at).join("\n")).some((clause) => clause.mood === "order" && changesFiles(clause)),
  );
}

function changesFiles(clause: Clause): boolean {
  return asksForChange(clause) && !/\b(?:plan|proposal)\b|^make (?:no|sure)\b/.test(clause.text);
}

export function holdsByWording(plain: string, orders: Clause[]): boolean {
  const changes = orders.filter(asksForChange);
  const ban = BANS.exec(plain)?.[0];
  // "Update the README, and don't change any code" asks for an edit.
  if (ban) return !(ban.includes("code") && changes.some(({ text }) => DOCUMENT.test(text)));
  // So do "fix the header. Let's discuss the footer" and "make it faster without changing any code".
  const found = TALK_FIRST.exec(plain) ?? (changes.length === 0 && (TALKS.exec(plain) ?? WITHOUT.exec(plain)));
  if (!found) return false;
  const before = plain.slice(0, found.index);
  // "Do the clean-up now, and then let's discuss the rest" holds nothing back.
  const comesLater = /\b(?:then|after(?:wards| that)?|later)\b[^.]{0,10}$/.test(before) && orders.length > 1;
  const isUnsaid = /(?:n'?t|not|no need to) $|\bif\b[^.\n]{0,60}$/.test(before);
  return !comesLater && !isUnsaid && !THEN_CHANGES.test(plain.slice(found.index));
}
