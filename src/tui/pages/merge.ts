import { ruleMatcher } from "../../lessons/repeats.ts";
import type { Waiting } from "../data/waiting.ts";
import { BLANK, matches, paragraph } from "../lines/rows.ts";
import { apart, dim, span } from "../lines/span.ts";
import { lazyRows, message, noMatch, type Page, type Scene } from "./page.ts";

const TITLE = "Merge into which lesson?";

/** The most alike first. */
export function mergePage(scene: Scene, candidate: Waiting): Page {
  const { state, view, width } = scene;
  const active = state.decisions.lessons.filter(({ status }) => status === "active");
  if (active.length === 0) return message(TITLE, width, "There is no lesson to merge into yet.", "Esc goes back.");
  const listed = active
    .filter(({ summary, solution }) => matches(view.search, summary, solution))
    .map((lesson) => ({ lesson, alike: ruleMatcher().compare(candidate.rule.solution, lesson.solution).score }))
    .sort((one, other) => other.alike - one.alike);
  if (listed.length === 0) return noMatch(TITLE, scene);
  return {
    title: TITLE,
    pinned: [...paragraph(span(candidate.rule.summary, "bold"), width, 2), BLANK],
    rows: lazyRows(listed, ({ lesson, alike }) => ({
      spans: apart([span(lesson.summary)], [dim(`${Math.round(100 * alike)}% alike`)], width),
      action: { type: "decide", choice: { verb: "merge", candidate, lesson } },
    })),
    isList: true,
    status: "The lesson keeps its wording, and gains the candidate's evidence.",
  };
}
