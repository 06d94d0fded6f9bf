const LINE_BREAK = /[\n\r\u2028\u2029]/;
const LIST_MARK = /^(?:[-*+•❯#]+|\(?(?:\d{1,2}|[a-zA-Z])[.)])\s+/;
const END_INSIDE = /[.!?]["')\]”’*]*\s|[。！？؟।]./;
// A full stop, "!" or "?" in code, in a word or in an abbreviation such as "e.g." ends no sentence.
const NO_END = /`[^`]{1,500}`|[.!?](?=\.?[\w/=])|(?<=\b[a-z]\.[a-z]|\bvs)\./gi;
// Unicode's rules end no sentence before a small letter, but people type "it broke. fix it".
const SMALL_START = /(?<=\.["')\]”’*]{0,3}\s{1,3})[^\s\dA-Z]/g;
// The segmenter's iterator is quadratic in the length of its input, so a long line is cut at a space first.
const PIECE = /[\s\S]{1,2000}(?:$|(?<=[.!?]\s|[。！？]))|[\s\S]{1,2000}\s|[\s\S]{1,2000}/g;
const CLAUSE_END = /[,;:](?:\s+|$)|[，；：、]|\s[-–]+>?\s|—|\s\(|\)(?:\s|$)|[（）]/;

let segmenter: Intl.Segmenter | undefined;

/** The sentences of a text in any language, each as it was typed but for a list's mark. A line break ends one too. */
export function sentences(text: string): string[] {
  const found: string[] = [];
  for (const whole of text.split(LINE_BREAK)) {
    const line = whole.trim().replace(LIST_MARK, "");
    // Most lines are one sentence, and the segmenter costs far more than this test.
    if (END_INSIDE.test(line)) for (const piece of line.match(PIECE) ?? []) splitInto(found, piece);
    else if (line) found.push(line);
  }
  return found;
}

function splitInto(found: string[], line: string): void {
  segmenter ??= new Intl.Segmenter("en", { granularity: "sentence" });
  const masked = line.replace(NO_END, (inner) => "X".repeat(inner.length)).replace(SMALL_START, "X");
  for (const { index, segment } of segmenter.segment(masked)) {
    const sentence = line.slice(index, index + segment.length).trim();
    if (sentence) found.push(sentence);
  }
}

/** The parts of a sentence between its commas, colons, dashes and brackets. */
export function clauses(sentence: string): string[] {
  return sentence
    .split(CLAUSE_END)
    .map((clause) => clause.trim())
    .filter(Boolean);
}
