import { ARGUMENT } from "../../mining/candidate.ts";
import { KIND_TEXTS } from "../../queue/kind-text.ts";
import { day } from "../../text/day.ts";
import { plural } from "../../text/plural.ts";
import type { Waiting } from "../data/waiting.ts";
import { field, hanging, LABEL_CELLS, open, paragraph, type Row, section } from "../lines/rows.ts";
import { dim, span } from "../lines/span.ts";
import { currentView, type Owner } from "../state/state.ts";
import { backtestRows } from "./backtest-rows.ts";
import { commandDiff } from "./command-diff.ts";
import { asEvidence, flattened, momentRow } from "./moment-row.ts";
import { message, type Page, pendingRows, type Scene } from "./page.ts";
import { ruleRows, summaryRows } from "./rule-rows.ts";

const MAX_EVIDENCE = 12;
const MAX_EXCEPTIONS = 5;
const DIFF_LINES = 2;

export function candidatePage(scene: Scene, id: string): Page {
  const { state, width } = scene;
  const candidate = state.queue?.candidates.find((one) => one.id === id);
  if (!candidate)
    return message(
      "Candidate",
      width,
      "This candidate is no longer waiting.",
      "It was decided, or has too little evidence left. Esc goes back, and u undoes your last decision.",
    );
  const { rule, kind, basis, families, projects, command } = candidate;
  const where =
    projects.length > 2 ? `${plural(projects.length, "project")}: ${projects.join(", ")}` : projects.join(", ");
  const { evidence, opposite, loading } = evidenceRows(scene, candidate);
  const { figures, examples } = command
    ? { figures: [], examples: [] }
    : backtestRows({ ...scene, width: width - LABEL_CELLS }, rule, basis.moments);
  const labelledFigures = figures.map(({ spans }, line) => ({
    spans: [dim((line ? "" : "backtest").padEnd(LABEL_CELLS)), ...spans],
  }));
  const isOpen = currentView(state).place.name === "candidate";
  const rows: Row[] = [
    ...draftedRows(candidate, width),
    ...(rule.scopes.length > 0 && projects.length === 1 ? [] : field("seen in", where, width)),
    ...labelledFigures,
    ...section("Exceptions", opposite),
    ...section("Evidence", evidence, isOpen ? "press - on a wrong one to take it out" : ""),
    ...examples,
  ];
  const title = `${KIND_TEXTS[kind]} · ${plural(basis.moments.length, "time")} in ${plural(families, "conversation")}`;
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

/** What accepting it would save, and why it is offered. */
export function draftedRows({ rule, why, faults, exceptions, command, agents }: Waiting, width: number): Row[] {
  if (command) {
    return [
      ...summaryRows({ summary: `Save it as the command "${command.name}" for ${agents.join(" and ")}` }, width),
      ...field("request", command.template.join(ARGUMENT), width),
      ...(command.examples.length > 0 ? field("argument", `such as ${command.examples.join("; ")}`, width, 2) : []),
      ...field("why", why.join("; "), width),
    ];
  }
  // A summary that only shortens the solution would say it twice.
  const shown = saysAllOf(rule.solution, rule.summary) ? { ...rule, summary: rule.solution.replace(/\.$/, "") } : rule;
  return [
    ...summaryRows(shown, width),
    ...faults.flatMap((fault) => hanging(span("✗", "bad"), 2, [span(`Edit it first: ${fault}`, "bad")], width)),
    ...(exceptions.length > 0
      ? paragraph(span(`! You asked for the opposite ${plural(exceptions.length, "time")}.`, "notable"), width)
      : []),
    ...ruleRows(shown, width),
    ...field("why", why.join("; "), width),
  ];
}

/** Whether it has all the words of the other, whose last may be cut short. */
function saysAllOf(text: string, other: string): boolean {
  const wordsOf = (some: string) =>
    some
      .toLowerCase()
      .split(/[\s.;:,…]+/)
      .filter(Boolean);
  const said = wordsOf(text).join(" ");
  return said.startsWith(wordsOf(other).join(" "));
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
  const owner = { of: basis.candidate, beside: basis.moments };
  const citedRows = (id: string) =>
    rowsOf(id).map((row) => asEvidence(row, { ...owner, moment: id, text: moments.get(id)?.text ?? "", counts: true }));
  const rest = (title: string, ids: string[], listed: number, of?: Owner): Row[] => {
    const action = open({ name: "moments", title, source: { ids }, asOf: state.stamps, of });
    return ids.length > listed ? [{ spans: [span(`all ${ids.length}…`, "accent")], action }] : [];
  };
  return {
    evidence: [...shown.flatMap(citedRows), ...rest("Evidence", basis.moments, MAX_EVIDENCE, owner)],
    opposite: [...opposed.flatMap(rowsOf), ...rest("Exceptions", exceptions, MAX_EXCEPTIONS)],
    loading: false,
  };
}
