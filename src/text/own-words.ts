import { kindOfLine, pastedDocument } from "./pasted-line.ts";

/** Stands where something was taken out of a sentence, so that its neighbours never join into a phrase. */
export const GAP = "\ufffc";

export interface PromptParts {
  /** What the person wrote, line by line. */
  own: string;
  /** Logs, code and documents, marked or not. */
  pasted: string;
  /** Somebody else's words: lines after `>`, and text in quotation marks. */
  quoted: string;
  /** Whether an image or a pasted file was attached. */
  attached: boolean;
}

export interface OwnWordsOptions {
  /** Leaves inline code, quotation marks and URLs in their sentences, for text that will be shown. */
  keepInline?: boolean;
  /** The prompt's `pasted` column: the lines that the client marked as pasted. */
  pasted?: string | null;
}

type Lines = Record<"own" | "pasted" | "quoted", string[]>;

const ATTACHMENT = /\[(?:Image|Pasted|Attachment|Screenshot)\b[^\]\n]{0,300}\]|<\/?image\b[^>\n]{0,300}>/gi;
const INLINE_CODE = /`[^`\n]{1,500}`/g;
const URL = /\b(?:https?|file):\/\/[!#-;=?-~]*[\w/=#]/g;
const QUOTATION = /(?<!\d)"[^"\n]{1,500}"|“[^“”\n]{1,500}”|„[^„“\n]{1,500}“|«[^«»\n]{1,500}»|「[^「」\n]{1,500}」/g;
const QUOTED_LINE = /^ {0,3}>/;
const FENCE = /(`{3,}|^~{3,})/m;
const PASTE_IN_LINE = /(:) {1,3}(?=[❯➜$] |\w{0,30}(?:Error|Exception): |(?:error|fatal|panic): |npm error )/g;
/** These are a program's words even with no colon before them. */
const LOG_IN_LINE = /(?<=\S) (?=npm ERR! |npm error code |[45]\d\d [A-Z][A-Za-z ]{1,30}: http)/g;
const INDENTED_ITEM = /^\s+[-*•] /;
const PLAIN_REMARK = /^[\p{L}¿¡][\p{L}'’ ,]*[.?!？！。]*$/u;

/** The person's own words: a prompt without its pastes, logs, code, quotations, URLs and attachments. */
export function ownWords(text: string, options?: OwnWordsOptions): string {
  return setApart(text, options).own;
}

export function setApart(text: string, { keepInline = false, pasted }: OwnWordsOptions = {}): PromptParts {
  const unmarked = pasted ? withoutLines(text, pasted) : text;
  const bare = unmarked.replace(ATTACHMENT, "");
  const parts: Lines = { own: [], pasted: pasted ? [pasted] : [], quoted: [] };
  const blocks = splitAtFences(bare);
  const lines = blocks.flatMap(({ fenced, body }) =>
    fenced ? { text: body, kind: "pasted" as const } : sortLines(body),
  );
  const document = pastedDocument(lines.map(({ text, kind }) => (kind === "own" ? text : undefined)));
  for (const [index, { text, kind }] of lines.entries()) {
    parts[index >= document.start && index < document.end ? "pasted" : kind].push(text);
  }
  let own = parts.own.join("\n");
  if (!keepInline) {
    own = own.replace(INLINE_CODE, GAP).replace(QUOTATION, (quotation) => {
      parts.quoted.push(quotation.slice(1, -1));
      return GAP;
    });
    own = own.replace(URL, GAP);
  }
  return {
    own: own.trim(),
    pasted: parts.pasted.join("\n").trim(),
    quoted: parts.quoted.join("\n").trim(),
    attached: bare.length < unmarked.length,
  };
}

/** By lines and not by position, so that it still holds after either text is clipped or redacted. */
function withoutLines(text: string, pasted: string): string {
  const marked = new Set(pasted.split("\n").map((line) => line.trim()));
  return text
    .split("\n")
    .map((line) => (marked.has(line.trim()) ? "" : line))
    .join("\n");
}

/** People open a fence in mid-line, and often never close it. A shorter fence inside a longer one is content. */
function splitAtFences(text: string): { fenced: boolean; body: string }[] {
  const blocks = [];
  let open = "";
  for (const [index, piece] of text.split(FENCE).entries()) {
    if (index % 2 === 0) blocks.push({ fenced: open !== "", body: piece });
    else if (open === "") open = piece;
    else if (piece.startsWith(open)) open = "";
  }
  return blocks;
}

/**
 * Logs hold prose too, so a line between two pasted ones of one paragraph is pasted. An unsure line that follows a
 * pasted one is more of the paste, unless it is a closing remark such as "still broken". So is an indented
 * list item, which is how programs give an error's details.
 */
function sortLines(text: string): { text: string; kind: keyof Lines }[] {
  const lines = text
    .replace(PASTE_IN_LINE, "$1\n")
    .replace(LOG_IN_LINE, "\n")
    .trimEnd()
    .split(/\r?\n|\r/);
  const kinds = lines.map(kindOfLine);
  let lastPasted: number | undefined;
  for (const [index, line] of lines.entries()) {
    if (line.trim() === "") lastPasted = undefined;
    if (kinds[index] !== "pasted") continue;
    kinds.fill("pasted", lastPasted ?? index, index);
    lastPasted = index;
  }
  let inPaste = false;
  return lines.map((line, index) => {
    const kind = inPaste && INDENTED_ITEM.test(line) ? "unsure" : kinds[index];
    if (kind !== "unsure") inPaste = kind === "pasted";
    else if (inPaste && index === lines.length - 1 && PLAIN_REMARK.test(line)) inPaste = false;
    return { text: line, kind: QUOTED_LINE.test(line) ? "quoted" : inPaste ? "pasted" : "own" };
  });
}
