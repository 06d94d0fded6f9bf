import type { Figure } from "../../audit/selector.ts";
import type { Cell } from "../../reports/layout/table.ts";
import { open, paragraph, type Row } from "../lines/rows.ts";
import type { Span } from "../lines/span.ts";
import type { Action } from "../state/action.ts";
import { figureTitle } from "./figure-title.ts";
import { flattened } from "./moment-row.ts";
import type { Scene } from "./page.ts";

const BRACKET_CELLS = 2;
const MAX_QUOTED_CHARS = 90;

/** Opens the moments behind a figure. The recurrences of a rule are on the rule's own page. */
export function opening({ state }: Scene, { open: selector }: Figure): Action {
  if (selector.list === "recurrences") {
    const isLesson = state.decisions.lessons.some(({ id }) => id === selector.rule);
    return open({ name: isLesson ? "lesson" : "written", id: selector.rule });
  }
  return open({ name: "moments", title: figureTitle(selector), source: { selector }, asOf: state.stamps });
}

export function spanOf(scene: Scene, { text, figure, quiet }: Cell): Span {
  return { text, tone: quiet ? "dim" : figure && "bold", action: figure && opening(scene, figure) };
}

export function sentenceRows(scene: Scene, sentence: Cell[]): Row[] {
  const spans = sentence.map((cell) => {
    const text =
      cell.text.length > MAX_QUOTED_CHARS ? `${flattened(cell.text).slice(0, MAX_QUOTED_CHARS)}…` : cell.text;
    return spanOf(scene, { ...cell, text });
  });
  return paragraph(spans, scene.width - BRACKET_CELLS);
}
