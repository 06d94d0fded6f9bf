import { plural } from "../../text/plural.ts";
import { BLANK, paragraph, type Row, section } from "../lines/rows.ts";
import { dim } from "../lines/span.ts";
import { all } from "../state/action.ts";
import { openDraft, ownDraft } from "../state/draft.ts";
import type { Draft, Place } from "../state/state.ts";
import { momentRow } from "./moment-row.ts";
import { type Page, pending, type Scene } from "./page.ts";

/** It gives way to the form once the lesson is drafted. */
export function startPage({ ask, width }: Scene, { source, topic, theme }: Place & { name: "start" }): Page {
  const asked = ask("lessonFrom", { source, topic, theme });
  const page = pending("Drafting a lesson", width, asked);
  if (!asked.value) return page;
  const { ids, basis, rule } = asked.value;
  return { ...page, leadsTo: all({ type: "back" }, openDraft(ownDraft({ ids, basis }, rule))) };
}

function promptsTitle(chosen: number, alike: number): string {
  if (chosen === 0) return `${plural(alike, "prompt")} worded like it`;
  return `${plural(chosen, "prompt")} that you chose${alike > 0 ? `, and ${alike} worded like it` : ""}`;
}

/**
 * The evidence of a lesson that the person started follows its wording. `savable` is the draft with that evidence, and
 * is missing while it loads.
 */
export function withEvidence({ ask, state: { typing }, width }: Scene, draft: Draft): { savable?: Draft; rows: Row[] } {
  if (!("own" in draft.of)) return { savable: draft, rows: [] };
  const { ids, basis } = draft.of.own;
  const { solution } = typing?.into === "field" ? typing.before : draft.rule;
  if (solution === "") return { savable: draft, rows: [] };
  const isReworded = basis.kind !== "mistake" && solution !== draft.original.solution;
  const asked = isReworded
    ? ask("saying", { solution, ids })
    : ask("evidence", { ids: basis.moments, topic: solution });
  // A lesson can be written without any history.
  if (asked.error) return { savable: draft, rows: [] };
  if (!asked.value) return { rows: [BLANK, ...paragraph(dim("Looking for prompts that say the same…"), width)] };
  const moments = asked.value.map(({ id }) => id);
  const alike = moments.filter((id) => !ids.includes(id)).length;
  const title =
    basis.kind === "mistake"
      ? `It failed ${plural(moments.length, "time")}`
      : promptsTitle(moments.length - alike, alike);
  return {
    savable: { ...draft, of: { own: { ids, basis: { ...basis, moments } } } },
    rows: section(
      title,
      asked.value.toReversed().map((moment) => momentRow(moment)),
    ),
  };
}
