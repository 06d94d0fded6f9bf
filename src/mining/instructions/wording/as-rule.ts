import { oneLine } from "../../../text/terminal-safe.ts";
import { stem, words } from "../../../text/tokens.ts";
import { CHINESE_OR_JAPANESE } from "../language/gloss.ts";
import { isSpacedForeign } from "../language/gloss-spaced.ts";
import { FILLER, POLITE } from "../language/mood.ts";
import { VERBS } from "../language/vocabulary.ts";

const LEAD_IN = new RegExp(
  `^(?:/[\\w:-]+ )?(?:(?:${FILLER}|${POLITE}|no(?=[,.!:]| don'?t| use))\\b(?!-)[\\s,.:!-]*)*`,
  "i",
);
const UNSPACED_LEAD_IN =
  /^(?:(?:ok|好的?|对了|對了|还有|還有|另外|然后|然後|不对|不對|我[说說](?:过了?|過了?|了)|[请請](?!勿)|麻[烦煩]你?|[帮幫]我|あと|それと|また|だから|いや|違う)[\s，、,:：]*)+/i;
const TAIL =
  /(?:[\s,]+(?:(?:and )?e(?:tc|ct)|please|pls|thanks|thank you|again|now|then|here|as well|too|also|for me|for now|this time|right|ok|okay|yeah|anymore|instead|(?:like |as )?i said|in this (?:repo|project)|(?:for|on|to|in|about|with|of) (?:this|that|it|them|these|those)(?: one)?))+$/i;

const SPACED_COURTESY =
  /^(?:[¿¡]|(?:ok|s[ií]|sim|vale|oui|ja|да|y|e|et|und|и|por favor|bitte|пожалуйста)[ ,]+|no, )+|[ ,]+(?:por favor|porfa|bitte|stp|svp|пожалуйста)$/gi;

const SWEARING = /\b(?:fuck\w*|f\*+\w*|effing|freaking|frigging|(?:god)?damn(?:ed)?|bloody|ffs|wtf)\b,? ?/gi;

