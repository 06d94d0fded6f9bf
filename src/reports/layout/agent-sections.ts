import type { Audit, NextStep, Skills } from "../../audit/audit.ts";
import { UNUSED_AFTER_DAYS } from "../../audit/skills.ts";
import { day } from "../../text/day.ts";
import { plural } from "../../text/plural.ts";
import { type Cell, counted, percent, plain, quiet, type Section, section, whole } from "./table.ts";

const NEXT_STEPS: Record<NextStep, string> = {
  retried: "tried the same again",
  changed: "changed the call",
  switched: "switched tools",
  asked: "asked you",
  stopped: "stopped",
};
const BRIEF_ROWS = 3;
const UNUSED_NAMED = 3;
const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

export function stoppedSection({ stopped }: Audit): Section[] {
  const tools = [...new Set(stopped.flatMap((calls) => calls.tools.map(({ tool }) => tool)))];
  const callsOf = (name: string) => stopped.map((calls) => calls.tools.find(({ tool }) => tool === name)?.calls);
  return section({
    id: "stopped",
    title: "Calls that were stopped",
    tables: [
      {
        columns: [{ title: "tool" }, ...stopped.map(({ outcome }) => ({ title: outcome }))],
        rows: tools.map((name) => [
          plain(name),
          ...callsOf(name).map((calls) => (calls ? counted(calls) : plain("0"))),
        ]),
        brief: 0,
      },
    ],
    sentences: stopped.map(({ outcome, calls, next }) => [
      plain(outcome === "rejected" ? "You rejected " : "A hook or policy blocked "),
      counted(calls, plural(calls.count, "call")),
      ...next.flatMap(({ step, calls }, index) => [
        plain(`${index === 0 ? ". The agent then" : ","} ${NEXT_STEPS[step]} `),
        counted(calls, `(${whole(calls.count)})`),
      ]),
      plain("."),
    ]),
  });
}

export function skillsSection({ skills: { loaded, missed, unused } }: Audit): Section[] {
  const most = loaded[0]?.loads.count ?? 1;
  return section({
    id: "skills",
    title: "Skills",
    tables: [
      {
        columns: [{ title: "skill" }, { title: "loads" }, { title: "asked by name" }, { title: "last" }],
        rows: loaded.map(({ name, loads, asked, last }) => [
          plain(name),
          { ...counted(loads), bar: { value: loads.count / most } },
          counted(asked),
          quiet(day(last)),
        ]),
        brief: BRIEF_ROWS,
      },
      {
        columns: [{ title: "phrase set: skill" }, { title: "prompts" }, { title: "did not load" }],
        rows: missed.map((row) => [
          plain(`${row.phraseSet}: ${row.skill}`),
          counted(row.prompts),
          counted(row.withoutSkill),
        ]),
        brief: missed.length,
      },
      {
        columns: [{ title: `unused for ${UNUSED_AFTER_DAYS} days` }, { title: "last" }],
        rows: unused.map(({ name, last }) => [plain(name), quiet(last ? day(last) : "never")]),
        brief: 0,
      },
    ],
    sentences: unused.length > 0 ? [unusedSentence(unused)] : [],
  });
}

function unusedSentence(unused: Skills["unused"]): Cell[] {
  const names = unused.slice(0, UNUSED_NAMED).map(({ name }) => name);
  const more = unused.length > names.length ? ` and ${unused.length - names.length} more` : "";
  return [plain(`Unused for ${UNUSED_AFTER_DAYS} days: `), plain(names.join(", ")), plain(`${more}.`)];
}

export function spendSection({ spend }: Audit): Section[] {
  const all = spend.reduce((sum, { outputTokens }) => sum + outputTokens, 0);
  const looking = spend.reduce((sum, { lookupTokens }) => sum + lookupTokens, 0);
  const most = spend[0]?.outputTokens ?? 1;
  const total = `${percent(looking, all)} of ${COMPACT.format(all)} tokens went on turns that only read, searched or checked status.`;
  return section({
    id: "spend",
    title: "Model spend",
    tables: [
      {
        columns: [
          { title: "model" },
          { title: "turns", minor: true },
          { title: "output tokens" },
          { title: "only looking" },
        ],
        rows: spend.map(({ model, responses, outputTokens, lookups, lookupTokens }) => [
          plain(model),
          plain(whole(responses)),
          { text: COMPACT.format(outputTokens), bar: { value: outputTokens / most } },
          counted(lookups, percent(lookupTokens, outputTokens)),
        ]),
        brief: BRIEF_ROWS,
      },
    ],
    sentences: all > 0 ? [[plain(total)]] : [],
  });
}
