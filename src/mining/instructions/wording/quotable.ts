import { ruleOf } from "../../../lessons/lesson.ts";
import { wordingFaults } from "../../../lessons/wording-faults.ts";
import { REDACTED } from "../../../text/redact.ts";
import { oneLine } from "../../../text/terminal-safe.ts";

const MAX_QUOTE_CHARS = 140;
const SOUND_TEXT = "Text that is long enough to pass.";

/** Whether intake would let transcript text into a rule: it holds no link, secret, placeholder or override. */
export function isQuotable(text: string): boolean {
  const rule = ruleOf({ summary: text, problem: SOUND_TEXT, solution: SOUND_TEXT });
  return /\p{L}/u.test(text) && !text.includes(REDACTED) && wordingFaults(rule, { mined: true }).length === 0;
}

/** Up to `count` different texts, in quotation marks and joined. Empty if none can be quoted. */
export function quote(texts: string[], count: number): string {
  const quoted = new Map<string, string>();
  for (const text of texts) {
    if (quoted.size === count) break;
    const line = oneLine(text).replace(/[\s.,;:。\\]+$/, "");
    if (line.length <= MAX_QUOTE_CHARS && isQuotable(line)) quoted.set(line.toLowerCase(), `“${line}”`);
  }
  return [...quoted.values()].join(" and ");
}
