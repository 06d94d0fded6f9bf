import { day } from "../../text/day.ts";
import { plural } from "../../text/plural.ts";
import type { Waiting } from "../data/waiting.ts";
import { BLANK, field, hanging, LABEL_CELLS, open, paragraph, type Row, section } from "../lines/rows.ts";
import { dim, span } from "../lines/span.ts";
import { backtestRows } from "./backtest-rows.ts";
import { commandDiff } from "./command-diff.ts";
import { flattened, momentRow } from "./moment-row.ts";
import { message, type Page, pendingRows, type Scene } from "./page.ts";
import { ruleRows, summaryRows } from "./rule-rows.ts";

const MAX_EVIDENCE = 12;
const MAX_EXCEPTIONS = 5;
const DIFF_LINES = 2;
const CRAMPED_CELLS = 56;
const CRAMPED_WHY_LINES = 2;

export function candidatePage(scene: Scene, id: string): Page {
  const { state, width } = scene;
  const candidate = state.queue?.candidates.find((one) => one.id === id);
  if (!candidate) return message("Candidate", width, "This candidate is no longer waiting.", "Esc goes back.");
  const { rule, kind, basis, families, projects, why, faults, exceptions } = candidate;
  const where =
    projects.length > 2 ? `${plural(projects.length, "project")}: ${projects.join(", ")}` : projects.join(", ");
  const { evidence, opposite, loading } = evidenceRows(scene, candidate);
  const { figures, examples } = backtestRows({ ...scene, width: width - LABEL_CELLS }, rule, basis.moments);
  const labelledFigures = figures.map(({ spans }, line) => ({
    spans: [dim((line ? "" : "backtest").padEnd(LABEL_CELLS)), ...spans],
  }));
  // Beside the queue of a small terminal, some evidence should still be in sight.
  const cramped = width < CRAMPED_CELLS;
  const rows: Row[] = [
    ...summaryRows(rule, width),
    ...faults.flatMap((fault) => hanging(span("✗", "bad"), 2, [span(`Edit it first: ${fault}`, "bad")], width)),
    ...(exceptions.length > 0
      ? paragraph(span(`! You asked for the opposite ${plural(exceptions.length, "time")}.`, "notable"), width)
      : []),
    ...(cramped ? [] : [BLANK]),
    ...ruleRows(rule, width),
    ...field("why", why.join("; "), width, cramped ? CRAMPED_WHY_LINES : undefined),
    ...(rule.scopes.length > 0 && projects.length === 1 ? [] : field("seen in", where, width)),
    ...labelledFigures,
    ...section("Exceptions", opposite),
    ...section("Evidence", evidence),
    ...examples,
  ];
  const title = `${kind} · ${plural(basis.moments.length, "time")} in ${plural(families, "family")}`;
  const first = rows.findIndex(({ action }) => action);
  // The cursor starts on the evidence, unless that would scroll the rule out of sight.
  const start = first < scene.height ? Math.max(first, 0) : 0;
  return {
    title,
    rows,
    subject: { candidate },
    start,
    follow: scene.view.cursor === undefined ? 0 : undefined,
    loading,
  };
}

function evidenceRows({ ask, state, width }: Scene, { rule, basis, fixes, exceptions }: Waiting) {
  const fixOf = new Map(fixes.map(({ failed, fix }) => [failed, fix]));
  // A failure with its fix says the most, so those come first.
  const latestFirst = basis.moments
    .toReversed()
    .sort((one, other) => Number(fixOf.has(other)) - Number(fixOf.has(one)));
  const shown = latestFirst.slice(0, MAX_EVIDENCE);
  const opposed = exceptions.slice(-MAX_EXCEPTIONS);
  const ids = [...shown, ...shown.flatMap((id) => fixOf.get(id) ?? []), ...opposed];
  const asked = ask("evidence", { ids, topic: rule.summary });
  if (!asked.value) return { evidence: pendingRows(asked, width), opposite: [], loading: !asked.error };
  const moments = new Map(asked.value.map((moment) => [moment.id, moment]));
  const rowsOf = (id: string): Row[] => {
    const [moment, fix] = [moments.get(id), moments.get(fixOf.get(id) ?? "")];
    if (!moment || !fix) return moment ? [momentRow(moment)] : [];
    const { action } = momentRow({ ...moment, fix: fix.id });
    return [
      { spans: [dim(`${day(moment.at)} `), span(flattened(moment.error ?? ""))], action },
      ...commandDiff(flattened(moment.text), flattened(fix.text), width, DIFF_LINES),
    ];
  };
  const rest = (title: string, ids: string[], listed: number): Row[] => {
    const action = open({ name: "moments", title, source: { ids }, asOf: state.stamps });
    return ids.length > listed ? [{ spans: [span(`all ${ids.length}…`, "accent")], action }] : [];
  };
  return {
    evidence: [...shown.flatMap(rowsOf), ...rest("Evidence", basis.moments, MAX_EVIDENCE)],
    opposite: [...opposed.flatMap(rowsOf), ...rest("Exceptions", exceptions, MAX_EXCEPTIONS)],
    loading: false,
  };
}
