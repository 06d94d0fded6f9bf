/** One bullet or paragraph of an instruction file. */
export interface Statement {
  text: string;
  /** Where it starts, from 1. */
  line: number;
  lastLine: number;
  /** A heading or a table row. */
  label: boolean;
}

const FENCE = /^\s*(?:```|~~~)/;
const BULLET = /^\s*(?:[-*+]|\d{1,3}[.)])\s+(?:\[[ x]\]\s+)?/;
const STANDS_ALONE = /^\s*(?:#{1,6}\s|\|)/;

/** The statements of a Markdown text, without its front matter and code blocks. A wrapped line joins the one above. */
export function statementsOf(markdown: string): Statement[] {
  const lines = markdown.split(/\r?\n/);
  const bodyStart = lines[0] === "---" ? lines.indexOf("---", 1) + 1 : 0;
  const statements: Statement[] = [];
  let open: Statement | undefined;
  let inCode = false;
  for (const [index, written] of lines.entries()) {
    const fence = FENCE.test(written);
    if (fence) inCode = !inCode;
    const skipped = index < bodyStart || inCode || fence;
    const text = skipped
      ? ""
      : written
          .replace(BULLET, "")
          .replace(/<!--[^<>]*-->|\*\*|^#+ |^> /g, "")
          .trim();
    if (!text || BULLET.test(written) || STANDS_ALONE.test(written)) open = undefined;
    if (!text) continue;
    if (open) {
      open.text += ` ${text}`;
      open.lastLine = index + 1;
    } else {
      const statement = { text, line: index + 1, lastLine: index + 1, label: STANDS_ALONE.test(written) };
      statements.push(statement);
      if (!statement.label) open = statement;
    }
  }
  return statements;
}
