/** Where a secret lies in a text: its first index, and the one after its last. */
export type Range = readonly [start: number, end: number];

const WORD_PIECE = /[A-Z]?[a-z]{3,}|[A-Z]{4,}(?![a-z])/g;
const UNSPEAKABLE = /^[^aeiouy]{5,}|[^aeiouy]{6}|q[^ul]|[jvxz][^aeiouypct]|[^aeioubdn]j/i;
const LETTER_MEETS_DIGIT = /[a-z](?=\d)|\d(?=[a-z])/gi;
const MOST_SHARE_IN_WORDS = 0.55;

/** Whether a machine drew these characters at random. Names are made of words, with a number here or there. */
export function looksRandom(value: string): boolean {
  const changes = value.match(LETTER_MEETS_DIGIT)?.length ?? 0;
  const inWords =
    (value.match(WORD_PIECE) ?? [])
      .filter((piece) => /^[A-Z]+$/.test(piece) || !UNSPEAKABLE.test(piece))
      .reduce((sum, piece) => sum + piece.length, 0) / value.length;
  const hasBothCases = /[a-z]/.test(value) && /[A-Z]/.test(value);
  if (!hasBothCases) return changes >= 4;
  return inWords < MOST_SHARE_IN_WORDS || (changes >= 4 && inWords < 0.75);
}

/** Commits, checksums and ids have this shape as often as keys do. */
export const isHex = (value: string) => /^(?:0x)?[\da-f-]+$/i.test(value);

const FILE_NAME = /[\w)\]-]\.(?:[a-z]{1,5}|ps1|sqlite3|p12|p8)(?::\d+){0,2}$/;

export function isPath(value: string): boolean {
  if (/^(?:~|\.\.?|[A-Za-z]:)[\\/]|^\w+:\/\//.test(value) || FILE_NAME.test(value)) return true;
  // Base64 has slashes too, but no plain words between them.
  return /(?:^|[\\/])[._]?(?:[A-Z]?[a-z]{3,}(?:[._-][a-z\d]+)*)[\\/]|^\/[a-z_.-]+$/.test(value);
}

const REFERENCE =
  /^(?:\$(?:[A-Z_][A-Z\d_]*|[a-z_]+\d?|[a-z]+(?:[A-Z][a-z]+)+|\d|env:\w+)(?![\w!@#$%^&*])|\$[{(]|[#%]?\{[{\w]|%\w+%$|%\(|%[sv]$|<[^>]*>$|<[a-zA-Z_-]+$|\[redacted|op:\/\/)/;
const STAND_IN = /^(?:[*x•._#?…-]+$|(?:your|my)[_-][a-z_-]+$)|\.\.\.|…|\*{3}|x{5}/i;

/** A variable, a template's gap, or stars: it shows where a secret would go. */
export const isPlaceholder = (value: string) => REFERENCE.test(value) || STAND_IN.test(value);

const KEYWORD =
  /^(?:true|false|null|nil|none|undefined|string|str|bool(?:ean)?|await|(?:\w+_)?(?:password|passwd|pass|pwd)|[a-z]+\d\d?Array)$/i;
const PROPERTY = /^[a-z_$]\w{0,30}(?:(?:(?:[?!]?\.|::|->)[a-z_]\w{0,40})+!?|\[\w+\])$/i;
const CALL = /^[!&*]?([a-z_$][\w$.:?!>-]*)[(<[](.*)/i;

/** Whether an unquoted value is an expression in a program. */
export function isCode(value: string, { inShell = false } = {}): boolean {
  if (KEYWORD.test(value)) return true;
  if (inShell) return false;
  const [, callee, rest = ""] = CALL.exec(value) ?? [];
  if (callee) return !looksRandom(callee) && !(rest.length >= 12 && /^\w+$/.test(rest) && looksRandom(rest));
  if (/^[[{(]/.test(value)) return !(value.length >= 12 && /^.\w+$/.test(value) && looksRandom(value));
  return PROPERTY.test(value) && !value.split(".").some((part) => part.length >= 12 && looksRandom(part));
}

// Algorithms, versions, measures, dates and code names that are spoken of together with passwords.
const TECHNICAL =
  /^(?:(?:sha|md|aes|rsa|hs|rs|es|ed|base|utf|argon|pbkdf|oauth|x|rfc|iso|cve|cwe|e2e|i18n|a11y|u?int|scram-sha|python|ipv|http|tls|ora|win|v)-?\d(?![^!@#$%^&*]*[!@#$%^&*])|\d[\d.,:TZ/_-]*[a-z-]{0,9}$|[a-z]+\d?(?:[_.:/-][a-z]*\d{0,3})+$|[\da-f]{7,12}$|(?:\d+[hms])+$)/i;

// Two capitals in a row, or a capital after a single letter, in two places: no name in camel case goes so.
const ODD_CAPITALS =
  /(?:[a-z\d][A-Z]{2}|[A-Z\d][a-z][A-Z\d]).*(?:[A-Z][a-z][A-Z\d]|[a-z\d][A-Z]{2}[a-z\d])|^\d[a-z]*[A-Z].*[a-z]/;

/** Whether a word could be a password that a person chose: letters, with digits or symbols that no name has. */
export function looksChosen(word: string): boolean {
  if (word.length < 6 || !/\p{L}/u.test(word) || isPlaceholder(word) || isPath(word)) return false;
  if (/[()[\]{}<>|=`"'，。、（）]|^[-@#]|@(?:[\d.]+|localhost)$/.test(word) || isCode(word)) return false;
  const isPlain = /^[A-Za-z\d]{10,}$/.test(word);
  // A random word can begin like a version.
  if (TECHNICAL.test(word)) return isPlain && /[a-z].*[A-Z].*[a-z].*[A-Z]/.test(word) && looksRandom(word);
  if (isPlain && (looksRandom(word) || ODD_CAPITALS.test(word))) return true;
  return /\d\d|\d$|\d.*\d|\d.*[!@#$%^&*]|[!@#$%^&*].*\d|[a-z][!@#$%^*]+[a-z]/i.test(word);
}
