import { groundsOf, type StoredMoment } from "../../history/moments.ts";
import type { Relabel } from "../../lessons/journal.ts";
import { dayAndTime } from "../../text/day.ts";
import { BLANK, hanging, open, paragraph, type Row } from "../lines/rows.ts";
import { clip, dim, type Span, span, spansWidth } from "../lines/span.ts";
import type { Place } from "../state/state.ts";
import { commandDiff } from "./command-diff.ts";
import { flattened, toneOfLabel } from "./moment-row.ts";
import { message, type Page, pending, type Scene } from "./page.ts";

const TITLE = "Conversation";
const SPEAKER_CELLS = 9;
const NEIGHBOUR_LINES = 3;
const ADJACENT_LINES = 8;

export function conversationPage({ state, ask, width }: Scene, { id, fix }: Place & { name: "conversation" }): Page {
  const asked = ask("conversation", { id, fix });
  if (!asked.value) return pending(TITLE, width, asked);
  const { moments, judged, fix: fixed } = asked.value;
  const centre = moments.findIndex((moment) => moment.id === id);
  const moment = moments[centre];
  if (!moment) return message(TITLE, width, "This moment is no longer in the history.", "Esc goes back.");
  const own = state.decisions.relabels.get(id);
  const label = judged && (own ?? { verdict: judged.verdict, repeat: judged.repeat });
  const neighbour = (other: StoredMoment, distance: number) =>
    rememberedTurn(other, width, distance === 1 ? ADJACENT_LINES : NEIGHBOUR_LINES);
  const before = moments.slice(0, centre).flatMap((other, index) => neighbour(other, centre - index));
  const after = moments.slice(centre + 1).flatMap((other, index) => neighbour(other, index + 1));
  const inner = width - SPEAKER_CELLS;
  const details = [
    ...(fixed ? [BLANK, ...commandDiff(moment.text ?? "", fixed.text ?? "", inner), BLANK] : []),
    // Shown uncut and last, because the line that matters may end a long output.
    ...(moment.error ? paragraph(span(moment.error.trim(), "bad"), inner) : []),
  ].map(({ spans }) => ({ spans: [span(" ".repeat(SPEAKER_CELLS)), ...spans] }));
  const whole = hanging(speakerOf(moment), SPEAKER_CELLS, [span(textOf(moment), "bold")], width);
  const verdict = label ? verdictSpans(label, own ? ["your own label"] : groundsOf(judged)) : [];
  return {
    title: `${moment.project} · ${moment.agent} · ${dayAndTime(moment.at)}`,
    pinned: [...paragraph(dim(`${moment.file}:${moment.line}`), width), BLANK],
    rows: [...before, ruled(verdict, width), ...whole, ...details, ruled([], width), ...after],
    start: before.length + 1,
    subject: label && { prompt: { id, ...label } },
  };
}

/** The verdict is written into the line above the prompt, where a long paste cannot push it out of sight. */
function ruled(text: Span[], width: number): Row {
  const written =
    text.length > 0 ? clip([dim("┄".repeat(SPEAKER_CELLS - 1)), span(" "), ...text, span(" ")], width) : [];
  return { spans: [...written, dim("┄".repeat(width - spansWidth(written)))] };
}

// Wrapping the forty surrounding moments again on each key press would be too slow.
const turns = new WeakMap<StoredMoment, { width: number; rows: Row[] }>();

function rememberedTurn(moment: StoredMoment, width: number, maxLines: number): Row[] {
  const known = turns.get(moment);
  const rows = known?.width === width ? known.rows : turnRows(moment, width, maxLines);
  turns.set(moment, { width, rows });
  return rows;
}

/** One of the surrounding moments, cut to a few lines. Enter opens it in full. */
function turnRows(moment: StoredMoment, width: number, maxLines: number): Row[] {
  const { kind, id, outcome } = moment;
  const spoken = kind === "prompt" || kind === "message";
  const mishap = outcome && outcome !== "ok" && outcome !== "unknown" ? [span(`${outcome}: `, "bad")] : [];
  const text = [...mishap, span(flattened(textOf(moment)), spoken ? undefined : "dim")];
  return hanging(
    speakerOf(moment),
    SPEAKER_CELLS,
    text,
    width,
    spoken ? maxLines : 1,
    open({ name: "conversation", id }),
  );
}

function speakerOf({ kind, tool }: StoredMoment): Span {
  if (kind === "prompt" || kind === "interrupt") return span("you", "heading");
  if (kind === "message") return span("agent", "good");
  const name = tool === "agent" ? "task" : kind === "automated" ? "system" : (tool ?? kind);
  return dim(`  ${name.slice(0, SPEAKER_CELLS - 3)}`);
}

function textOf({ kind, tool, text, name, paths }: StoredMoment): string {
  if (kind === "interrupt") return "(interrupted the agent)";
  if (kind !== "call" || tool === "shell") return (text ?? name ?? "").trim();
  return paths.join(" ") || [name, text].filter(Boolean).join(" ");
}

function verdictSpans({ verdict, repeat }: Relabel, grounds: string[]): Span[] {
  const name = `${verdict === "none" ? "not a correction" : verdict}${repeat ? ", a repeat" : ""}`;
  return [span(`▸ ${name}`, toneOfLabel(verdict)), dim(grounds.length > 0 ? ` (${grounds.join("; ")})` : "")];
}
