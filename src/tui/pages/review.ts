import type { CandidateKind } from "../../lessons/lesson.ts";
import { headingOf, KIND_TEXTS } from "../../queue/kind-text.ts";
import { ledgerLine } from "../../queue/ledger.ts";
import type { Waiting } from "../data/waiting.ts";
import { BLANK, heading, matches, open, paragraph, type Row } from "../lines/rows.ts";
import { apart, dim, span, type Tone } from "../lines/span.ts";
import type { State } from "../state/state.ts";
import { draftedRows } from "./candidate.ts";
import { lazyRows, message, noMatch, type Page, pending, type Scene } from "./page.ts";

const TITLE = "Queue";
/** From this width the selected candidate is beside the queue, and not below it. */
export const WIDE_QUEUE_COLUMNS = 120;

/** A queue of at most this many says how to add what it missed. */
const SHORT_QUEUE = 2;
const MISSED = "Missed something? Press d, open a line, and press L on a prompt. Or press 3, then n, to write it.";

const KIND_TONES: Record<CandidateKind, Tone> = {
  instruction: "accent",
  deep: "accent",
  mistake: "bad",
  tag: "bad",
  insight: "bad",
  stated: "notable",
  command: "good",
};

export function reviewPage(scene: Scene): Page {
  const { state, ask, width } = scene;
  const asked = ask("queue", {});
  if (!state.queue) return pending(TITLE, width, asked);
  const status = `${ledgerLine(state.queue.ledger)} (press d)`;
  if (state.queue.candidates.length === 0) return { ...emptyQueue(scene), status };
  const listed = listedCandidates(state);
  if (listed.length === 0) return noMatch(TITLE, scene);
  const rows = lazyRows(listed, (candidate) => {
    const { id, rule, kind, basis } = candidate;
    const skipped = state.skipped.includes(id);
    const summary = skipped ? [dim(`↷ ${rule.summary}`)] : [span(rule.summary)];
    const facts = [
      ...(candidate.isNew ? [span("new ", "notable")] : []),
      span(KIND_TEXTS[kind], KIND_TONES[kind]),
      span(`${basis.moments.length}×`.padStart(5)),
    ];
    return { spans: apart(summary, facts, width), action: open({ name: "candidate", id }), subject: { candidate } };
  });
  const headingAt = (index: number) => {
    const title = headingOf(listed[index]);
    return title && title !== headingOf(listed[index - 1]) ? heading(title) : undefined;
  };
  const selected = listed[Math.min(scene.view.cursor ?? 0, listed.length - 1)];
  const below = selected && state.size.columns < WIDE_QUEUE_COLUMNS ? previewRows(scene, selected) : undefined;
  const pinned = state.queue.candidates.length <= SHORT_QUEUE ? paragraph(dim(MISSED), width) : undefined;
  return { title: TITLE, pinned, rows, isList: true, status, headingAt, below };
}

/** As many rows for each candidate, so that the list above them stays still. */
function previewRows({ width, height }: Scene, candidate: Waiting): Row[] {
  const rows = [{ spans: [dim("┄".repeat(width))] }, ...draftedRows(candidate, width)];
  const room = Math.ceil(height / 2);
  const last = rows.length > room ? "… Enter shows the rest, and the evidence" : "Enter shows the evidence";
  const shown = Array.from({ length: room }, (_, index) => rows[index] ?? BLANK);
  return rows.length === room ? shown : shown.with(-1, { spans: [dim(last)] });
}

function emptyQueue({ state, width }: Scene): Page {
  if (state.decisions.lessons.some(({ status }) => status === "active")) {
    const hooks = "They reach your agents once you have run `toldyou hooks install`.";
    return message(TITLE, width, "The queue is clear.", `Press 3 to see your lessons. ${hooks}`, MISSED);
  }
  return message(
    TITLE,
    width,
    "No candidate is waiting.",
    "A candidate needs the same instruction or mistake in two separate conversations. Run `toldyou scan` after more sessions.",
    MISSED,
  );
}

/** The queue as the review page lists it. */
export function listedCandidates({ queue, trails }: State): Waiting[] {
  const search = trails.review[0]?.search ?? "";
  return (queue?.candidates ?? []).filter(({ id, kind, projects, rule }) =>
    matches(search, rule.summary, rule.problem, rule.solution, kind, KIND_TEXTS[kind], id, ...projects),
  );
}
