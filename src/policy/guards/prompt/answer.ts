import { anyOf, END, holding, opening } from "./any-of.ts";
import { plainWords, sentencesOf } from "./clauses.ts";

const CLEAR_YES = `yes y yeah yea yep yup ya sure go_ahead go_for_it do_(?:it|that|both|so|them|all) please_do proceed approved? confirm(?:ed)?
  absolutely definitely of_course let'?s_(?:go|do_(?:it|that|this)) sí sim oui ja да dale adelante vas-y mach_das давай`;
// These also open a change of subject ("ok, now the tests"), so they count only when the prompt says nothing else.
const MILD_YES = `ok(?:ay)? k go good great perfect fine cool alright right lgtm (?:sounds|looks)_(?:good|great|right|fine) agreed? i_agree continue
  go_on both all please pls thanks thank_you now si vale d'accord хорошо`;
const UNSPACED_YES =
  /^(?:好(?![像多几幾])|是的?(?![不否])|[对對]|可以(?!不)|行|要(?![不是])|嗯|确认|確認|同意|はい|お願い|おねがい|네|응|좋아|👍)/;
const MAX_UNSPACED_YES_CHARS = 12;
const YES = new RegExp(`^(?:${anyOf(MILD_YES)}[ ,.!]+){0,3}${anyOf(CLEAR_YES)}${END}`);
const ONLY_YES = new RegExp(`^(?:${anyOf(MILD_YES)}${END}[ ,.!]*){1,6}$`);
const HESITATION = holding("wait hold_on not_yet not_now but_first but_before");
const CHOICE = /^(?:(?:ok|yes|do|go with|let's do|let's go with),? )?(?:option |#)?([1-9a-d])[.)!]?(?: please)?$/;

const CLOSING_CHARS = 1500;
const OFFER = holding(
  `want_me_to like_me_to shall_i should_i let_me_know if_you(?:'d)?_(?:want|like) say_the_word ready_(?:to|for) i_can
  (?:once|when|if)_you_(?:confirm|approve|say)`,
);
const LEADS_TO_LIST = opening("shall should would want do_you proceed ready ok(?:ay)? does sounds? looks? go");

export function isYes(prompt: string): boolean {
  const plain = plainWords(prompt).trim();
  if (HESITATION.test(plain)) return false;
  const short = plain.length <= MAX_UNSPACED_YES_CHARS && !/[?？吗嗎]/.test(plain);
  return YES.test(plain) || ONLY_YES.test(plain) || (short && UNSPACED_YES.test(plain));
}

/** The sentences of the agent's last message that this prompt agrees to: its closing questions, or a chosen option. */
export function agreedTo(prompt: string, lastMessage: () => string | undefined): string[] {
  const choice = CHOICE.exec(plainWords(prompt).trim())?.[1];
  if (!choice && !isYes(prompt)) return [];
  const closing = plainWords((lastMessage() ?? "").slice(-CLOSING_CHARS));
  if (choice) {
    const option = new RegExp(`^[ #(-]*(?:option )?${choice}[.):] `);
    return closing
      .split("\n")
      .filter((line) => option.test(line))
      .slice(-1);
  }
  const lines = closing.split("\n").filter((line) => line.trim());
  return lines.flatMap((line, index) => {
    const asked = sentencesOf(line).filter((sentence) => /[?？]/.test(sentence) || OFFER.test(sentence));
    // "Shall I:" is completed by the list under it.
    const opensList = asked.some((sentence) => sentence.endsWith(":") && LEADS_TO_LIST.test(sentence));
    return opensList ? lines.slice(index) : asked;
  });
}
