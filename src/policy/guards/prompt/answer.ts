import { actionsNamed } from "./actions.ts";
import { anyOf, END, holding } from "./any-of.ts";
import { clausesOf, plainWords, sentencesOf } from "./clauses.ts";

const CLEAR_YES = `yes+ y yeah yea yep yup ya sure go_ahead go_for_it do_(?:it|that|both|so|them|all) please_do make_it_so proceed approved? confirm(?:ed)?
  absolutely definitely of_course yeap yess? aye do_it_all let'?s_(?:go|proceed|do_(?:it|that|this)) (?:let'?s_)?(?:go_with|follow|continue_with)_your_(?:recommendations?|suggestions?|plan) sí sim oui ja да dale adelante vas-y mach_das давай`;
// These also open a change of subject ("ok, now the tests"), so they count only when the prompt says nothing else.
const MILD_YES = `ok(?:ay)? k go good great perf(?:ect)? nice fine cool alright right lgtm (?:sounds|looks)_(?:good|great|right|fine) agreed? i_agree (?:it|that)(?:'s|_is)_(?:ok|fine|good) continue
  go_on both all please pls now si vale d'accord хорошо`;
const THANKS = "thanks thank_you";
const UNSPACED_YES =
  /^(?:好(?![像多几幾])|是的?(?![不否])|[对對]|可以(?!不)|行|要(?![不是])|嗯|确认|確認|同意|はい|(?:ok|それ)で(?:す|お願|いい)|了解|どうぞ|お願い|おねがい|네|응|좋아|👍)/;
