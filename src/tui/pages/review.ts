import { ledgerLine } from "../../queue/ledger.ts";
import type { Waiting } from "../data/waiting.ts";
import { matches, open } from "../lines/rows.ts";
import { apart, dim, span } from "../lines/span.ts";
import type { State } from "../state/state.ts";
import { lazyRows, message, noMatch, type Page, pending, type Scene } from "./page.ts";

const TITLE = "Queue";
const MIN_WIDTH_FOR_KIND = 50;

export function reviewPage(scene: Scene): Page {
  const { state, ask, width } = scene;
  const asked = ask("queue", {});
  if (!state.queue) return pending(TITLE, width, asked);
  const status = `${ledgerLine(state.queue.ledger)} (d)`;
  if (state.queue.candidates.length === 0) return { ...emptyQueue(scene), status };
  const listed = listedCandidates(state);
  if (listed.length === 0) return noMatch(TITLE, scene);
  const rows = lazyRows(listed, (candidate) => {
    const { id, rule, kind, basis } = candidate;
    const skipped = state.skipped.includes(id);
    const summary = skipped ? [dim(`↷ ${rule.summary}`)] : [span(rule.summary)];
    const facts = dim(`${kind} ${`${basis.moments.length}×`.padStart(4)}`);
    const spans = width >= MIN_WIDTH_FOR_KIND ? apart(summary, [facts], width) : summary;
    return { spans, action: open({ name: "candidate", id }), subject: { candidate } };
  });
  return { title: TITLE, rows, isList: true, status };
}

function emptyQueue({ state, width }: Scene): Page {
  if (state.decisions.lessons.some(({ status }) => status === "active")) {
    const hooks = "They reach your agents once you have run `toldyou hooks install`.";
    return message(TITLE, width, "The queue is clear.", `Press 3 to see your lessons. ${hooks}`);
  }
  return message(
    TITLE,
    width,
    "No candidate is waiting.",
    "A candidate needs the same instruction or mistake in two separate conversations. Run `toldyou scan` after more sessions.",
    "Press d to see what was dropped, and why.",
  );
}

/** The queue as the review page lists it. */
export function listedCandidates({ queue, trails }: State): Waiting[] {
  const search = trails.review[0]?.search ?? "";
  return (queue?.candidates ?? []).filter(({ id, kind, projects, rule }) =>
    matches(search, rule.summary, rule.problem, rule.solution, kind, id, ...projects),
  );
}
