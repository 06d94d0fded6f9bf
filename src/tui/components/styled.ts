import { Chalk, type ChalkInstance } from "chalk";
import type { Span, Tone } from "../lines/span.ts";

const chalk = new Chalk({ level: 2 });

// The palette's cyan and green are lost on white, the more so where bold brightens them. These show on black too.
const [BLUE, GREEN] = [chalk.ansi256(31), chalk.ansi256(28)];

const STYLES: Record<Tone, ChalkInstance> = {
  dim: chalk.dim,
  bold: chalk.bold,
  accent: BLUE,
  heading: BLUE.bold,
  good: GREEN,
  bad: chalk.red,
  notable: chalk.magenta,
  selected: chalk.inverse,
};

export function styled(spans: Span[], colour: boolean): string {
  return spans.map(({ text, tone }) => (colour && tone ? STYLES[tone](text) : text)).join("");
}
