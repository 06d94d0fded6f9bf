import { isFirm, type Rule } from "../../lessons/lesson.ts";
import { BLANK, hanging, heading, paragraph, type Row, section } from "../lines/rows.ts";
import { span } from "../lines/span.ts";
import { isReworded } from "../state/draft.ts";
import type { Draft, State } from "../state/state.ts";
import { askBacktest, backtestRows } from "./backtest-rows.ts";
import { type Page, pendingRows, type Scene } from "./page.ts";
import { summaryRows, TYPE_MEANINGS } from "./rule-rows.ts";

/** Whether the draft can be saved, and its backtest, beside the form. */
export function checkPage(scene: Scene, draft: Draft): Page {
  const { figures, examples } = backtestRows(scene, draft.rule, occurrencesOf(scene.state, draft));
  return {
    title: "Checks",
    rows: [heading("Intake"), ...intakeRows(scene, draft), ...section("Backtest", figures), ...examples],
  };
}

/** The backtest of a nudge, check or guard, shown for confirmation before it is saved. */
export function confirmPage(scene: Scene, draft: Draft): Page {
  const { rule } = draft;
  const occurrences = occurrencesOf(scene.state, draft);
  const { value, error } = askBacktest(scene, rule, occurrences);
  const { figures, examples } = backtestRows(scene, rule, occurrences);
  const harmless = value && !value.check && isFirm(rule) && value.stopped.fine === 0;
  const intake = askIntake(scene, draft);
  const refused = Boolean(intake.value?.length);
  const rows = [
    ...summaryRows(rule, scene.width),
    ...paragraph(span(meaningOf(rule)), scene.width),
    ...section("Intake", refused ? intakeRows(scene, draft) : [], "Esc goes back to mend it"),
    ...section("Backtest", figures),
    ...(harmless ? [BLANK, ...paragraph(span("It would have stopped no good call.", "good"), scene.width)] : examples),
  ];
  const confirmable = value !== undefined && intake.value?.length === 0;
  return { title: `Make it a ${rule.type}?`, rows, start: 0, loading: !value && !error, confirmable };
}

function meaningOf({ type }: Rule): string {
  return `A ${type}${isFirm({ type }) ? "" : " is"} ${TYPE_MEANINGS[type]}.`;
}

function askIntake({ ask }: Scene, draft: Draft) {
  const lesson = "lesson" in draft.of ? draft.of.lesson : undefined;
  return ask("intake", { rule: draft.rule, mined: "candidate" in draft.of && !isReworded(draft), lesson });
}

function intakeRows(scene: Scene, draft: Draft): Row[] {
  const { width } = scene;
  const asked = askIntake(scene, draft);
  if (!asked.value) return pendingRows(asked, width);
  if (asked.value.length === 0) return [{ spans: [span("✓ passes", "good")] }];
  return asked.value.flatMap((reason) => hanging(span("✗", "bad"), 2, [span(reason, "bad")], width));
}

function occurrencesOf({ decisions }: State, { of }: Draft): string[] {
  if ("candidate" in of) return of.candidate.basis.moments;
  if ("written" in of) return of.written.evidence.map(({ id }) => id);
  return decisions.lessons.find(({ id }) => id === of.lesson)?.bases.flatMap(({ moments }) => moments) ?? [];
}
