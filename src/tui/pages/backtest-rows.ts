import type { Backtest } from "../../backtest/backtest.ts";
import { describeTurns } from "../../backtest/backtest-check.ts";
import { isFirm, type Rule } from "../../lessons/lesson.ts";
import { plural } from "../../text/plural.ts";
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
  const asked = askBacktest(scene, rule, occurrences);
  if (!asked.value) return { figures: pendingRows(asked, scene.width), examples: [] };
  const { stopped, calls, examples } = asked.value;
  const { check } = asked.value;
  const [title, total, shown] = check
    ? ["Edits after which it would have sent the agent back", check.turns - check.kept, examples.matched]
    : isFirm(rule)
      ? ["Good calls that it would have stopped", stopped.fine, examples.stoppedFine]
      : ["Good calls that it matches", calls.fine, examples.fine];
  const rows = shown.map(({ id, at, excerpt }) => momentRow({ id, at, text: excerpt }));
  return {
    figures: paragraph(sentences(asked.value, rule), scene.width),
    examples: section(title, rows, total > rows.length ? `latest ${rows.length}` : ""),
  };
}

function sentences(result: Backtest, rule: Rule): Span[] {
  const { fired, firedInSessions, sessions, occurrences, calls, stopped, cannotTell } = result;
  const ahead =
    occurrences.known > 0 ? `, ahead of ${occurrences.ahead} of ${plural(occurrences.known, "occurrence")}` : "";
  const spans = [
    span(`Fires ${plural(fired, "time")} in ${firedInSessions} of ${plural(sessions, "session")}${ahead}.`),
  ];
  if (result.check) {
    const { turns, commands, held } = result.check;
    if (turns > 0) spans.push(span(` Kept ${describeTurns(result.check)}.`));
    if (commands > 0) spans.push(span(` Holds ${held} of ${plural(commands, "command")}.`));
  } else if (isFirm(rule)) {
    spans.push(
      span(` Stops ${plural(stopped.calls, "call")}, ${stopped.fine} of them good.`, stopped.fine > 0 ? "bad" : "good"),
    );
  } else if (calls.matched > 0)
    spans.push(span(` Matches ${plural(calls.matched, "call")}, ${calls.fine} of them good.`));
  if (cannotTell > 0) spans.push(span(` Cannot tell for ${plural(cannotTell, "session")}, whose checkout is gone.`));
  return spans;
}
