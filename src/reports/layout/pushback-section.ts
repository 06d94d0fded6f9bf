import type { Audit, Group, Rate } from "../../audit/audit.ts";
import { plural } from "../../text/plural.ts";
import { judgedBy } from "./scope.ts";
import { type Cell, counted, isTrend, plain, rateCells, type Section, section, type Table } from "./table.ts";

const RATE_COLUMNS = [
  { title: "prompts" },
  { title: "pushback" },
  { title: "range", left: true },
  { title: "repeats" },
  { title: "range", left: true },
];
const BRIEF_ROWS = 4;

export function pushbackSection(audit: Audit): Section[] {
  const { totals, weeks, projects, agents, models } = audit;
  const groups = [...weeks, ...projects, ...agents, ...models];
  const highest = Math.max(1, ...groups.map(({ pushback }) => pushback.interval?.high ?? 0));
  function table(title: string, rows: Group[]): Table {
    const trends = title !== "week of" && rows.some(({ trend }) => isTrend(trend));
    return {
      columns: [{ title }, ...RATE_COLUMNS, { title: trends ? "trend" : "", left: true, minor: true }],
      rows: rows.map((group) => {
        const [rate, interval] = rateCells(group.pushback);
        const [repeats, repeatsInterval] = rateCells(group.repeats);
        return [
          plain(group.name),
          counted(group.prompts),
          rate,
          { ...interval, bar: barOf(group.pushback, highest) },
          repeats,
          group.repeats.interval ? repeatsInterval : plain(""),
          { text: "", trend: trends && isTrend(group.trend) ? group.trend : [] },
        ];
      }),
      brief: BRIEF_ROWS,
    };
  }
  // A single agent or model would only repeat the headline.
  const ifSeveral = (rows: Group[]) => (rows.length > 1 ? rows : []);
  if (totals.pushback.count + totals.interrupts.count === 0) return [];
  return section({
    id: "pushback",
    title: "How often you push back",
    note: `Per 100 prompts. A range allows for chance. ${judgedBy(audit)}.`,
    tables: [
      table("week of", weeks.toReversed()),
      table("project", projects),
      table("agent", ifSeveral(agents)),
      table("model", ifSeveral(models)),
    ],
    sentences: [
      [
        counted(totals.corrections, plural(totals.corrections.count, "correction")),
        plain(" and "),
        counted(totals.failures, plural(totals.failures.count, "failure report")),
        ...(totals.repeats.count > 0 ? [plain(", "), counted(totals.repeats), plain(" of them said before")] : []),
        ...(totals.interrupts.count > 0
          ? [plain(". You also interrupted it "), counted(totals.interrupts, plural(totals.interrupts.count, "time"))]
          : []),
        plain("."),
      ],
    ],
  });
}

function barOf({ per100, interval }: Rate, highest: number): Cell["bar"] {
  if (per100 === null || !interval) return undefined;
  return { value: per100 / highest, low: interval.low / highest, high: interval.high / highest };
}
