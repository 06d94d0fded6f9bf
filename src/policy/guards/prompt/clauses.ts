import { sentences } from "../../../text/sentences.ts";
import { anyOf, END, holding, opening } from "./any-of.ts";

export interface Clause {
  /** In lower case, from its verb on: "could you please push it" gives "push it". */
  text: string;
  mood: "order" | "forbidden" | "other";
  /** Chinese, Japanese or Korean, where the verb need not come first. */
  unspaced: boolean;
}

// Orders stand at either end of a long prompt; its middle is pasted.
const END_CHARS = 6000;
const UNSPACED = /[\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7af]/;

const ASKING = `please pls plz kindly (?:can|could|would|will)_(?:you|u|we) let'?s let_us go_ahead(?:_and|_with)? feel_free_to
  (?:i|we)(?:'d|_would|_just)?_(?:want|need|like|love)_(?:you_|us_)?to (?:you|we)_(?:can|may|should|must|could|have_to)
  you_(?:need|forgot)_to you_have_(?:my_)?(?:permission|approval)_to (?:i_authori[sz]e_you|you(?:'re|_are)_authori[sz]ed)_to
  why_don'?t_(?:you|we) you(?:'re|_are)_(?:free|allowed|good|ok|clear)_to (?:it's_)?(?:time|ok|okay|fine|safe|ready|good)_to
  (?:don'?t|do_not)_forget_to (?:make|be)_sure_(?:to|you) remember_to help_me(?:_to)? proceed_(?:to|with) need_to try(?:_to|_and)?(?=_[a-z]) (?:take_the_chance|i(?:'m|_am)_(?:ok|fine|happy)_for_you)_to
  por_favor puedes podes pode vamos(?:_a)? bitte kannst_du peux-tu tu_peux merci_de s'il_te_pla[iî]t per_favore puoi пожалуйста давай можешь`;
const FILLER = `ok(?:ay)? yes yeah yep yup sure great good cool nice perfect thanks alright so now just also first next finally actually
  of_course obviously always jut simply basically directly completely entirely fully quickly permanently how_about(?:_you|_we)?
  again instead maybe and but then otherwise afterwards after_that
  if_(?:so|not|possible|no_[a-z]+|(?:it's_|all_|ci_is_)?(?:green|good|ok|fine)) i_(?:think|guess)(?=_(?:we|you)_(?:can|should|need)) git force re
  do(?=_(?:a|an|the)_(?!push)) run(?=_(?:git|gh|rm)_) gh(?:_(?:pr|issue))?(?=_(?:merge|comment)) a(?=_(?:git|force)_)
  ahora luego agora depois primeiro ensuite jetzt maintenant ora теперь`;
const OFTEN_MISTYPED = "create update remove delete commit comment proceed publish release continue".split(" ");
const ASKS = opening(ASKING);
const DESCRIBES = opening("(?:ok|okay|fine|safe|ready|good)_to");
const LEAD_IN = new RegExp(`^(?:(?:${anyOf(ASKING, FILLER)}${END}|force-|re-|\\d{1,2}\\))[^a-z0-9à-\uffff]*){1,12}`);
const ORDER_IN_ING =
  /^(?:mind|(?:finish|start|end) by) (push|post|send|open|publish)ing\b|^creating(?= (?:an? |the )?(?:pr|pull)\b)/;
const NEGATION = opening(
  `don'?t do_not never not no(?:_need_to)? without avoid stop skip hold_off(?:_on)? refrain_from (?:we|you)_(?:don'?t|do_not|shouldn'?t|can'?t|cannot|mustn'?t)
  i_(?:don'?t|do_not)_want(?:_you)?_to shouldn'?t não nunca sin sem ne non nicht не`,
);
const LATE_NEGATION =
  /\b(?:nicht|nichts|keinen?|pas|nothing)\b|不要|不用|不必|不需|不能|不可|先不|先?[别別]|勿|禁止|ないで|せず|지 ?마|말고|말아/;
