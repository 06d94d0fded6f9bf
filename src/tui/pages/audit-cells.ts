import type { Figure } from "../../audit/selector.ts";
import type { Cell } from "../../reports/layout/table.ts";
import { open, paragraph, type Row } from "../lines/rows.ts";
import type { Span } from "../lines/span.ts";
import type { Action } from "../state/action.ts";
import { figureTitle } from "./figure-title.ts";
import type { Scene } from "./page.ts";

const BRACKET_CELLS = 2;

/** Opens the moments behind a figure. The recurrences of a rule are on the rule's own page. */
export function opening({ state }: Scene, { open: selector, title }: Figure & { title?: string }): Action {
  if (selector.list === "recurrences") {
    const isLesson = state.decisions.lessons.some(({ id }) => id === selector.rule);
    return open({ name: isLesson ? "lesson" : "written", id: selector.rule });
  }
  return open({ name: "moments", title: figureTitle(selector, title), source: { selector }, asOf: state.stamps });
}

export function spanOf(scene: Scene, { text, figure, quiet, candidate, title }: Cell): Span {
  const waiting = candidate && scene.state.queue?.candidates.find(({ id }) => id === candidate);
  const action = waiting ? open({ name: "candidate", id: waiting.id }) : figure && opening(scene, { ...figure, title });
  return { text, tone: quiet ? "dim" : figure && "bold", action };
}

export function sentenceRows(scene: Scene, sentence: Cell[]): Row[] {
  const spans = sentence.map((cell) => spanOf(scene, cell));
  return paragraph(spans, scene.width - BRACKET_CELLS);
}
