import chalk from "chalk";
import type { Example } from "../../backtest/backtest.ts";
import { describeTurns } from "../../backtest/backtest-check.ts";
import { day } from "../../text/day.ts";
import { fit } from "../../text/fit.ts";
import { plural } from "../../text/plural.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { labelled } from "../labelled.ts";
import type { Tried } from "./run.ts";

export function renderBacktest(tried: Tried, columns: number): string {
  const { type, calls, stopped, occurrences, examples, check } = tried;
  const stops = type === "nudge" || type === "guard";
  const rows: [name: string, shown: unknown, value: string][] = [
    ["check", tried.checks, oneLine(tried.checks ?? "")],
    ["kept", check?.turns, check ? describeTurns(check) : ""],
    ["held", check?.commands, `${check?.held} of ${plural(check?.commands ?? 0, "command")} after such an edit`],
    [
      "fired",
      true,
      `${plural(tried.fired, "time")}, in ${tried.firedInSessions} of ${plural(tried.sessions, "session")} (${plural(tried.firedInFamilies, "family")})`,
    ],
    ["ahead of", occurrences.known, `${occurrences.ahead} of ${plural(occurrences.known, "known occurrence")}`],
    ["calls", calls.matched, `${calls.matched} matched: ${calls.fine} were fine, ${calls.failed} failed`],
    ["failures", tried.failures, `${tried.failures} matched by their output`],
    ["prompts", tried.prompts, `${tried.prompts} matched`],
    ["stopped", stops, `${plural(stopped.calls, "call")}, ${stopped.fine} of them fine`],
    [
      "cannot tell",
      tried.cannotTell,
      `${plural(tried.cannotTell, "session")}: the checkout is gone, so its stacks are unknown`,
    ],
  ];
  const lists: [string, Example[]][] = [
    [check ? "The last edit of each turn that it would have sent back" : "Latest matches", examples.matched],
    stops || check
      ? [check ? "Commands that it would have held" : "Good calls that it would have stopped", examples.stoppedFine]
      : ["Calls that were fine", examples.fine],
  ];
  return [
    chalk.bold(fit(`As a ${type}: ${tried.summary}`, columns)),
    ...rows.filter(([, shown]) => shown).map(([name, , value]) => labelled(name, value, columns)),
    ...lists
      .filter(([, moments]) => moments.length > 0)
      .flatMap(([title, moments]) => ["", chalk.bold(title), ...moments.map((moment) => exampleLine(moment, columns))]),
  ].join("\n");
}

function exampleLine({ id, at, kind, outcome, excerpt }: Example, columns: number): string {
  return fit(`${id.slice(0, 8)} ${day(at)} ${outcome ?? kind}: ${excerpt}`, columns);
}
