import { day } from "../../text/day.ts";
import { plural } from "../../text/plural.ts";
import type { Audit, Comparison, Group, Measure, Rate } from "../audit.ts";
import { type Cell, counted, plain, quiet, rateCells, rounded, type Section, section, type Table } from "./table.ts";

const RATE_COLUMNS = [
  { title: "prompts" },
  { title: "pushback" },
  { title: "", left: true },
  { title: "repeats" },
  { title: "", left: true },
];
const BRIEF_ROWS = 5;

export function pushbackSection({ totals, weeks, projects, agents, models }: Audit): Section[] {
  const groups = [...weeks, ...projects, ...agents, ...models];
  const highest = Math.max(1, ...groups.map(({ pushback }) => pushback.interval?.high ?? 0));
  function table(title: string, rows: Group[], brief: number): Table {
    const trends = rows !== weeks;
    return {
      columns: [{ title }, ...RATE_COLUMNS, { title: trends ? "trend" : "", left: true, minor: true }],
      rows: rows.map((group) => {
        const [rate, interval] = rateCells(group.pushback);
        return [
          plain(group.name),
          counted(group.prompts),
          rate,
          { ...interval, bar: barOf(group.pushback, highest) },
          ...rateCells(group.repeats),
          { text: "", trend: trends ? group.trend : [] },
        ];
      }),
      brief,
    };
  }
  // A single agent or model would only repeat the headline.
  const ifSeveral = (rows: Group[]) => (rows.length > 1 ? BRIEF_ROWS - 1 : 0);
  if (totals.prompts.count === 0) return [];
  return section({
    id: "pushback",
    title: "Pushback per 100 prompts",
    note: "Estimates, with 90% intervals.",
    tables: [
      table("week of", weeks.toReversed(), BRIEF_ROWS),
      table("project", projects, BRIEF_ROWS),
      table("agent", agents, ifSeveral(agents)),
      table("model", models, ifSeveral(models)),
    ],
    sentences: [
      [
        counted(totals.corrections, plural(totals.corrections.count, "correction")),
        plain(" and "),
        counted(totals.failures, plural(totals.failures.count, "failure report")),
        plain(". You also interrupted the agent "),
        counted(totals.interrupts, plural(totals.interrupts.count, "time")),
        plain("."),
      ],
    ],
  });
}

function barOf({ per100, interval }: Rate, highest: number): Cell["bar"] {
  if (per100 === null || !interval) return undefined;
  return { value: per100 / highest, low: interval.low / highest, high: interval.high / highest };
}

const BRIEF_MEASURES = 14;

export function splitSection({ split, per }: Audit): Section[] {
  if (!split) return [];
  const [unit, each] = per ? (["matching command", 1] as const) : (["prompt", 100] as const);
  return section({
    id: "split",
    title: `Before and after ${day(split.at)}`,
    note: `Per ${per ? unit : "100 prompts"}, with 90% intervals.`,
    tables: [
      {
        columns: [
          { title: "" },
          { title: "before" },
          { title: "", left: true },
          { title: "after" },
          { title: "", left: true },
          { title: "change", left: true },
          { title: "ratio", left: true, minor: true },
        ],
        rows: split.rates.map((row) => [
          measureName(row),
          ...rateCells(row.before, each),
          ...rateCells(row.after, each),
          { text: row.change, quiet: row.change !== "lower" && row.change !== "higher" },
          quiet(ratioText(row)),
        ]),
        brief: BRIEF_MEASURES,
      },
    ],
    sentences: [
      [
        counted(split.before, plural(split.before.count, unit)),
        plain(" before, "),
        counted(split.after),
        plain(" after. A change need not be the rule's doing: tasks and models change too."),
      ],
    ],
  });
}

function ratioText({ ratio }: Comparison): string {
  return ratio ? `×${rounded(ratio.value)} (${rounded(ratio.low)}–${rounded(ratio.high)})` : "";
}

export function perSection({ per, split }: Audit): Section[] {
  if (!per) return [];
  const rows = per.rates.map((row) => [measureName(row), counted(row.rate), ...rateCells(row.rate, 1)]);
  return section({
    id: "per",
    title: "Per matching command",
    note: "With 90% intervals.",
    tables: [
      {
        columns: [{ title: "" }, { title: "prompts" }, { title: "per command" }, { title: "", left: true }],
        rows: per.commands.count > 0 ? rows : [],
        brief: split ? 0 : BRIEF_MEASURES,
      },
    ],
    sentences: [[counted(per.commands, plural(per.commands.count, "command")), plain(` matched ${per.pattern}`)]],
  });
}

function measureName({ kind, name }: Measure): Cell {
  if (kind === "phrase set") return plain(name === "--phrase" ? "any --phrase" : `${name} (set)`);
  return plain(kind === "phrase" || kind === "request" ? `“${name}”` : name);
}
