import { escapeRegExp, memoize } from "es-toolkit";
import { isPlaceholder, looksChosen, type Range } from "./looks.ts";

/** The secret is the pattern's last group that matched. It runs only on a text that holds one of its clues, `a|b`. */
type Place = [clues: string, pattern: RegExp, accept?: (value: string) => boolean];

const ARGUMENT = String.raw`(?:\\?"([^"\n]{1,200}?)\\?"|'([^'\n]{1,200})'|([^\s"'\\\x60]{1,200}))`;
const SAME_COMMAND = String.raw`(?:[^\n|;&]|\\\n){0,300}?`;
const command = (pattern: string) => new RegExp(pattern, "dg");

const KEY_LINES = String.raw`(?:(?:\s|\\+[rn]|["',+>])+(?:[A-Za-z\d+/=]{20,}|(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{1,100}))+`;

/** `-p` is as often a port, a path or a package. */
const isChosen = (value: string) => looksChosen(value) && !/^[\d.:]+(?:\/\w+)?$/.test(value);
const isArgument = (value: string) => !/^-|^\d{1,5}$/.test(value);

const PLACES: Place[] = [
  // The key must follow at once: a header alone is only mentioned. A key that was cut short has no END line.
  [
    "PRIVATE KEY",
    command(
      String.raw`(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?:[A-Za-z\d+/=]{20,}(?:${KEY_LINES})?|${KEY_LINES})(?:[\w\s\\+/="',>[\]…]{0,100}?-----END [A-Z ]{0,50}-----|(?:\n|\\n)[A-Za-z\d+/=]{1,19}$)?)`,
    ),
  ],
  // The same with its lines numbered or indented by a log, or with its start cut off.
  [
    "PRIVATE KEY",
    /((?:(?<![A-Za-z\d+/])[A-Za-z\d+/]{40,80}={0,2}(?:\s|\\+[rn])[^A-Za-z]{0,30}?){1,120}[A-Za-z\d+/=]{0,40}(?:\\+[rn]|[^A-Za-z]){0,30}?-----END [A-Z ]{0,30}PRIVATE KEY)/dg,
  ],
  ["hooks.slack|/webhooks/", /(?:hooks\.slack\.com\/\w+\/|discord(?:app)?\.com\/api\/webhooks\/)([\w/-]{20,})/dg],
  ["/bot", /\/bot(\d{6,}:[\w-]{30,})/dg],
  // A user may be an email, and a password may hold a slash or an @. What begins like a port is none.
  ["://", /:\/\/[^\s:/"]{0,100}:(?!\d{1,5}(?:[/?#,]|\\))([^\s"]{1,400})@(?=[\w[$<{])/dg],
  ["://", /:\/\/(?=[\w-]{0,200}\d)([\w-]{20,200})(?=(?::[^\s/@]{0,100})?@)/dg],
  ["@tcp(", /\w:([^\s:"']{1,100})@tcp\(/dg],
  ["sig=|Signature=", /[?&](?:sig|[\w-]{0,20}Signature)=([\w%+/=-]{20,})/dg],
  ["cookie|Cookie|COOKIE", /\bcookie\\?["']?: ?\\?["']?(?=[^\n"']{0,400}=[\w%.+/-]{16})[\w.-]{1,60}=([^\n"'\\]+)/dgi],
  ["bearer|Bearer|BEARER", /\bbearer\s{1,3}(?=[\w.~+/|-]{0,200}\d)([\w.~+/=|-]{8,})/dgi],
  [
    "authorization|Authorization|AUTHORIZATION",
    /authorization\\?["']?[:=,] ?\\?["']?(?:bearer|basic|token|api-?key|ssws|bot) {1,3}([\w.~+/=|-]{8,})/dgi,
  ],

  // user:password
  [
    "curl|http |https |xh ",
    command(
      String.raw`\b(?:curl|https?|xh)\s${SAME_COMMAND}(?<=\s)(?:-[a-zA-Z]{0,5}[uUa] ?|--(?:proxy-)?(?:user|auth)[ =])\\?["']?[^\s:"']{1,100}:(?!//)([^\s"'\\]+)`,
    ),
  ],
  // A line of .pgpass.
  [":5432:|:*:", /(?<![\w:])[\w.*-]{1,100}:(?:5432|\*):[\w*-]{1,60}:[\w*-]{1,60}:([^\s"'\\]+)/dg],
  ["curl", command(String.raw`\bcurl\s${SAME_COMMAND}(?<=\s)(?:-b|--cookie) \\?["']?[\w.-]{1,60}=([^\n"'\\ ]{16,})`)],
  // The value that a secret store is told to keep.
  [
    "secret |secrets ",
    command(
      String.raw`\bsecrets? (?:set|create|put|add) ${SAME_COMMAND}(?<=\s)(?:(?:--value|--body|-b)[ =]|--from-literal=[\w.-]{1,60}=)${ARGUMENT}`,
    ),
    looksChosen,
  ],
  // Programs whose flag is always a password.
  ["mysql|mariadb", command(String.raw`\b(?:mysql|mariadb)[\w-]{0,10} ${SAME_COMMAND}(?<= )-p${ARGUMENT}`)],
  ["sshpass", command(String.raw`\bsshpass -p ?${ARGUMENT}`)],
  ["-cli ", command(String.raw`\b(?:redis|valkey)-cli ${SAME_COMMAND}(?<= )(?:-a|AUTH|auth) ${ARGUMENT}`)],
  [
    " -p | -P ",
    command(
      String.raw`\b(?:login|sqlcmd|bcp|mongo(?:sh|dump|restore|export|import)?|(?:un)?zip) ${SAME_COMMAND}(?<=\s)-(?:(?<!zip .{0,300})p|P) ${ARGUMENT}`,
    ),
    isArgument,
  ],
  // Any other program, if the value looks like a password and a user is named too.
  [
    " -p| -P| -w| -W| -k",
    command(
      String.raw`(?:\s(?:-[uUD]|--user\w*)[ =]|\b(?:7z|rar|openssl|security|keytool)\w? )${SAME_COMMAND}(?<=\s)-[pPwWk] ?${ARGUMENT}`,
    ),
    isChosen,
  ],
  [" -p | -P | -w ", command(String.raw`\s-[pPw] ${ARGUMENT}(?=${SAME_COMMAND}\s(?:-[uU]|--user\w*)[ =])`), isChosen],
  // Windows programs, whose flags begin with a slash.
  [" /p:| /p |/pass:", command(String.raw`\s/p(?:ass)?[: ]${ARGUMENT}`), isChosen],
  ["net use ", command(String.raw`\bnet use (?:\w: )?\\\S{1,200} ${ARGUMENT}`), isChosen],
  // A password that follows a user's name with no flag of its own.
  [
    "add_user|adduser|add-user|create-user|net user|/user:|lftp",
    command(
      String.raw`(?:\b(?:add[_-]?user|create-user|net user) [\w.@-]{1,60} |/user:\S{1,60} |\blftp ${SAME_COMMAND}-u [^\s,]{1,60},)${ARGUMENT}`,
    ),
    isChosen,
  ],
  ["mc alias", command(String.raw`\bmc alias set (?:\S{1,200} ){3}${ARGUMENT}`)],
  ["nuget ", command(String.raw`\bnuget ${SAME_COMMAND}(?<= )-k ${ARGUMENT}`)],
  [
    "vercel |vault ",
    command(String.raw`\b(?:vercel (?:${SAME_COMMAND} )?-t|vault operator unseal) ${ARGUMENT}`),
    isChosen,
  ],
  ["snmp", command(String.raw`\s-[AX] ${ARGUMENT}`), isChosen],
  ["ssh-keygen", command(String.raw`\bssh-keygen ${SAME_COMMAND}(?<= )-[NP] ${ARGUMENT}`)],
  ["pass:", command(String.raw`\s-pass\w* pass:${ARGUMENT}`)],
  ["smbclient|sqlplus", /\b(?:smbclient [^\n]{0,200}?-U ?["']?[\w\\/.-]+%|sqlplus (?:-\w+ )?\w+\/)([^\s"'@]+)/dg],
  // Given on standard input.
  [
    "-stdin|-with-token|sudo -|passwd|secret |kinit",
    command(
      String.raw`\b(?:echo|printf|yes)(?: -\w+| ["']%s\S{0,2}["'])? ${ARGUMENT} ?\|[^\n|]{0,200}?(?:-stdin|--with-token|sudo -\w?S|passwd|secret (?:put|set|create)|kinit)`,
    ),
  ],
  [
    "<<<",
    command(
      String.raw`(?:-stdin|--with-token|sudo -\w?S|passwd|login|secrets? (?:put|set|create))${SAME_COMMAND}<<< ?${ARGUMENT}`,
    ),
  ],
  // An `expect` script answers a prompt that it knows by its last letters.
  ["ssword", /ssword[^\n]{0,12}\s{1,20}send (?:-- )?\\?["']([^"'\n\\]{4,200})/dg],
  // A user and a password as a pair, in a call or in a sentence.
  [
    "auth|Auth|login|Login|credential|Credential|connect|Connect",
    /(?:auth|login|credentials?|connect)\w{0,10} ?[=(:]{1,2} ?[([]?(?:[^\s,]{1,200}, ?){0,2}?\\?["'][^"'\n]{1,80}["'], ?\\?["']([^"'\n\\]{4,200})/dgi,
    looksChosen,
  ],
  [
    "login|Login|log in|Log in|sign in|Sign in|Zugangsdaten|identifiants|credenciales|credenciais|creds|Creds|credentials|Credentials",
    /\b(?:log ?in|sign ?in|creds|credentials|zugangsdaten|identifiants|credencia[li]e?s)\b[^\n.]{0,40}?[\w@.+-]{2,60}`?(?: ?\/ ?|:| and )`?([^\s`"',/]{6,100})(?<!\.)/dgi,
    looksChosen,
  ],
];

export const PLACE_CLUES = [...new Set(PLACES.flatMap(([clues]) => clues.split("|")))];

const CLUE_AT = new RegExp(
  PLACE_CLUES.toSorted((one, other) => other.length - one.length)
    .map(escapeRegExp)
    .join("|"),
  "y",
);
const placesOf = memoize((clue: string) =>
  PLACES.filter(([clues]) => clues.split("|").some((one) => clue.startsWith(one))),
);

/** Secrets that are known by their place: in a key file, a URL, a header or a command line. */
export function findPlaced(text: string, openings: number[]): Range[] {
  let places: Set<Place> | undefined;
  for (const start of openings) {
    CLUE_AT.lastIndex = start;
    if (!CLUE_AT.test(text)) continue;
    places ??= new Set();
    for (const place of placesOf(text.slice(start, CLUE_AT.lastIndex))) places.add(place);
  }
  const found: Range[] = [];
  for (const [, pattern, accept = () => true] of places ?? []) {
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const range = match.indices?.findLast(Boolean) as Range;
      const value = text.slice(...range);
      if (value.includes("PRIVATE KEY") || (!isPlaceholder(value) && accept(value))) found.push(range);
    }
  }
  return found;
}
