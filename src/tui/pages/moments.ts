import type { Listed } from "../../audit/list-figure.ts";
import { marksOn } from "../../lessons/evidence-marks.ts";
import type { Relabel } from "../../lessons/journal.ts";
import type { Row } from "../lines/rows.ts";
import { cell, dim, span } from "../lines/span.ts";
import type { Place, State } from "../state/state.ts";
import { asEvidence, momentRow, toneOfLabel } from "./moment-row.ts";
import { message, noMatch, type Page, pending, type Scene } from "./page.ts";

const PART_ROWS = 200;
const LABEL_CELLS = 12;

export function momentsPage(scene: Scene, { title, source, asOf, of }: Place & { name: "moments" }): Page {
  const { state, view, ask, width, height } = scene;
  const partAt = (index: number) => {
    const from = index - (index % PART_ROWS);
    return ask("moments", { source, asOf, search: view.search, from, count: PART_ROWS });
  };
  const first = partAt(0);
  if (!first.value) return pending(title, width, first);
  const { total } = first.value;
  if (total === 0)
    return view.search ? noMatch(title, scene) : message(title, width, "There are none.", "Esc goes back.");
  // The parts just out of sight load ahead of the cursor.
  for (const step of [0, height, -height]) partAt(Math.max(0, Math.min(total - 1, (view.cursor ?? 0) + step)));
  const marks = of && marksOn(state.decisions, { id: of.of });
  const hasLabels = total > PART_ROWS || first.value.part.some((moment) => labelOf(state, moment) !== "");
  const listedRow = (moment: Listed) => momentListRow(state, moment, hasLabels);
  const at = (index: number): Row => {
    const moment = partAt(index).value?.part[index % PART_ROWS];
    if (!moment) return { spans: [dim("…")] };
    if (!of) return listedRow(moment);
    const mark = marks?.get(moment.id);
    const row = listedRow(
      mark === undefined ? moment : { ...moment, text: `(${mark ? "counted" : "taken out"}) ${moment.text}` },
    );
    const isDoubtful = of.isDoubtful && mark === undefined;
    return asEvidence(row, { ...of, moment: moment.id, text: moment.text, counts: mark ?? !isDoubtful, isDoubtful });
  };
  return {
    title,
    rows: { length: total, at },
    isList: true,
    status: "Latest first. + means you had said it before, and * that you labelled it.",
  };
}

function labelOf({ decisions }: State, { id, label }: Listed): string {
  const own = decisions.relabels.get(id);
  if (own) return `${own.verdict}${own.repeat ? "+" : ""}*`;
  return label === "prompt" ? "" : label;
}

function momentListRow(state: State, moment: Listed, hasLabels: boolean): Row {
  const judged = state.decisions.relabels.get(moment.id) ?? judgedAs(moment.label);
  const label = labelOf(state, moment);
  const row = momentRow(
    moment,
    ...(hasLabels ? [...cell([span(label, toneOfLabel(label))], LABEL_CELLS), span(" ")] : []),
  );
  return { ...row, subject: moment.kind === "prompt" ? { prompt: { id: moment.id, ...judged } } : undefined };
}

function judgedAs(label: string): Relabel {
  const verdict = (["correction", "failure"] as const).find((one) => label.startsWith(one)) ?? "none";
  return { verdict, repeat: label.endsWith("+") };
}
