import { Chalk, type ChalkInstance } from "chalk";
import type { Span, Tone } from "../lines/span.ts";

const chalk = new Chalk({ level: 1 });

// Only the terminal's own palette, and no background. Yellow is lost on a light theme and blue on a dark one.
const STYLES: Record<Tone, ChalkInstance> = {
  dim: chalk.dim,
  bold: chalk.bold,
  accent: chalk.cyan,
  heading: chalk.bold.cyan,
  good: chalk.green,
  bad: chalk.red,
  notable: chalk.magenta,
  selected: chalk.inverse,
};

export function styled(spans: Span[], colour: boolean): string {
  return spans.map(({ text, tone }) => (colour && tone ? STYLES[tone](text) : text)).join("");
}
