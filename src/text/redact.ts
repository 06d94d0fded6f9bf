export const REDACTED = "[redacted]";

// Each pattern opens with a literal. One that opens with a class such as [\w-]* is quadratic on long runs.
const TOKEN_SHAPES = [
  /sk-(?=[\w-]{0,80}\d)[\w-]{20,}/,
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
  /eyJ[\w-]{8,4000}\.[\w-]{8,}\.[\w-]*/,
];
const TOKEN = new RegExp(`\\b(?:${TOKEN_SHAPES.map(({ source }) => source).join("|")})`, "g");
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?:[\s\S]*?-----END [A-Z ]{0,50}-----|[\s\S]*)/g;
const WEBHOOK = /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]{20,}/g;
const URL_PASSWORD = /(:\/\/[^\s:/@]{0,100}:)(?![$<{*])[^\s/]{1,200}(?=@)/g;
const USER_FLAG = /(\bcurl\s[^\n]{0,300}?(?:-u|--user)[ =]["']?[^\s:"']{1,100}:)(?!\$)[^\s"']+/g;
const AUTHORIZATION =
  /(\bbearer\s+(?=[\w.~+/-]{0,200}\d)|authorization["']?:\s*["']?(?:bearer|basic|token)\s+)[\w.~+/=-]{8,}/gi;
const SECRET_NAME =
  "(?:secret|token|passw(?:or)?d|passphrase|_pass|_pwd|credentials?|(?:api|access|private|secret|account|auth|signing|encryption)[_-]?key)";
const ASSIGNMENT = new RegExp(
  `(${SECRET_NAME}\\\\?["']?[ \\t]{0,3}(?:=>|:=|[=:]|(?<=--[\\w-]{3,30} )|(?<= )is )[ \\t]{0,3})(?:(\\\\?["'])([^"'\\n\\\\]{4,400})|([^\\s"'\`,;&)}\\\\]{4,400}))`,
  "gi",
);

/** Code and prose also assign to `token` and `password`: a variable, a type, a call or a path is no secret. */
function isSecretValue(name: string, value: string, quoted: boolean): boolean {
  if (/^(?:[$<{[(*%~/=]|\.\.?\/|process\.|os\.)/.test(value) || value.includes("(")) return false;
  const mixed = /\d/.test(value) && /[a-z]/i.test(value);
  if (/pass|pwd/i.test(name) && (mixed || (quoted && !/ is /.test(name)) || /^[A-Z_]+=$/.test(name))) return true;
  if (/\s/.test(value)) return false;
  return (mixed && value.length >= 8) || (value.length >= 16 && !/[._]/.test(value) && (quoted || /=$/.test(name)));
}

/** Replaces keys, tokens and passwords. Redacting twice changes nothing. */
export function redact(text: string): string {
  let kept = text.replace(TOKEN, REDACTED);
  // Looking for a literal is many times faster than running a pattern that will not match.
  if (kept.includes("PRIVATE KEY")) kept = kept.replace(PRIVATE_KEY, REDACTED);
  if (kept.includes("hooks")) kept = kept.replace(WEBHOOK, `$1${REDACTED}`);
  if (kept.includes("://")) kept = kept.replace(URL_PASSWORD, `$1${REDACTED}`);
  if (kept.includes("curl")) kept = kept.replace(USER_FLAG, `$1${REDACTED}`);
  if (kept.includes("earer") || kept.includes("uthorization")) kept = kept.replace(AUTHORIZATION, `$1${REDACTED}`);
  return kept.replace(ASSIGNMENT, (whole, name: string, quote = "", quoted?: string, bare?: string) =>
    isSecretValue(name, quoted ?? bare ?? "", quoted !== undefined) ? `${name}${quote}${REDACTED}` : whole,
  );
}
