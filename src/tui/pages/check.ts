import { isFirm, type Rule } from "../../lessons/lesson.ts";
import { BLANK, hanging, paragraph, type Row, section } from "../lines/rows.ts";
import { span } from "../lines/span.ts";
import { isReworded } from "../state/draft.ts";
import type { Draft } from "../state/state.ts";
import { askBacktest, backtestRows } from "./backtest-rows.ts";
import { withEvidence } from "./own-lesson.ts";
import { message, type Page, pendingRows, type Scene } from "./page.ts";
import { summaryRows, TYPE_MEANINGS } from "./rule-rows.ts";

/** Whether the draft can be saved, and its backtest, beside the form. */
export function checkPage(scene: Scene, draft: Draft): Page {
  if (draft.rule.solution === "") return message("Before you save", scene.width, "Say what the agent should do.");
  const { figures, examples } = backtestRows(scene, draft.rule, occurrencesOf(scene, draft));
  const evidence = withEvidence(scene, draft).rows;
  return {
    title: "Before you save",
    rows: [...intakeRows(scene, draft), ...section("On your history", figures), ...examples, ...evidence],
  };
}

/** The backtest of a nudge, check or guard, shown for confirmation before it is saved. */
export function confirmPage(scene: Scene, draft: Draft): Page {
  const { rule } = draft;
  const occurrences = occurrencesOf(scene, draft);
  const { value, error } = askBacktest(scene, rule, occurrences);
  const { figures, examples } = backtestRows(scene, rule, occurrences);
  const harmless = value && !value.check && isFirm(rule) && value.stopped.fine === 0;
  const intake = askIntake(scene, draft);
  const refused = Boolean(intake.value?.length);
  const rows = [
    ...summaryRows(rule, scene.width),
    ...paragraph(span(meaningOf(rule)), scene.width),
    ...section("It cannot be saved", refused ? intakeRows(scene, draft) : [], "Esc goes back to mend it"),
    ...section("On your history", figures),
    ...(harmless
      ? [BLANK, ...paragraph(span("It would have stopped no call that worked.", "good"), scene.width)]
      : examples),
  ];
  const confirmable = value !== undefined && intake.value?.length === 0;
  return {
    title: `Make it a ${rule.type}?`,
    rows,
    start: 0,
    loading: !value && !error,
    confirmable,
    savable: withEvidence(scene, draft).savable,
  };
}

function meaningOf({ type }: Rule): string {
  return `A ${type} ${TYPE_MEANINGS[type]}.`;
}

function askIntake({ ask }: Scene, draft: Draft) {
  const lesson = "lesson" in draft.of ? draft.of.lesson : undefined;
  return ask("intake", {
    rule: draft.rule,
    mined: ("candidate" in draft.of || ("own" in draft.of && draft.of.own.ids.length > 0)) && !isReworded(draft),
    lesson,
  });
}

function intakeRows(scene: Scene, draft: Draft): Row[] {
  const { width } = scene;
  const asked = askIntake(scene, draft);
  if (!asked.value) return pendingRows(asked, width);
  if (asked.value.length === 0) return [{ spans: [span("✓ It can be saved", "good")] }];
  return asked.value.flatMap((reason) => hanging(span("✗", "bad"), 2, [span(reason, "bad")], width));
}

function occurrencesOf(scene: Scene, draft: Draft): string[] {
  const { of } = withEvidence(scene, draft).savable ?? draft;
  if ("own" in of) return of.own.basis.moments;
  if ("candidate" in of) return of.candidate.basis.moments;
  if ("written" in of) return of.written.evidence.map(({ id }) => id);
  return scene.ask("known", { id: of.lesson }).value ?? [];
}
