import type { Job } from "../data/model-jobs.ts";
import type { Waiting } from "../data/waiting.ts";
import { BLANK, paragraph } from "../lines/rows.ts";
import { dim, span } from "../lines/span.ts";
import { message, type Page, pending, type Scene } from "./page.ts";

const OFFERS = {
  "deep scan": "A model reads your prompts and failed commands, and drafts the rules that it finds in them.",
  rewrite: "A model words this candidate anew from its evidence. You see the result before anything is saved.",
};

/** Says what would go to whom, and asks. With a candidate it is for a rewrite, and otherwise for a deep scan. */
export function sendPage({ state, ask, width }: Scene, candidate?: Waiting): Page {
  const title = candidate ? "Rewrite it with a model?" : "Run a deep scan?";
  if (state.asking) return message(title, width, state.asking, "Esc goes back to the queue meanwhile.");
  const job = jobFor(candidate);
  const asked = ask("job", job);
  if (!asked.value) return pending(title, width, asked);
  const { backend, sentences } = asked.value;
  const texts = [span(OFFERS[job.kind]), ...sentences.map((text) => span(text, "bold")), dim("Secrets are redacted.")];
  const pinned = texts.flatMap((text) => [BLANK, ...paragraph(text, width)]);
  return { title, rows: [], pinned, sends: { type: "ask-model", job, backend, candidate } };
}

function jobFor(candidate?: Waiting): Job {
  if (!candidate) return { kind: "deep scan" };
  const { summary, problem, solution } = candidate.rule;
  return { kind: "rewrite", wording: { summary, problem, solution }, evidence: candidate.basis.moments };
}
