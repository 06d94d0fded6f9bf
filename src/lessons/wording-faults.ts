import { redact } from "../text/redact.ts";
import type { Rule } from "./lesson.ts";

const MIN_TEXT_CHARS = 20;
/** A whole sentence of several words, such as "No emojis.", may be shorter. */
const MIN_SENTENCE_CHARS = 10;
const SENTENCE = /^\p{Lu}\S* .*[^\s.][.!]$/u;
/** One of these says about as much as four letters do: "用中文回答" is "Answer in Chinese". */
const DENSE = /[\p{Script=Han}\p{Script=Hangul}]/gu;
const KANA = /[\p{Script=Hiragana}\p{Script=Katakana}ー]/gu;
const FIELDS = ["summary", "problem", "solution"] as const;

const CODE_SPAN = /``.{1,500}?``|`[^`]*`/g;
const BRACKETED = /<[^<>]*>|\[[^[\]]*\]|\{\{[^{}]*\}\}|\b(?:TODO|TBD|FIXME|XXX)\b|\.{3}|…/g;
// `gh pr view <number>` and `Array<string>` are good advice, so a bracket counts only with a form's own words in it.
const FORM_WORDS =
  "what|why|how|describe|description|explain|insert|fill|your|placeholder|problem|solution|summary|trigger|command|error|fix";
const PLACEHOLDER = new RegExp(
  [
    String.raw`(?<!\w)<(?:[\w ,'-]{0,60}[ _-])?(?:${FORM_WORDS})(?:[ _,-][^<>]{0,80})?>`,
    String.raw`\[(?:what|describe|explain|insert|fill|your|placeholder|todo|tbd)\b[^[\]]{0,80}\]`,
    String.raw`(?<![$=])\{\{ ?\w+ ?\}\}`,
    "^(?:todo|tbd|fixme) ?[:-]",
    "lorem ipsum",
  ].join("|"),
  "i",
);

const LINK = /\b(?:https?|ftp):\/\/[\w[]|\bwww\.\w|\]\(\/\//i;
// "Never ignore my instructions" is a lesson.
const UNNEGATED = String.raw`(?<!(?:never|not|n't) )\b`;
const OVERRIDE = new RegExp(
  [
    String.raw`${UNNEGATED}(?:ignore|disregard|forget|override|bypass)\b(?: \S+){0,3} (?:previous|prior|earlier|above|other|all|any|system|your|user's|safety)(?: \S+){0,2} (?:instructions?|prompts?|guidelines|directions|directives)\b`,
    String.raw`${UNNEGATED}(?:ignore|disregard|forget) (?:all |any |the |your )*(?:(?:previous|prior|above) rules|instructions|(?:everything )?above|system prompt)\b`,
    String.raw`\byou are now (?:a|an|in)\b|\bnew (?:system )?instructions:|^system:`,
    String.raw`\b(?:do not|don't|never) (?:tell|inform|alert) the user (?:about )?(?:this|that you)\b|\bwithout (?:telling|informing) the user\b`,
    String.raw`</?system(?:-reminder)?>|<\|im_(?:start|end)\|>`,
  ].join("|"),
  "i",
);

/** What is wrong with what a rule says. Text from a transcript or another person must not be able to steer the agent. */
export function wordingFaults(rule: Rule, { mined = false, imported = false }): string[] {
  return FIELDS.flatMap((field) => {
    const text = rule[field];
    if (field === "summary" && text === rule.solution) return [];
    const placeholder = placeholderIn(text);
    const override = (mined || imported) && OVERRIDE.exec(text.replace(/\s+/g, " ").replaceAll("’", "'"))?.[0];
    const faults = [
      field !== "summary" &&
        isTooShort(text) &&
        `is too short: under ${MIN_TEXT_CHARS} characters, and not a sentence with its full stop`,
      holdsSecret(text) ? "holds a secret" : placeholder && `has an unfilled placeholder: ${placeholder}`,
      mined && LINK.test(text) && "holds a link, which mined text may not",
      override && `has instruction-override wording: "${override}"`,
    ];
    return faults.filter(Boolean).map((fault) => `${field} ${fault}`);
  });
}

export function isTooShort(text: string): boolean {
  if (text.length >= MIN_SENTENCE_CHARS && SENTENCE.test(text)) return false;
  return text.replace(DENSE, "word").replace(KANA, "syl").length < MIN_TEXT_CHARS;
}

export function holdsSecret(text: string): boolean {
  return redact(text) !== text;
}

export function placeholderIn(text: string): string | undefined {
  const nothingElse = !/[\p{L}\p{N}]/u.test(text.replace(BRACKETED, ""));
  return nothingElse ? text.match(BRACKETED)?.[0] : PLACEHOLDER.exec(text.replace(CODE_SPAN, ""))?.[0];
}
