import type { Group } from "../../audit/audit.ts";
import { rateCells } from "../../reports/layout/table.ts";
import { plural } from "../../text/plural.ts";
import { BLANK, heading, type Row } from "../lines/rows.ts";
import { dim, type Span, span } from "../lines/span.ts";
import { opening } from "./audit-cells.ts";
import type { Scene } from "./page.ts";

const EIGHTHS = " ▁▂▃▄▅▆▇█";
const AXIS_CELLS = 5;
const MAX_WEEK_CELLS = 8;
const MIN_BAR_ROWS = 4;
const MAX_BAR_ROWS = 10;

/** Pushback by week, with a hole for a week without prompts. Each week is a figure. It starts at `firstRow` of its page. */
export function trendChart(scene: Scene, allWeeks: (Group | undefined)[], firstRow: number): Row[] {
  const { view, width, height } = scene;
  const calendar = allWeeks.slice(AXIS_CELLS - width);
  const weeks = calendar.flatMap((week) => week ?? []);
  const step = Math.min(MAX_WEEK_CELLS, Math.floor((width - AXIS_CELLS) / calendar.length));
  const barCells = Math.max(1, step - 1);
  const barRows = Math.max(MIN_BAR_ROWS, Math.min(MAX_BAR_ROWS, Math.floor(height / 5)));
  // One correction in a week of two prompts must not flatten all the other bars.
  const scaled = weeks.some(isSure) ? weeks.filter(isSure) : weeks;
  const top = Math.max(1, ...scaled.map(({ pushback }) => Math.ceil(pushback.per100 ?? 0)));
  const axisRow = firstRow + 2 + barRows;
  const entry = weeks.findLastIndex((week) => scaled.includes(week));
  const chosen = weeks[view.cursor === axisRow ? Math.min(view.column ?? entry, weeks.length - 1) : entry];
  if (!chosen) return [];

  const across = (label: string, gap: (week?: Group) => string, draw: (week: Group) => Span): Span[] => [
    dim(label.padStart(AXIS_CELLS)),
    ...calendar.flatMap((week) =>
      week ? [draw(week), dim(gap(week).repeat(step - barCells))] : dim(gap().repeat(step)),
    ),
  ];
  const bars = Array.from({ length: barRows }, (_, line): Row => {
    const bar = (week: Group) => {
      const eighths = Math.round((8 * barRows * (week.pushback.per100 ?? 0)) / top) - 8 * (barRows - 1 - line);
      const overflows = line === 0 && eighths > 8;
      const block = overflows ? "↑" : EIGHTHS.charAt(Math.max(0, Math.min(8, eighths)));
      return span(block.repeat(barCells), week === chosen ? "notable" : scaled.includes(week) ? "accent" : "dim");
    };
    return { spans: across(line === 0 ? `${top} ┤` : "│", () => " ", bar) };
  });
  const tick = (week: Group): Span => ({
    ...dim((week === chosen ? "━" : axisUnder(week)).repeat(barCells)),
    action: opening(scene, week.pushback),
  });
  const { name, pushback, prompts } = chosen;
  const [rate, range] = rateCells(pushback);
  const doubt = isSure(chosen) ? `${range.text} allowing for chance` : "too few to tell";
  const caption = `week of ${name}: ${pushback.count} of ${plural(prompts.count, "prompt")}, ${rate.text} (${doubt})`;
  const unsure = weeks.every(isSure) ? "" : "; ┈ too few to tell";
  return [
    BLANK,
    heading("Pushback per 100 prompts", `by week from ${weeks[0]?.name}${unsure}`),
    ...bars,
    { spans: across("0 └", axisUnder, tick), entry },
    { spans: [span(" ".repeat(AXIS_CELLS)), span(caption)] },
  ];
}

const isSure = ({ pushback }: Group) => pushback.interval !== null;

const axisUnder = (week?: Group) => (week && isSure(week) ? "─" : "┈");
