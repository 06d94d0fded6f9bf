import { homeAsTilde } from "./home-as-tilde.ts";
import { redact } from "./redact.ts";

const STREET =
  "Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Lane|Ln|Drive|Dr|Court|Ct|Way|Place|Pl|Square|Terrace|Close|Parkway|Pkwy|Highway|Hwy|Circle|Crescent|Gardens|Plaza|Trail";
const NAME = String.raw`\p{Lu}[\p{L}'.-]{1,30}`;

/** Applied in order. The first group of a pattern is the context that stays. */
const DETAILS: [mask: string, patterns: RegExp[]][] = [
  // Agents name a project's folder after its path, and a home may be mounted anywhere.
  [
    "[user]",
    [
      /((?<![a-z\d])-(?:home|Users)-)[\p{L}\p{N}_.]+/gu,
      /((?:\/Users|[\\/]wsl[^\s]{1,40}[\\/]home|(?:(?<![\w.])\/(?:mnt|data|nfs|net|srv|scratch)(?:\/[\w.-]{1,40})?|\s-[IL])\/home)[\\/])[\w.-]+/g,
      /((?:%2F|%5C)(?:home|Users)(?:%2F|%5C))[\w.-]+/gi,
      // A shell's prompt, pasted with its output.
      /()(?<![\w.@-])[\w.-]{1,32}@[\w.-]{1,64}(?=:[~/]\S{0,200}[$#] | \S{1,80} % )/g,
    ],
  ],
  [
    "[id]",
    [
      /()\barn:aws[\w-]{0,10}:[^\s"'`,)]+/g,
      /()\b(?:(?:i|vpc|subnet|sg|ami|vol|snap|eni|igw|nat|rtb|eipalloc|fs|lt|tgw|vpce)-[\da-f]{8}|(?:[a-z]{1,12}-){1,2}[\da-f]{17})\b/g,
      // Cognito's user pools, Google's billing accounts and its documents, and an id in capitals after its flag.
      /()\b(?:[a-z]{2}-[a-z]{4,9}-\d_[A-Za-z\d]{9}|[\dA-F]{6}-[\dA-F]{6}-[\dA-F]{6})\b/g,
      /(\b(?:docs|drive)\.google\.com\/[\w/]{1,30}\/)[\w-]{25,}/g,
      /(--[\w-]{0,30}id[ =])(?=[A-Z]{0,30}\d)[A-Z\d]{10,}\b/g,
      /()\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi,
      /()\bocid1\.[\w.-]+/g,
      /()\b(?:acct|cus|org|prj|team)[_-](?=[a-zA-Z]{0,30}\d)[a-zA-Z\d]{14,}/g,
      /(\b(?:s3a?|gs):\/\/|\/resourceGroups\/|\b(?:gcr\.io|pkg\.dev)\/|\bgcloud [^\n]{0,200}?(?:--project[ =]|set project ))[\w.-]+/gi,
      /(\bprojects\/)[\w-]+(?=\/(?:locations|zones|regions|secrets|topics|subscriptions|instances|databases|datasets|global)\b)/g,
      /(\b(?:account|zone|tenant|subscription)[ _-]?(?:id)?["']?[ :=]{1,4}["']?)(?:[\da-f]{32}|\d{4}-\d{4}-\d{4})\b/gi,
      // An AWS account.
      /()(?<![\w.-])\d{12}(?![a-zA-Z\d-])/g,
      /()(?<![\w.-])[\w.-]{1,100}(?=\.(?:amazonaws\.com|cloudfront\.net|azurewebsites\.net|windows\.net|azurecr\.io|azure\.com|run\.app|appspot\.com|supabase\.co|mongodb\.net|neon\.tech|workers\.dev|ts\.net)\b)/g,
    ],
  ],
  [
    "[email]",
    [
      /()(?<![\p{L}\p{N}._%+-])(?!git@)[\p{L}\p{N}._%+-]{1,64}(?:@|%40)(?!\dx\.)(?:[\p{L}\p{N}-]{1,63}\.){1,8}\p{L}{2,24}/gu,
    ],
  ],
  [
    "[ip]",
    [
      /()(?<![\w.])(?!127\.|0\.0\.0\.0|255\.)(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)\.){3}(?:25[0-5]|2[0-4]\d|1?\d?\d)(?!\.?\d)/g,
      /()(?<![\w:])(?:(?:[\da-f]{1,4}:){5,7}|[23f][\da-f]{3}:(?:[\da-f]{0,4}:){1,6})[\da-f]{1,4}(?![\w:])/gi,
    ],
  ],
  [
    "[number]",
    [
      // A bank account, a payment card, and a US social security number.
      /()\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4})(?: ?\d{4}){2,6}(?: ?\d{1,3})?\b/g,
      /()(?<![\w.-])[3-6]\d{3}([ -]?)\d{4,6}\2\d{4,5}(?:\2\d{4}|(?<=[ -]\d{5}))(?![\w-])/g,
      /()(?<![\w-])\d{3}-\d\d-\d{4}(?![\w-])/g,
    ],
  ],
  [
    "[phone]",
    [
      /()(?<![\w.-])(?:[78] ?)?\(\d{3}\) ?\d{3}-\d\d-\d\d(?![\w-])/g,
      /()(?<![\w+])\+[1-9](?:[ ().-]{0,2}\d){7,14}(?!\d)/g,
      /()(?<![\w.-])(?:1[ .-])?(?:\(\d{2,4}\) ?\d{3,5}|\d{3}[ .-]\d{3,4})[ .-]\d{4}(?![\w-]|\.\d)/g,
      /()(?<![\w.:/-])(?:0[1-9](?:[ /-]?\d){8,10}|0\d(?:\.\d\d){4}|1[3-9]\d{9}(?<=\p{Script=Han}[ :：]?\d{11}))(?![\w:-])/gu,
      /((?:\b(?:phone|tel|mobile|cell|fax|whatsapp|call|my number)|tel[eé]fon|电话|手机|電話|전화|телефон)[^\d\n[]{0,16})\d(?:[ ().-]{0,2}\d){6,13}(?<!\d{4}-\d\d-\d\d)(?!\d)/gi,
    ],
  ],
  // A summary is shortened before it gets here, and may end within an email, a phone number or an IP address.
  [
    "[cut]",
    [
      /()(?<![\p{L}\p{N}._%+-])(?!git@)[\p{L}\p{N}._%+-]{1,64}@(?:\p{L}[\p{L}\p{N}.-]{0,63})?(?=…)/gu,
      /()(?<![\w.+-])(?:\+[1-9]|\(?\d{2,4}\)?[ .-]\d)[\d ().-]{2,20}(?=…)/g,
    ],
  ],
  [
    "[address]",
    [
      new RegExp(
        String.raw`()\b\d{1,5}[A-Za-z]? (?:(?:${NAME}|\d{1,3}(?:st|nd|rd|th)) ){1,4}(?:${STREET})\b(?:,? (?:Apt|Suite|Unit)\.? ?\w+)?(?:, ${NAME}(?: ${NAME})?,? (?:[A-Z]{2} \d{5}|[A-Z]{1,2}\d\w? \d[A-Z]{2}))?`,
        "gu",
      ),
      /()\b\d{1,5} (?:[a-z]{2,20} ){1,2}(?:street|avenue|road|boulevard)\b/g,
      new RegExp(
        String.raw`()(?<!\p{L})${NAME}(?:stra(?:ß|ss)e|str\.|weg|platz|gasse|allee|straat|gatan| Stra(?:ß|ss)e) \d{1,4}[a-z]?(?:,? \d{4,5} ${NAME})?`,
        "gu",
      ),
      /()\b\d{1,4},? (?:rue|avenue|boulevard|impasse|chemin) [^\n,.;]{3,40}(?:, \d{5} \p{L}+)?/gu,
      /()(?<!\p{L})(?:Calle|Avenida|Rua|Via|Piazza|ул\.|улица) (?:d[aeo]l? )?\p{Lu}[\p{L} ]{2,40},? (?:д\. ?)?\d{1,5}/gu,
      /()\p{Script=Han}{2,20}[路街道]\d{1,5}[号號]|〒\d{3}-\d{4}[^\s、。]{0,40}/gu,
      /()\bP\.? ?O\.? Box \d+/gi,
    ],
  ],
];

/**
 * Text for other people to read: without secrets, home folders, emails, phone numbers, street and IP addresses, bank
 * numbers, or cloud account and resource ids. People's names have no shape to know them by, and stay.
 */
export function maskPrivate(text: string, userHome?: string): string {
  let masked = homeAsTilde(redact(text), userHome);
  for (const [mask, patterns] of DETAILS) {
    for (const pattern of patterns) masked = masked.replace(pattern, `$1${mask}`);
  }
  return masked;
}
