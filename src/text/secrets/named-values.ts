import { isCode, isHex, isPath, isPlaceholder, looksChosen, looksRandom, type Range } from "./looks.ts";
import { isInOtherWord, type Name } from "./names.ts";

const sticky = (...parts: RegExp[]) => new RegExp(parts.map(({ source }) => source).join(""), "y");

/** A program's output may colour a name, a sign and a value each in its own way. */
const COLOUR = /(?:[^ -~]\[[\d;]{0,12}m){0,2}/;

/** From a name to its value. The groups are the rest of the name, and the sign that joins the two. */
const BINDING = sticky(
  /([\w.-]{0,40})/,
  COLOUR,
  // What closes the name: quotes, brackets, Markdown; then a type.
  /(?:\\{0,3}["'`]|&quot;|[\]*?]){0,4}(?:(?::[ \t]*&?[\w<>[\]|]{1,24}| string)(?=[ \t]*=[^=]))?/,
  // `name: X` with its `value:`, as in Kubernetes and XML; a default after `||`; or a sign.
  /((?:,?\s{1,40}|\\n {0,40}|,)\\{0,3}["']?(?:[vV]alue|default)\\{0,3}["']?[ \t]*[:=]|\)?[ \t]{1,4}(?:\|\||\?[?:]|or)(?= ["'])|[ \t]{0,60}(?:=>|:=|\?=|={1,3}|:(?!:)|[：＝]|<-)|(?<=["']),|>| is(?= )|\((?=\\{0,3}["'])|[ \t])/,
  // A formatter moves a long string to the next line, and so does YAML's `|`.
  /(?:\*\*(?=\s))?[ \t]{0,60}(?:(?<=[=:][ \t]*)(?:[>|]-?\r?\n {1,40}|\r?\n[ \t]{1,40}(?=["'][^\s"']+["'](?! ?:))))?(?:[bru](?=["']))?/,
  COLOUR,
);
const QUOTED = /(\\{0,3}["'`]|&quot;|[“‘「«])((?:(?!\1)(?:[^\n”’」»\\]|\\[^\n])){1,4000})(\1|[”’」»])?/y;
const BARE = /(?:[^\s"'`\\&;,<，。、；]|[&;,](?![&\s"'\\]|[\w .-]{1,30}[=:]|$)|<(?!\/)|\\(?![\\nrt"'\s])){1,4000}/y;
// The rest of the name says that the value is about the secret, and not the secret.
const ABOUT =
  /^s?[_.-]?(?:file|path|dir|ur[li]|name|id|type|len|min|max|count|limit|field|label|hint|policy|reset|err|expir|ttl|time|header|prefix|env|var|ref|method|mode|provider|regex|pattern|placeholder|input|req|strength|changed|used|usage|budget|endpoint|domain|host|user|auth|chain|vault|store$|stdin|-stdin)/i;
const KIND_OF_KEY =
  /(?:api|access|private|secret|account|auth|signing|encryption|master|license|app|client|service|subscription|role|admin|shared|session|deploy|consumer)[ _-]?$/i;

/** Values that are given to a name such as `password` or `API_KEY`, and what follows "password" in a sentence. */
export function findNamedValues(text: string, names: Name[]): Range[] {
  const found: Range[] = [];
  for (const name of names) {
    if (name.start < (found.at(-1)?.[1] ?? 0)) continue;
    const range =
      boundValue(text, name) ??
      (name.isPassword ? (nearbyPassword(text, name) ?? passwordBefore(text, name)) : undefined);
    if (range && !isInOtherWord(text, name)) found.push(range);
  }
  return found;
}

/** "The tests pass", and the shell's `pwd`. */
const VAGUE = /^(?:pass|pwd?)$/i;

function boundValue(text: string, { word: name, start, end, isPassword }: Name): Range | undefined {
  BINDING.lastIndex = end;
  const [, rest = "", joint] = BINDING.exec(text) ?? [];
  if (joint === undefined) return undefined;
  const before = text.slice(Math.max(0, start - 40), start);
  const isSpace = joint.trim() === "";
  const opening = /(?<![\w.-])[\w.-]*$/.exec(before)?.[0] ?? "";
  const isFlag = opening.startsWith("-");
  // By far the most common case: a word in a sentence.
  if (isSpace && !isFlag && !isPassword && !/[_.]$/.test(before)) return undefined;
  const value = valueAt(text, BINDING.lastIndex);
  if (!value || ABOUT.test(rest) || isPlaceholder(value.text)) return undefined;

  if (joint === " is") {
    const isNamed = isPassword ? !VAGUE.test(name) : /^(?:token|secret)$/i.test(name) || KIND_OF_KEY.test(before);
    const isFile = isPath(value.text) && !/^[^\\/]*\.[a-z]$/.test(value.text);
    const isMixed = /^(?=.*\d)(?=.*\p{L})[^\s(]{8,}$/u.test(value.text) && !isFile;
    const isQuotedPassword = isPassword && value.quote === "plain";
    return isNamed && (isMixed || isQuotedPassword) && rest === "" ? value.range : undefined;
  }
  // `define("DB_PASSWORD", …)` names its next argument, and `--password` in backticks is only spoken of.
  if (joint === "," && !isFlag && !/\(\s?\\{0,3}["'][\w.-]*$/.test(before)) return undefined;
  if (isSpace && (text.charAt(end + rest.length) === "`" || /^(?:flag|option|argument|parameter)s?$/.test(value.text)))
    return undefined;

  const isVague = VAGUE.test(name);
  const whole = opening + name + rest;
  const isVariable = !/[a-z]/.test(whole) && joint === "=" && !/\s/.test(text.charAt(BINDING.lastIndex - 1));
  if (!value.quote && isCode(value.text, { inShell: isVariable || isFlag })) return undefined;
  if (isPath(value.text) && !(isPassword && !isVague && !/[\\/]/.test(value.text))) return undefined;

  const isSecret = isPassword
    ? isPasswordValue(value, { whole, joint, isFlag, isVariable, isVague, endsName: /^(?:_[A-Z\d_]+)?$/.test(rest) })
    : isKeyValue(value, name, whole, before, joint);
  return isSecret ? value.range : undefined;
}

interface Value {
  text: string;
  range: Range;
  /** Backticks are Markdown, and mark any name. */
  quote: "plain" | "backtick" | undefined;
  /** Nothing else follows on its line. */
  last: boolean;
}

function valueAt(text: string, index: number): Value | undefined {
  QUOTED.lastIndex = index;
  const [, opening = "", inside, closing] = QUOTED.exec(text) ?? [];
  // A quote that is followed by a space or a comma closes the text around the name: `print("password: ", x)`.
  if (inside !== undefined && /^[\s,)]/.test(inside)) return undefined;
  const start = index + opening.length;
  BARE.lastIndex = start;
  const bare = closing
    ? undefined
    : BARE.exec(text)?.[0]
        .split("\x1b", 1)[0]
        ?.replace(/(?<=[^.)}\]])[.)}\]]{1,3}$/, "");
  const value = closing ? inside : bare;
  if (value === undefined || value.length < 4) return undefined;
  const end = start + value.length;
  return {
    text: value,
    range: [start, end],
    quote: closing ? (closing === "`" ? "backtick" : "plain") : undefined,
    last: /^[ \t]*(?:[\r\n]|\\n|$)/.test(text.slice(end, end + 20)),
  };
}

interface Naming {
  whole: string;
  joint: string;
  isFlag: boolean;
  isVariable: boolean;
  isVague: boolean;
  endsName: boolean;
}

function isPasswordValue({ text, quote, last }: Value, naming: Naming): boolean {
  const { whole, joint, isFlag, isVariable, isVague, endsName } = naming;
  // A test's verdict, or a tally.
  if (/^(?:pass|pw)$/i.test(whole) && !isVariable) {
    if (whole === "PASS" || joint.trim() === "") return false;
    return looksChosen(text) || (quote === "plain" && /^[a-z]{6,}$/.test(text));
  }
  if (!endsName || joint === ">") return looksChosen(text) || (joint === ">" && endsName && /^[a-z\d]+$|\d/.test(text));
  if (joint.trim() === "" && !isFlag)
    return quote === "plain" && /^(?:password|identified by|[\w-]*securestring)$/i.test(whole) && whole !== "password";
  // A form's label or message.
  if (/(?:^|\s)password\b|密码/i.test(text) && !/\d/.test(text)) return false;
  if (quote) return !isVague || !/\s/.test(text);
  if (isVariable || isFlag) return !text.startsWith("-");
  if (/\d/.test(text)) return /^[\x21-\x7e]+$/.test(text) || looksChosen(text);
  // A plain word is a password in a settings file or a connection string, and a variable or a type elsewhere.
  const isName = /^[A-Za-z_]+$/.test(text) && /[A-Z_]/.test(text) && !looksRandom(text);
  if (isName || /^(?:required|optional|hashed|text|self|this|input|value)$/.test(text)) return false;
  return /^[\x21-\x7e]+$/.test(text) && /[a-z]{2}/i.test(text) && (joint === "=" || (last && !isVague));
}

function isKeyValue({ text, quote }: Value, name: string, whole: string, before: string, joint: string): boolean {
  if (/[\s\u3000-\uffef]/.test(text) || /^login$/i.test(name)) return false;
  // Most things called a key are no secret: a cache key, a sort key.
  const isSure = /^key$/i.test(name)
    ? KIND_OF_KEY.test(before) || /^key_base/i.test(whole.slice(-8))
    : !/^(?:auth|cookie)$/i.test(name);
  const isMixed = /\d/.test(text) && /[a-z]/i.test(text);
  if (!isSure) {
    if (/_KEY/.test(whole) && !/(?:PUBLIC|CACHE|PUBLISHABLE)_KEY/.test(whole))
      return isMixed && (/[A-Za-z\d]{16}/.test(text) || (/[!#$%^&*]/.test(text) && looksChosen(text)));
    return (
      /auth$/i.test(whole) &&
      !isHex(text) &&
      (looksChosen(text.replace(/^\w+:/, "")) || (text.length >= 12 && /=$/.test(text)))
    );
  }
  if (/tokens/i.test(whole) || (/^\d[\d.,_]*[a-z]{0,2}$/i.test(text) && text.length < 16)) return false;
  const endsName = whole.toLowerCase().endsWith(name.toLowerCase()) || !/[a-z]/.test(whole);
  if (!endsName || (/^[,>(]?$/.test(joint.trim()) && !/^-/.test(whole)))
    return looksChosen(text) || (text.length >= 16 && looksRandom(text));
  if (isMixed) return text.length >= 8;
  if (/^[A-Z_]+$/.test(text)) return false;
  return text.length >= 16 && !/[._]/.test(text) && (quote !== undefined || joint === "=" || looksRandom(text));
}

const WORDS_AFTER_PASSWORD = 8;
// Chinese, Japanese and Korean leave no space before the value.
const WORD = /[^\s"'`“”‘’«»|\\\u3000-\u30ff\u4e00-\u9fff\uac00-\ud7af\uff00-\uffef]+/g;

/** "The password for the staging box is now plum4Tree9", in any language. */
function nearbyPassword(text: string, { word: name, end: from }: Name): Range | undefined {
  const isVague = VAGUE.test(name);
  if (isVague && !/^[ \t]+(?:is )?\S*\d\S*\d/.test(text.slice(from, from + 30))) return undefined;
  // To the end of the sentence or line, or of the next line after a colon.
  const near =
    /^[\w-]*(?:[^\n.。]|\.(?!\s)){0,100}(?:(?<=[:：]\r?)\n\s{0,40}\S{1,100}(?=\s*$|\r?\n))?\S{0,100}/.exec(
      text.slice(from, from + 300),
    )?.[0] ?? "";
  if (ABOUT.test(near) || /^[A-Z][a-z]/.test(near)) return undefined;
  let count = 0;
  for (const { 0: raw, index } of near.matchAll(WORD)) {
    // JSON's punctuation is no word: {"element":"Password box","ref":"e5","text":"…"}.
    if (/^[,:]$/.test(raw)) continue;
    if (raw.includes("[redacted]") || ++count > (isVague ? 2 : WORDS_AFTER_PASSWORD)) return undefined;
    if (index === 0 && /^[\w-]/.test(raw)) continue;
    const [, opening = "", word = ""] = /^([(:*=]*)(.*?)[).,;:?*]*$/.exec(raw) ?? [];
    const isNumber = /^\d{6,}$/.test(word) && count <= 3 && !isVague;
    if (isNumber || (looksChosen(word) && !/[/:]/.test(word) && !(isHex(word) && word.length > 30))) {
      return [from + index + opening.length, from + index + opening.length + word.length];
    }
  }
  return undefined;
}

/** "Use plum4Tree9 as the password". Without a space on each side, the name is part of a path or of code. */
function passwordBefore(text: string, { word: name, start, end }: Name): Range | undefined {
  if (VAGUE.test(name) || text.charAt(start - 1) !== " " || /\w/.test(text.charAt(end))) return undefined;
  const from = Math.max(0, start - 80);
  const match = /(?<![^\s"'`])([^\s"'`,]{8,})["'`]? (?:[\p{L}']{1,10} ){1,4}$/du.exec(text.slice(from, start));
  const [first = 0, last = 0] = match?.indices?.[1] ?? [];
  const word = match?.[1] ?? "";
  return looksChosen(word) && !/[/:]/.test(word) && !isHex(word) ? [from + first, from + last] : undefined;
}