const END_MARKS = /(?<![\s.,;:!?。！？，、\\])[\s.,;:!?。！？，、\\]+$/;
const MENTION = /(?<!\S)@(?:"([^"(]{1,60}?)(?: \((\w+)\))?"|(?=[\w.]))/g;
const SECOND_HALF =
  /(?<!\b(?:e\.g|i\.e|vs))[.?!] |(?<=^(?:don'?t|do not|never|stop|no) [^,]{1,80}), (?=(?:just |please |we )?use )/i;
const POINTING_AT_A_NOUN =
  /\b(?:this|these|those)(?= (?!(?:is|are|was|in|on|to|as|with|for|and|from|at|into|using|before|after|first|one)\b)[a-z])/gi;

const BASE_FORMS = new Map([
  ...[...VERBS].map((verb): [string, string] => [stem(verb), verb]),
  ...Object.entries({
    // The stemmer makes "ad" of "adding".
    ad: "add",
    ran: "run",
    wrote: "write",
    written: "write",
    made: "make",
    done: "do",
    kept: "keep",
    built: "build",
  }),
]);

/** "adding comments" becomes "add comments". */
export function inBaseForm(phrase: string): string | undefined {
  const [verb = "", ...rest] = phrase.split(" ");
  const base = BASE_FORMS.get(stem(verb.toLowerCase()));
  return base && [base, ...rest].join(" ");
}

const asOrder = (phrase: string) => inBaseForm(phrase) ?? phrase;
const banned = (phrase: string) =>
  /^\w+ing\b/.test(asOrder(phrase)) && !inBaseForm(phrase) ? `stop ${phrase}` : `do not ${asOrder(phrase)}`;

/** Each way of asking, and the order that it amounts to. */
const REWORDINGS: [opening: RegExp, reword: (rest: string) => string | undefined][] = [
  [/^(?:do|don'?t) (?:we|you) (?:also |not )?(?:need|have|want) to /i, asOrder],
  [/^(?:should|shouldn'?t|can'?t) (?:we|you) (?:also |not )?/i, asOrder],
  [/^(?:did|didn'?t) you (?:also |even |already )?(?:(?:forget|remember) to )?/i, asOrder],
  [/^(?:have|haven'?t) you (?:also |even |already )?|^are we |^you (?:still )?(?:haven'?t|have not) /i, inBaseForm],
  [/^why (?:(?:didn'?t|don'?t|aren'?t|haven'?t) (?:you|we) |not )/i, inBaseForm],
  [/^you (?:still )?(?:forgot to|didn'?t|did not) /i, asOrder],
  [/^why (?:did|do|are|would|have) (?:you|we) (?:still |keep |always )?/i, banned],
  [new RegExp(`^no need (?=(?:${[...VERBS].join("|")}) )`, "i"), banned],
  [/^you(?: keep| are still|'re still) |^(?:stop|quit) (?=\w+ing )/i, banned],
  [/^(?:i|we) (?:don'?t|do not|never) (?:want|like) (?:you|us) (?:to )?/i, banned],
  [
    /^(?:(?:(?:i|we) )?(?:don'?t|do not|never) (?:want|like|need)(?! to )|i hate|no need(?: for)?(?! to )|no more|no(?! need)) (?:any )?/i,
    (rest) => `avoid ${rest}`,
  ],
  [
    /^(?:you |we )?(?:don'?t|do not|not to|not|shouldn'?t|should not|must not|mustn'?t|no(?= need)) (?:(?:need|want) to )?/i,
    banned,
  ],
  [/^i (?:didn'?t|did not|never) ask(?:ed)? you to /i, banned],
  [/^i (?:didn'?t|did not|never) ask(?:ed)? for |^(?:way )?(?=too (?:many|much) )/i, (rest) => `avoid ${rest}`],
  [/^(?:you (?:forgot|missed|left out)|what about) /i, (rest) => `do not forget ${rest}`],
  [/^do we have (?:any )?/i, (rest) => `provide ${rest}`],
  [/^(?:do|does) (?=the .+ need updating$)/i, (rest) => `update ${rest.replace(/ need updating$/i, "")}`],
  [/^can'?t (?=the .+ be )/i, (rest) => rest.replace(" be ", " should be ")],
  [/^(?:(?:this|the|our) (?:project|repo|team) uses|we use) /i, (rest) => `use ${rest}`],
  [/^(?:i|we)(?: would|'d)? prefer (?:that )?you /i, asOrder],
  [/^(?:i|we)(?: would|'d)? prefer /i, (rest) => `prefer ${rest}`],
  [/^(?:you|we) (?:should |must )?(?=always |never |only )/i, (rest) => rest],
  [/^(?=\S+,? (?:not|instead of) \S+$)/i, (rest) => `use ${rest}`],
];

/** Such a clause keeps its words: English rewording would make "Uses emojis" of "no uses emojis". */
export const isForeign = (text: string): boolean => CHINESE_OR_JAPANESE.test(text) || isSpacedForeign(words(text));

/** A clause as an order to an agent: "yes, do we need to update the docs?" becomes "Update the docs". */
export function asRule(clause: string): string {
  const typed = oneLine(clause)
    .replace(/’/g, "'")
    .replace(SWEARING, "")
    .replace(MENTION, (_, name = "", kind = "") => `${name} ${kind}`.trim())
    .replace(/\*\*|\p{Extended_Pictographic}| \([^)]*$| (?=,)/gu, "")
    .replace(/^([^(]*)\)/, "$1");
  if (CHINESE_OR_JAPANESE.test(typed)) return typed.replace(UNSPACED_LEAD_IN, "").replace(END_MARKS, "");
  const calm = /[a-z]/.test(typed) ? typed : typed.toLowerCase();
  const rule = isForeign(calm)
    ? calm.replace(END_MARKS, "").replace(SPACED_COURTESY, "")
    : calm.split(SECOND_HALF).map(rewordHalf).join("; ");
  return rule.charAt(0).toUpperCase() + rule.slice(1);
}

function rewordHalf(half: string): string {
  const body = half.replace(END_MARKS, "").replace(LEAD_IN, "").replace(TAIL, "");
  const [opening, reword] = REWORDINGS.find(([pattern]) => pattern.test(body)) ?? [];
  return ((opening && reword?.(body.replace(opening, ""))) ?? body)
    .replace(POINTING_AT_A_NOUN, "the")
    .replace(/^((?:add|write|create|make|generate|get|build|find) )me /i, "$1")
    .replace(/\b(?:an?|some) (?=(?:test|comment|doc|commit)s\b)/, "")
    .replace(/\bme\b/g, "the user")
    .replace(/\bmy\b/g, "the user's")
    .replace(/\b(before|after|when|until) we\b/, "$1 you")
    .replace(/^[A-Z](?=[a-z]+ )/, (initial) => initial.toLowerCase());
}
