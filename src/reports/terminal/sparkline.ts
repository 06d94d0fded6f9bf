const BLOCKS = "▁▂▃▄▅▆▇█";
const NO_VALUE = "·";

export const TREND_LEGEND = `trend: the rate from your first prompt to your last; ${NO_VALUE} too few prompts`;

/** One cell for each value, on a scale from zero to the highest. Null is a gap. */
export function sparkline(values: (number | null)[]): string {
  const highest = Math.max(Number.MIN_VALUE, ...values.map((value) => value ?? 0));
  const block = (value: number) => BLOCKS[Math.round((value / highest) * (BLOCKS.length - 1))];
  return values.map((value) => (value === null ? NO_VALUE : block(value))).join("");
}
