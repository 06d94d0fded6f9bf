import type { Audit, Comparison, Measure } from "../../audit/audit.ts";
import { day } from "../../text/day.ts";
import { plural } from "../../text/plural.ts";
import { judgedBy } from "./scope.ts";
import { type Cell, counted, plain, quiet, rateCells, rounded, type Section, section } from "./table.ts";

const BRIEF_REQUESTS = 3;
const MEASURE_ROOM = 20;

function briefRows(measures: Measure[]): number {
  return measures.filter(({ kind }) => kind !== "request").length + BRIEF_REQUESTS;
}

export function splitSection(audit: Audit): Section[] {
  const { split, per, totals } = audit;
  if (!split || totals.prompts.count === 0) return [];
  const [unit, each] = per ? (["matching command", 1] as const) : (["prompt", 100] as const);
  return section({
    id: "split",
    title: `Before and after ${day(split.at)}`,
    note: `Per ${per ? `match of ${per.pattern}` : "100 prompts"}. A range allows for chance. ${judgedBy(audit)}.`,
    tables: [
      {
        columns: [
          { title: "measure" },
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
        brief: briefRows(split.rates),
        nameRoom: MEASURE_ROOM,
      },
    ],
    sentences: [
      [
        counted(split.before, plural(split.before.count, unit)),
        plain(" before, "),
        counted(split.after),
        plain(" after. Your tasks and models may have changed too."),
      ],
    ],
  });
}

function ratioText({ ratio }: Comparison): string {
  return ratio ? `×${rounded(ratio.value)} (${rounded(ratio.low)}–${rounded(ratio.high)})` : "";
}

export function perSection(audit: Audit): Section[] {
  const { per, split } = audit;
  if (!per || split) return [];
  const rows = per.rates.map((row) => [measureName(row), counted(row.rate), ...rateCells(row.rate, 1)]);
  return section({
    id: "per",
    title: "Per matching command",
    note: `A range allows for chance. ${judgedBy(audit)}.`,
    tables: [
      {
        columns: [{ title: "measure" }, { title: "prompts" }, { title: "per command" }, { title: "", left: true }],
        rows: per.commands.count > 0 ? rows : [],
        brief: briefRows(per.rates),
      },
    ],
    sentences: [[counted(per.commands, plural(per.commands.count, "command")), plain(` matched ${per.pattern}`)]],
  });
}

function measureName({ kind, name }: Measure): Cell {
  if (kind === "phrase set") return plain(name === "--phrase" ? "any --phrase" : `${name} (set)`);
  return plain(kind === "phrase" || kind === "request" ? `“${name}”` : name);
}