const MAX_UNSPACED_YES_CHARS = 12;
const YES = new RegExp(`^(?:${anyOf(MILD_YES, THANKS)}[ ,.!]+){0,3}${anyOf(CLEAR_YES)}${END}`);
const ONLY_YES = new RegExp(`^(?!${anyOf(THANKS)}[ .!]*$)(?:${anyOf(MILD_YES, THANKS)}${END}[ ,.!]*){1,6}$`);
const HESITATION = holding("wait hold_on not_yet not_now but_first but_before");
const REFUSAL = holding("no don'?t not stop cancel never_?mind");
const HALT = holding(
  "stop cancel abort never_?mind forget_(?:it|that) hold_(?:on|off|up) not_yet not_now myself instead",
);
const CHOICE =
  /^(?:(?:ok(?:ay)?|yes|yeah|do|run|try|go|proceed|with|let'?s),? ){0,4}(?:option |path |#|\()?([1-9a-d](?:(?:, ?| and | ?[+&] ?)[1-9a-d]){0,5})(?:[.)!]?$|, | please| and [a-z]{2})/;

// "Fix all five" takes up "Want me to fix all five and push?".
const ECHO =
  /^(?:(?:ok(?:ay)?|please),? )?((?:fix|address|apply) (?:it|them|both|these|those|all(?: \w+)?))(?: please)?[.!]?$/;

const CLOSING_CHARS = 1500;
const QUESTION_CHARS = 300;
const OFFER = holding(
  `want_me_to like_me_to shall_i should_i let_me_know if_you(?:'d)?_(?:want|like) say_the_word say_[a-z]+(?:_it)?_(?:to|and) confirm_with ready_(?:to|for) i_can
  (?:once|when|if)_you_(?:confirm|approve|say)`,
);
const UNSPACED_OFFER = /(?:ます|ましょう|です)か|(?:であれば|よければ|なければ).*します|要不要|需要我/;
const POINTS_BACK =
  /^(?:(?:shall|should|can) i |(?:do you )?want me to |would you like me to |(?:ok|ready) to |does (?:this|that) |i can )?(?:proceed|go ahead|continue|go|confirm|approve|start|(?:do|handle) (?:it|that|this|these|all of (?:it|that|this))|sound good|look good)(?: with (?:this|that|these|the (?:plan|above|steps))(?: \w+){0,4})?(?: now)?(?:\?| if you(?:'d)? (?:want|like)\.)$/;
const NOT_FOR_NOW = /n't\b|\b(?:you|your|wait|hold|leave|later|no|not|nothing|never|already|if|unless)\b/;
const MAKES_IT = /\b(?:create|file|submit) (?:it|them|this one)\b/;
const INTENT = holding("i'll i'd i_(?:will|plan_to|would) this_will next_steps? plan then");
const NEXT_STEP =
  /^(?:(?:next|then),? )?(?:i'll|i will|(?:the )?(?:next|remaining|last) steps?(?: (?:is|are|would be) to|:)|next:) /;
const LIST_ITEM = /^(?:\d{1,2}[.)]|[-•]) /;
const OPTION = /^[ #(-]*(?:option |path )?([1-9a-d])(?:[.):]| [—–-]) /;
// The person cut in while the agent was saying what it would do next.
const ANNOUNCES = /^(?:now |next,? )?(?:let me|i'll|i will) (?!know)/;

export function isYes(prompt: string): boolean {
  const plain = plainWords(prompt)
    .trim()
    .replace(/^[;,.]+/, "");
  if (HESITATION.test(plain)) return false;
  const short = plain.length <= MAX_UNSPACED_YES_CHARS && !/[?？吗嗎]/.test(plain);
  return YES.test(plain) || ONLY_YES.test(plain) || (short && UNSPACED_YES.test(plain));
}

/** The lines of the agent's last message that this prompt agrees to: its closing questions, or the chosen options. */
export function agreedTo(prompt: string, lastMessage: () => string | undefined): string[] {
  const chosen = CHOICE.exec(plainWords(prompt).trim())?.[1]?.match(/\b[1-9a-d]\b/g);
  const echo = ECHO.exec(plainWords(prompt).trim())?.[1];
  if (!chosen && !echo && !isYes(prompt)) return [];
  const lines = closingLines(lastMessage() ?? "");
  const closing = lines.join("\n");
  if (chosen) {
    return chosen.flatMap((choice) => lines.findLast((line) => OPTION.exec(line)?.[1] === choice) ?? []);
  }
  if (echo && !isYes(prompt)) {
    return sentencesOf(closing).filter((said) => OFFER.test(said) && said.includes(echo) && !said.includes(" or "));
  }
  const announced = sentencesOf(lines.at(-1) ?? "").at(-1) ?? "";
  if (ANNOUNCES.test(announced) && announced.endsWith(":")) return [announced];
  const offers = lines.flatMap((line, at) =>
    sentencesOf(line)
      .filter((sentence) => /[?？]/.test(sentence) || OFFER.test(sentence) || UNSPACED_OFFER.test(sentence))
      .flatMap((question) => {
        if (question.endsWith(":")) return [question, ...listAt(lines.slice(at + 1))];
        // "Shall I create it?", under the draft of an issue.
        const drafted = MAKES_IT.test(question) && closing.match(/\b(?:issue|pr|pull request)\b/g)?.at(-1);
        if (drafted) return [question, `create ${drafted}`];
        if (!POINTS_BACK.test(question)) return question;
        const intended = sentencesOf(lines.slice(Math.max(0, at - 1), at + 1).join("\n")).filter(
          (said) => INTENT.test(said) && !NOT_FOR_NOW.test(said),
        );
        return [...intended, ...listAt(lines.slice(0, at).reverse())];
      }),
  );
  if (offers.length > 0) return offers;
  // "Make it so", under a list of steps. A mere "ok" only takes note of it.
  const listed = YES.test(plainWords(prompt).trim()) ? listAt(lines.toReversed()) : [];
  return [...nextSteps(lines.slice(-2)), ...ordersAmong(listed)];
}

function closingLines(message: string): string[] {
  // Agents often put what they propose in a code block or in quotes.
  return plainWords(message.slice(-CLOSING_CHARS).replace(/[`"]/g, ""))
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

/** The items of a list that begin with a step, unlike those of a report. */
function ordersAmong(items: string[]): string[] {
  return items
    .flatMap((item) => clausesOf(item.replace(LIST_ITEM, "")).slice(0, 1))
    .flatMap(({ text, mood }) => (mood === "order" && actionsNamed(text, "first").length > 0 ? text : []));
}

/** What the end of the agent's message leaves to be done. A step is `announced` if the person cut in on it. */
export function workAhead(message: string): { offered: string[]; announced?: string } {
  const lines = closingLines(message);
  const said = sentencesOf(lines.slice(-2).join("\n"));
  const last = said.at(-1) ?? "";
  const asksToProceed = POINTS_BACK.test(last);
  return {
    offered: [
      ...said.filter((one) => one.endsWith("?") || OFFER.test(one) || INTENT.test(one)),
      ...(asksToProceed ? listAt(lines.slice(0, -1).reverse()) : []),
    ],
    announced: (ANNOUNCES.test(last) || /^now (?!it\b|the\b)/.test(last)) && !NOT_FOR_NOW.test(last) ? last : undefined,
  };
}

/** A yes to "Next I'll push and open the PR" agrees to that, though nothing was asked. */
function nextSteps(lines: string[]): string[] {
  return sentencesOf(lines.join("\n"))
    .filter((said) => NEXT_STEP.test(said) && !/\b(?:you|wait|hold|leave|later)\b/.test(said))
    .flatMap((said) => clausesOf(said.replace(NEXT_STEP, "")))
    .flatMap(({ text, mood }) => (mood === "order" ? text : []));
}

/** Whether the agent ended its message with a question, and this prompt neither refuses nor calls a halt. */
export function answersQuestion(prompt: string, lastMessage: () => string | undefined): boolean {
  const plain = plainWords(prompt).trim();
  if (HESITATION.test(plain) || REFUSAL.test(plain)) return false;
  const picks = isYes(prompt) || CHOICE.test(plain);
  return picks && /[?？]|ますか/.test((lastMessage() ?? "").slice(-QUESTION_CHARS));
}

/** Whether the prompt is a yes to a bare "Shall I proceed?". */
export function saysProceed(prompt: string, lastMessage: () => string | undefined): boolean {
  return isYes(prompt) && POINTS_BACK.test(sentencesOf(closingLines(lastMessage() ?? "").at(-1) ?? "").at(-1) ?? "");
}

export function callsHalt(prompt: string): boolean {
  const plain = plainWords(prompt).trim();
  return HALT.test(plain) || /^(?:no+(?:pe)?\b(?! need)|nah\b|wait\b(?! for)|don'?t\b|why\b)/.test(plain);
}

/** The steps that a question such as "Proceed?" or "Shall I:" stands next to. */
function listAt(lines: string[]): string[] {
  const end = lines.findIndex((line) => !LIST_ITEM.test(line));
  return end < 0 ? lines : lines.slice(0, end);
}
