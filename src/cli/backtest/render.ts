import chalk from "chalk";
import wrapAnsi from "wrap-ansi";
import type { Example } from "../../backtest/backtest.ts";
import { describeBacktest, NOTHING_TO_BACKTEST } from "../../backtest/describe.ts";
import { day } from "../../text/day.ts";
import { fit } from "../../text/fit.ts";
import { plural } from "../../text/plural.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import type { Tried } from "./run.ts";

export function renderBacktest(tried: Tried, columns: number): string {
  const { type, examples, check } = tried;
  const stops = type === "nudge" || type === "guard";
  const title = chalk.bold(fit(`As a ${type}: ${tried.summary}`, columns));
  const wrapped = (text: string) => wrapAnsi(text, columns, { hard: true });
  if (type === "protocol") return [title, wrapped(NOTHING_TO_BACKTEST)].join("\n");
  const sentences = [
    ...(tried.checks ? [oneLine(`The check: ${tried.checks}.`)] : []),
    ...describeBacktest(tried, type).map(({ text }) => text),
    ...(tried.failures > 0 ? [`It matches the error of ${plural(tried.failures, "failed call")}.`] : []),
    ...(tried.prompts > 0 ? [`It matches ${plural(tried.prompts, "prompt")}.`] : []),
  ];
  const lists: [string, Example[]][] = [
    [check ? "The last edit of each turn that it would have sent back" : "Latest matches", examples.matched],
    stops || check
      ? [check ? "Commands that it would have held" : "Good calls that it would have stopped", examples.stoppedFine]
      : ["Calls that it matches, though they worked", examples.fine],
  ];
  return [
    title,
    ...sentences.map(wrapped),
    ...lists
      .filter(([, moments]) => moments.length > 0)
      .flatMap(([title, moments]) => ["", chalk.bold(title), ...moments.map((moment) => exampleLine(moment, columns))]),
  ].join("\n");
}

function exampleLine({ id, at, kind, outcome, excerpt }: Example, columns: number): string {
  return fit(`${id.slice(0, 8)} ${day(at)} ${outcome ?? kind}: ${excerpt}`, columns);
}
