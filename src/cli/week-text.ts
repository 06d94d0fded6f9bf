import { basename } from "node:path";
import chalk from "chalk";
import type { Rate } from "../audit/audit.ts";
import type { Week } from "../audit/week.ts";
import { verdictText } from "../effect/describe.ts";
import { shownId } from "../lessons/lesson.ts";
import { day, dayAndTime } from "../text/day.ts";
import { fit } from "../text/fit.ts";
import { plainTable } from "../text/plain-table.ts";
import { withCommas } from "../text/plural.ts";
import { oneLine } from "../text/terminal-safe.ts";

/** With the table and four headings, this many lines of news fill a screen of 24. */
const NEWS_LINES = 10;

interface News {
  heading: string;
  /** The command that lists them all. */
  next: string;
  lines: string[];
}

export function weekText(week: Week, columns: number): string {
  const news = newsOf(week).filter(({ lines }) => lines.length > 0);
  const when = week.lastLooked ? `since you last looked, on ${dayAndTime(week.lastLooked)}` : "in the last 7 days";
  const room = Math.floor(NEWS_LINES / Math.max(1, news.length));
  const sections = news.flatMap(({ heading, next, lines }) => [
    `${chalk.bold(`${heading}: ${lines.length}`)}  ${chalk.dim(next)}`,
    ...lines.slice(0, room).map((line) => `  ${fit(oneLine(line), columns - 2)}`),
  ]);
  const hasMore = news.some(({ lines }) => lines.length > room);
  const closing = hasMore ? [chalk.dim("Only the first few are shown. The command beside a heading lists all.")] : [];
  const opening = news.length > 0 ? `New ${when}` : `Nothing new ${when}.`;
  return [...comparison(week), "", opening, ...sections, ...closing].join("\n");
}

function comparison({ thisWeek, lastWeek, change, latestPrompt }: Week): string[] {
  if (thisWeek.prompts + lastWeek.prompts === 0) {
    const latest = latestPrompt ? ` The latest is from ${day(latestPrompt)}.` : "";
    return [`No prompts in the last 14 days.${latest}`, "To load newer sessions: toldyou scan"];
  }
  const share = ({ count, per100 }: Rate) => (per100 === null ? "-" : `${withCommas(count)} (${Math.round(per100)}%)`);
  const rows = [
    ["", "last 7 days", "7 days before", ""],
    ["Conversations", withCommas(thisWeek.families), withCommas(lastWeek.families), ""],
    ["Your prompts", withCommas(thisWeek.prompts), withCommas(lastWeek.prompts), ""],
    ["You pushed back", share(thisWeek.pushback), share(lastWeek.pushback), change.pushback],
    ["You repeated yourself", share(thisWeek.repeats), share(lastWeek.repeats), change.repeats],
  ];
  const [head = "", ...body] = plainTable(rows, [{}, { right: true }, { right: true }]);
  const stale = thisWeek.prompts === 0 ? ["To load newer sessions: toldyou scan"] : [];
  return [chalk.dim(head), ...body, ...stale];
}

function newsOf({ rules, verdicts, candidates, themes }: Week): News[] {
  return [
    {
      heading: "Rules broken",
      next: "toldyou rules",
      lines: rules.map(
        ({ id, file, line, text, evidence }) => `${id} ${evidence.length}× ${text} (${basename(file)}:${line})`,
      ),
    },
    {
      heading: "Lessons with a verdict",
      next: "toldyou effect",
      lines: verdicts.map((one) => `${shownId(one)} ${verdictText(one)}: ${one.summary}`),
    },
    {
      heading: "Candidates",
      next: "toldyou candidates",
      lines: candidates.map(({ id, occurrences, summary }) => `${id} ${occurrences}× ${summary}`),
    },
    {
      heading: "Themes",
      next: "toldyou audit",
      lines: themes.map(({ id, prompts, title }) => `${id} ${prompts}× ${title}`),
    },
  ];
}
