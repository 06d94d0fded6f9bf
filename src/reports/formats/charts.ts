import { scaleLinear } from "d3-scale";
import { line } from "d3-shape";
import type { Group } from "../../audit/audit.ts";
import { MIN_PROMPTS_DRAWN } from "../../audit/groups.ts";
import { weeksInARow } from "../layout/weekly.ts";

const MAX_WEEKS = 104;
const DATE_LABELS = 4;
/** A date further right would run out of a narrow page. */
const LAST_LABEL_PERCENT = 90;
const RATE_TICKS = 4;
const DIGITS = 2;

/** Pushback by week. Positions are percentages of the plot, so that it can take any width and its text keeps its size. */
export function weeklyChart(groups: Group[]) {
  const row = weeksInARow(groups, MAX_WEEKS);
  const isDrawn = (group?: Group) => (group?.prompts.count ?? 0) >= MIN_PROMPTS_DRAWN;
  const drawn = groups.filter(isDrawn);
  if (row.length < 2 || drawn.length === 0) return undefined;

  const highest = Math.max(1, ...drawn.map(({ pushback }) => pushback.interval?.high ?? pushback.per100 ?? 0));
  const x = scaleLinear([-0.5, row.length - 0.5], [0, 100]);
  const y = scaleLinear([0, highest], [100, 0]).nice(RATE_TICKS);
  const busiest = Math.max(...groups.map(({ prompts }) => prompts.count));
  const weeks = row.map(({ monday, group }, index) => ({
    monday,
    group,
    x: x(index),
    volume: (100 * (group?.prompts.count ?? 0)) / busiest,
    point: group && isDrawn(group) ? pointOf(group, y) : undefined,
  }));
  type Week = (typeof weeks)[number];
  const through = (series: "pushback" | "repeats") =>
    line<Week>(
      (week) => week.x,
      ({ point }) => point?.[series] ?? 0,
    )
      .defined(({ point }) => Boolean(point))
      .digits(DIGITS)(weeks);
  const labelEvery = Math.ceil(row.length / DATE_LABELS);
  return {
    weeks,
    weekWidth: 100 / row.length,
    busiest,
    pushback: through("pushback"),
    repeats: through("repeats"),
    ticks: y.ticks(RATE_TICKS).map((value) => ({ value, y: y(value) })),
    dates: weeks.filter((week, index) => index % labelEvery === 0 && week.x < LAST_LABEL_PERCENT),
  };
}

function pointOf({ pushback, repeats }: Group, y: (rate: number) => number) {
  const { interval } = pushback;
  return {
    pushback: y(pushback.per100 ?? 0),
    repeats: y(repeats.per100 ?? 0),
    interval: interval && { top: y(interval.high), bottom: y(interval.low) },
  };
}

/** A sparkline in a box of 100 by 100, from zero to the highest value. It runs on through gaps. */
export function trendPath(trend: (number | null)[]): string | null {
  const x = scaleLinear([0, trend.length - 1], [0, 100]);
  const y = scaleLinear([0, Math.max(1, ...trend.map((value) => value ?? 0))], [100, 0]);
  const points = trend.flatMap((value, index): [number, number][] => (value === null ? [] : [[x(index), y(value)]]));
  return points.length > 1 ? line().digits(DIGITS)(points) : null;
}
