import { isSecretValue } from "./secret-value.ts";

export const REDACTED = "[redacted]";

/** Raise it when the rules catch more: the next scan then redacts again all that is stored. */
export const REDACTION_VERSION = 2;

// Each pattern opens with a literal. One that opens with a class such as [\w-]* is quadratic on long runs.
const TOKEN_SHAPES = [
  /sk-(?=[\w-]{0,80}?(?:\d|[A-Za-z]{20}))[\w-]{20,}/,
  /[sr]k_(?:live|test)_\w{10,}/,
  /whsec_\w{20,}/,
  /gh[pousr]_[A-Za-z0-9]{20,}/,
  /github_pat_\w{20,}/,
  /glpat-[\w-]{16,}/,
  /xox[abeoprs]-[\w-]{10,}/,
  /xapp-\d-[\w-]{10,}/,
  /A[KS]IA[A-Z0-9]{16}/,
  /AIza[\w-]{30,}/,
  /ya29\.[\w-]{20,}/,
  /GOCSPX-[\w-]{20,}/,
  /(?:npm|hf|gsk|shpat|sbp|dop_v1|lin_api|ntn)_[A-Za-z0-9]{30,}/,
  /(?:xai|pplx)-[A-Za-z0-9]{30,}/,
  /pypi-[\w-]{50,}/,
  /SG\.[\w-]{16,}\.[\w-]{16,}/,
  /AGE-SECRET-KEY-1[A-Z0-9]{40,}/,
  /eyJ[\w-]{8,2000}\.[\w-]{8,}\.[\w-]*/,
];
const ANY_SHAPE = `(?:${TOKEN_SHAPES.map(({ source }) => source).join("|")})`;
const TOKEN = new RegExp(`\\b${ANY_SHAPE}`, "g");

/** Secrets known by what stands before them, the first group. A pattern runs only where its far cheaper clue is found. */
const BY_CONTEXT: [clue: RegExp, pattern: RegExp][] = [
  // An escape or a colour code ends in a word character, which hides where the token begins.
  [/\\[nrt]|%[23]|\[[\d;]{1,12}m/, new RegExp(`(\\\\[nrt]|%[23][\\dA-F]|\\dm)${ANY_SHAPE}`, "g")],
  // A key that was cut short has no END line. A header with no key after it is only mentioned.
  [
    /PRIVATE KEY/,
    /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?=[\s\S]{0,200}?(?:[A-Za-z\d+/]{20}|-----END))(?:[\s\S]*?-----END [A-Z ]{0,50}-----|[\s\S]*)/g,
  ],
  [/hooks[./]/, /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]{20,}/g],
  [/:\/\//, /(:\/\/[^\s:/@]{0,100}:)(?![$<{*])[^\s/"]{1,400}(?=@)/g],
  [/:\/\//, /(:\/\/)(?=[\w-]{0,200}\d)[\w-]{20,200}(?=(?::[^\s/@]{0,100})?@)/g],
  [/sig=|Signature=/, /([?&](?:sig|[\w-]{0,20}Signature)=)[\w%+/=-]{20,}/g],
  [/curl/, /(\bcurl\b(?:[^\n]|\\\n){0,300}?\s(?:-u ?|--user[ =])["']?[^\s:"']{1,100}:)(?!\$)[^\s"']+/g],
  [/mysql/, /(\bmysql\w{0,10} [^\n|;&]{0,200}?(?<= )-p["']?)(?![$<])[^\s"']{4,}/g],
  [/sshpass/, /(\bsshpass -p ?["']?)(?![$<])[^\s"']+/g],
  [/ookie/, /(\bcookie\\?["']?: ?\\?["']?(?=[^\n"']{0,400}=[\w%.+/-]{16})[\w.-]{1,60}=)[^\n"'\\]+/gi],
  [/earer/, /(\bbearer\s{1,3}(?=[\w.~+/-]{0,200}\d))[\w.~+/=-]{8,}/gi],
  [/uthorization/, /(authorization\\?["']?[:=,] ?\\?["']?(?:bearer|basic|token) {1,3})[\w.~+/=-]{8,}/gi],
];
const ANY_CLUE = new RegExp(BY_CONTEXT.map(([clue]) => clue.source).join("|"));

const SECRET_NAME =
  "(?:secret|token|passw(?:or)?d|passphrase|_pass|_pwd|credentials?|(?:api|access|private|secret|account|auth|signing|encryption)[_-]?key|_key(?:_base)?)";
const ASSIGNMENT = new RegExp(
  `(${SECRET_NAME}\\\\{0,3}["']?[ \\t]{0,3}(?:=>|:=|[=:]|(?<=--[\\w-]{3,30} )|(?<= )is )[ \\t]{0,3})(?:(\\\\{0,3}["']|(?<= )\`)([^"'\`\\n\\\\]{4,4000})|((?:[^\\s"'\`,;&)}\\\\]|&(?!&|\\w{1,40}=)){4,4000}))`,
  "gi",
);

/** Replaces keys, tokens and passwords. Redacting twice changes nothing. */
export function redact(text: string): string {
  // Most text holds no secret, and a search that finds nothing is much cheaper than such a replacement.
  let kept = text.search(TOKEN) < 0 ? text : text.replace(TOKEN, REDACTED);
  for (const [clue, pattern] of ANY_CLUE.test(kept) ? BY_CONTEXT : []) {
    if (clue.test(kept)) kept = kept.replace(pattern, `$1${REDACTED}`);
  }
  if (kept.search(ASSIGNMENT) < 0) return kept;
  return kept.replace(ASSIGNMENT, (whole, name: string, quote = "", quoted?: string, bare?: string) =>
    isSecretValue(name, quoted ?? bare ?? "", quoted !== undefined) ? `${name}${quote}${REDACTED}` : whole,
  );
}