const QUESTION = opening(
  `did didn'?t does doesn'?t do_(?:i|we|you|they) have_(?:you|we|i) has is isn'?t are was were why what what's how where which who
  should shall (?:can|could|would|will)_(?:i|it|this|that) when_(?:do|did|does|should|will|is|can) explain por_qué warum pourquoi почему`,
);
const UNSPACED_QUESTION = /[为為]什[么麼]|怎[么麼]|如何|是否|有[没沒]有|了[吗嗎]|しましたか|なぜ|했어\?|왜/;
const STATEMENT = opening(
  "i i'll i'm i've i'd we'd we'll they he she it it's users? the this that let_me tell_me show_me before until after_(?:each|every)",
);
const PUT_OFF = holding(
  `later tomorrow myself not_yet (?:when|once|after|until|if|unless)_i(?:'ve|_have)?_(?:say|tell|ask|approve|confirm|review|give|ok|check)[a-z]*
  wait_for_my after_my`,
);
// "Push? No, not yet."
const ECHO = /^[a-z]+\?$/;
const JOINT =
  /(, ?(?:and |or )?|: | \((?=(?:and|then) )| - | -> | [&+] | && | (?=(?:can|could) you |(?<!\b(?:how|why|when|where|what) )can we )| to(?= (?:open|create|raise) (?:an? |the )?(?:pr|pull request)\b)| (?:and|or|nor|then|but|so|y|e|et|puis|und|dann|и)(?= )(?<!local and)|[，、—]|然[后後]|但是?)/;

/** A prompt's own words in lower case: without code blocks, quoted lines and quoted phrases. */
export function plainWords(prompt: string): string {
  const kept = prompt.length > 2 * END_CHARS ? `${prompt.slice(0, END_CHARS)}\n${prompt.slice(-END_CHARS)}` : prompt;
  return kept
    .toLowerCase()
    .replace(/[’‘]/g, "'")
    .replace(/```[\s\S]*?(?:```|(?![\s\S]))|^[ \t]*[>$].*|^(?:error|hint|remote|fatal|warning):.*/gm, "")
    .replace(/["“][^"“”\n]{0,400}["”]/g, (quote) => (quote.includes(" ") ? "it" : quote.slice(1, -1)))
    .replace(/[`*]/g, "")
    .replace(/[^\S\n]+/g, " ")
    .replace(/\b[cdprsu][a-z]{4,7}\b/g, withoutTypo);
}

/** "remoev" is "remove": two letters swapped, or one too many or too few inside the word. */
function withoutTypo(word: string): string {
  if (OFTEN_MISTYPED.includes(word)) return word;
  const dropping = (text: string, at: number) => text.slice(0, at) + text.slice(at + 1);
  const isTypoOf = (verb: string) =>
    verb[0] === word[0] &&
    [...word].some((letter, at) => {
      const swapped = word.slice(0, at) + (word[at + 1] ?? "") + letter + word.slice(at + 2);
      const inside = at > 0 && word.at(-1) === verb.at(-1);
      return swapped === verb || (inside && (dropping(word, at) === verb || dropping(verb, at) === word));
    });
  return (word !== "crate" && OFTEN_MISTYPED.find(isTypoOf)) || word;
}

export function sentencesOf(plain: string): string[] {
  // An order may also follow a semicolon or trailing dots.
  return sentences(plain.replace(/(?<=;) |(?<=；)|\.{2,} |(?<=[a-z])\.{2,}(?=[a-z])/g, "\n"))
    .map((sentence) => sentence.replace(/^[^a-z0-9à-\uffff]+/, "").trim())
    .filter(Boolean);
}

export function clausesOf(prompt: string): Clause[] {
  return sentencesOf(plainWords(prompt)).flatMap(sentenceClauses);
}

function sentenceClauses(sentence: string): Clause[] {
  const clauses: Clause[] = [];
  const pieces = sentence.split(JOINT);
  // In "I'll publish it later, so open a PR", only the reason is put off.
  const reasonEnd = pieces.findIndex((piece, index) => index % 2 === 0 && /^so (?!that|i\b|we\b)/.test(piece));
  const isPutOff = (text: string) => PUT_OFF.test(text) || ECHO.test(text);
  let putOff = isPutOff(sentence);
  const lastOr = pieces.findLastIndex((piece, index) => index % 2 === 1 && /or/.test(piece));
  let mood: Clause["mood"] = "order";
  for (let index = 0; index < pieces.length; index += 2) {
    const written = (pieces[index] ?? "").replace(/^[^a-z0-9à-\uffff]+/, "");
    if (index === reasonEnd && index > 0) putOff = isPutOff(pieces.slice(index).join(""));
    const joint = pieces[index - 1]?.trim() ?? "";
    // A mood reaches along "and" and "or", and along the commas of a list: "don't commit, push or merge".
    const carried = /^(?:and|or|nor|to|&)$/.test(joint) || (joint.startsWith(",") && index <= lastOr + 1);
    if (!carried || ASKS.test(written)) mood = "order";
    // "Stale or ready to merge" describes something.
    if (joint === "or" && DESCRIBES.test(written)) mood = "other";
    let text = written.replace(LEAD_IN, "").replace(ORDER_IN_ING, (_, verb) => verb ?? "create");
    const unspaced = UNSPACED.test(text);
    if (NEGATION.test(text) || LATE_NEGATION.test(text)) {
      mood = "forbidden";
      text = text.replace(NEGATION, "").trim().replace(LEAD_IN, "");
    } else if (QUESTION.test(text) || STATEMENT.test(text) || UNSPACED_QUESTION.test(text)) mood = "other";
    if (text) clauses.push({ text, mood: putOff && mood === "order" ? "other" : mood, unspaced });
  }
  return clauses;
}
