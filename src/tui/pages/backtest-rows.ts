import type { Backtest } from "../../backtest/backtest.ts";
import { describeBacktest } from "../../backtest/describe.ts";
import { isFirm, type Rule } from "../../lessons/lesson.ts";
import { paragraph, type Row, section } from "../lines/rows.ts";
import { type Span, span } from "../lines/span.ts";
import { momentRow } from "./moment-row.ts";
import { pendingRows, type Scene } from "./page.ts";

const EXAMPLES = 3;
const STOPPED_EXAMPLES = 50;

export function askBacktest({ ask }: Scene, rule: Rule, occurrences: string[]) {
  return ask("backtest", { rule, occurrences, examples: isFirm(rule) ? STOPPED_EXAMPLES : EXAMPLES });
}

/** What the rule would have done, had it been in force all along, and the examples that matter for its type. */
export function backtestRows(scene: Scene, rule: Rule, occurrences: string[]): { figures: Row[]; examples: Row[] } {
  // It is said at every start, so it would always be in time.
  if (rule.type === "protocol") return { figures: [], examples: [] };
  const asked = askBacktest(scene, rule, occurrences);
  if (!asked.value) return { figures: pendingRows(asked, scene.width), examples: [] };
  const { stopped, calls, examples } = asked.value;
  const { check } = asked.value;
  const [title, total, shown] = check
    ? ["Edits after which it would have sent the agent back", check.turns - check.kept, examples.matched]
    : isFirm(rule)
      ? ["Good calls that it would have stopped", stopped.fine, examples.stoppedFine]
      : ["Calls that it matches, though they worked", calls.fine, examples.fine];
  const rows = shown.map(({ id, at, excerpt }) => momentRow({ id, at, text: excerpt }));
  return {
    figures: paragraph(sentences(asked.value, rule), scene.width),
    examples: section(title, rows, total > rows.length ? `latest ${rows.length}` : ""),
  };
}

function sentences(result: Backtest, { type }: Rule): Span[] {
  return describeBacktest(result, type).map(({ text, harm }, index) =>
    span(`${index > 0 ? " " : ""}${text}`, harm === undefined ? undefined : harm > 0 ? "bad" : "good"),
  );
}
