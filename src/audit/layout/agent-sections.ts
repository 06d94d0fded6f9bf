import { day } from "../../text/day.ts";
import type { Audit, NextStep, Skills } from "../audit.ts";
import { UNUSED_AFTER_DAYS } from "../skills.ts";
import { type Cell, counted, percent, plain, quiet, type Section, section } from "./table.ts";

const NEXT_STEPS: Record<NextStep, string> = {
  retried: "retried the same call",
  changed: "changed the call",
  switched: "switched to another tool",
  asked: "asked you",
  stopped: "stopped",
};
const BRIEF_ROWS = 4;
const UNUSED_NAMED = 3;
const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

export function stoppedSection({ stopped }: Audit): Section[] {
  const across = (find: (calls: Audit["stopped"][number]) => Cell["figure"]) =>
    stopped.map(find).map((figure) => (figure ? counted(figure) : quiet("0")));
  const outcomes = stopped.map(({ outcome }) => ({ title: outcome === "rejected" ? "you rejected" : "blocked" }));
  const steps = Object.entries(NEXT_STEPS).filter(([name]) =>
    stopped.some(({ next }) => next.some(({ step }) => step === name)),
  );
  const tools = [...new Set(stopped.flatMap((calls) => calls.tools.map(({ tool }) => tool)))];
  if (stopped.length === 0) return [];
  return section({
    id: "stopped",
    title: "Calls that were stopped",
    tables: [
      {
        columns: [{ title: "next, the agent" }, ...outcomes],
        rows: [
          ...steps.map(([name, words]) => [
            plain(words),
            ...across(({ next }) => next.find(({ step }) => step === name)?.calls),
          ]),
          [plain("in all"), ...across(({ calls }) => calls)],
        ],
        brief: steps.length + 1,
      },
      {
        columns: [{ title: "tool" }, ...outcomes],
        rows: tools.map((name) => [
          plain(name),
          ...across((calls) => calls.tools.find(({ tool }) => tool === name)?.calls),
        ]),
        brief: 0,
      },
    ],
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
  const total = `${percent(looking, all)} of ${COMPACT.format(all)} output tokens went on turns that only read, searched or checked status.`;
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
          plain(responses.toLocaleString("en-US")),
          { text: COMPACT.format(outputTokens), bar: { value: outputTokens / most } },
          counted(lookups, percent(lookupTokens, outputTokens)),
        ]),
        brief: BRIEF_ROWS,
      },
    ],
    sentences: all > 0 ? [[plain(total)]] : [],
  });
}
