// A pasted review reads like the person's own prose, so `ownWords` may keep it. For giving permission that is too
// lenient: here, whatever the person presents as somebody else's words is left out too.
import { ownWords } from "../../../text/own-words.ts";
import { kindOfLine } from "../../../text/pasted-line.ts";
import { anyOf } from "./any-of.ts";

const SOURCE = anyOf(
  `reviews? reviewer comments? feedback logs? output e-?mail messages? repl(?:y|ies) response report thread transcript chat
  issue ticket error readme docs?`,
);
const SAYS = anyOf(
  "says? said wrote writes replied commented suggest(?:s|ed) reports? prints? printed reads posted sent got pasted?",
);
const READS = anyOf("summari[sz]e explain translate rephrase rewrite proofread read understand think thoughts does");
// "Here is the review:", "Sam wrote:", "Summarise this:", and the heading of a comment or a mail.
const INTRODUCES = new RegExp(
  String.raw`\b(?:(?<!\bmy )${SOURCE}|(?<!\b(?:i|just) )${SAYS})\b(?:[^:.\n]{0,30}:(?=\s)|[^:\n]{0,60}:(?=\n))|` +
    String.raw`\b(?:here(?:'s|’s| is| are)|below is|pasting|pasted|forward(?:ed|ing))\b(?! my)[^\n]{0,60}\b${SOURCE}\b[^\n]{0,80}(?=\n)|` +
    String.raw`\b${READS}\b[^:.\n]{0,12}\b(?:this|these|the following)\b[^:\n]{0,30}:(?=\s)|` +
    String.raw`^\S{1,40} (?:commented|reviewed|left a comment|requested changes|approved these)\b.*|^(?:from|subject): .*|^#{1,3} (?!task).{0,20}\breview\b.*`,
  "im",
);
const SET_APART = /^\s*(?:```|~~~|>|["“])/;
const ENDS_PASTE = /\n(?:-{3,}|={3,})\n(?=[^\n]*$)/;
// "Fix these and push", after a paste.
const ABOUT_PASTE =
  /^(?:\w+,? ){0,3}(?:fix|address|apply|handle|resolve|do|implement) (?:it|that|this|these|those|them|all|both|the above|everything)\b/i;
// "That is Sam's review. What do you think?", after a paste.
const OWNS_UP = new RegExp(
  String.raw`^(?:\^|(?:that|this|these|those|(?:the )?above)(?:'s|’s| is| was| are| came)\b(?! my)[^.\n]{0,40}\b(?:${SOURCE}|${SAYS}|from)\b|.{0,40}\b(?:this|that|the above) (?:review|comment|feedback|e-?mail|log)\b.{0,30}\?)`,
  "i",
);
const OWN_LABEL = anyOf(
  `todo tasks? steps? goal plan request notes? also then next now first second third last(?:ly)? finally afterwards? ok(?:ay)? yes no
  please important edit update ps again otherwise question q\\d* a\\d* fix feat chore bug action actions reminder actually`,
);
// A line of a chat: "sam: push it".
const SPEAKER = new RegExp(
  String.raw`^(?!${OWN_LABEL}:)(?:<[\w.-]{2,30}>|@?[a-z][\w.[\]-]{1,30}(?: \([^)\n]{1,30}\))?:) .*`,
  "gim",
);

/** The part of a typed prompt that can give an order. */
export function spokenWords(typed: string, pasted?: string | null): string {
  // Where the client has marked the paste, there is no need to guess where it ends.
  const text = pasted ? typed : withoutPaste(typed.replaceAll("\r\n", "\n"));
  return ownWords(text, { keepInline: true, pasted }).replace(SPEAKER, "");
}

function withoutPaste(text: string): string {
  const lastBreak = text.lastIndexOf("\n");
  const lastLine = text.slice(lastBreak + 1);
  if (lastBreak > 0 && OWNS_UP.test(lastLine)) return lastLine;
  const found = INTRODUCES.exec(text);
  if (!found) return text;
  const start = found.index + found[0].length;
  const [intro, rest] = [text.slice(0, start), text.slice(start)];
  if (SET_APART.test(rest)) return text;
  const end = ENDS_PASTE.exec(rest);
  if (end) return `${intro}\n\n${rest.slice(end.index + end[0].length)}`;
  const above = text.slice(start, Math.max(start, lastBreak));
  const afterLog = kindOfLine(above.trimEnd().split("\n").at(-1) ?? "") === "pasted";
  const apart = above.trim() !== "" && above.endsWith("\n");
  const isOwn = ABOUT_PASTE.test(lastLine) ? afterLog || (apart && !intro.includes("?")) : afterLog && apart;
  return isOwn ? `${intro}\n\n${lastLine}` : intro;
}
