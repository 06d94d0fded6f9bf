import type { Audit } from "../../audit/audit.ts";
import { day } from "../../text/day.ts";
import { plural } from "../../text/plural.ts";
import { type Cell, counted, plain } from "./table.ts";

const NO_PROMPT = "No prompt was typed in this selection.";

/** "2026-03-02 to 2026-04-28, acme/shop". */
export function coverage({ totals: { first, last }, filter }: Audit): string {
  const period = first && last && [...new Set([day(first), day(last)])].join(" to ");
  return [period, filter.project, filter.agent, filter.model].filter(Boolean).join(", ");
}

/** Whose verdicts the trends and comparisons use. */
export function judgedBy({ judge }: Audit): string {
  if (judge.compares === "deep scan") return "Judged by the deep scan";
  return judge.deepRead > 0 ? "Judged offline, since the deep scan read only a part" : "Judged offline";
}

const PROGRAMS: Record<string, string> = {
  headless: "from scripts",
  scheduled: "from schedules",
  subagent: "to sub-agents",
  harness: "added by the agent's own program",
};

/** What was counted, and what was not. */
export function scope({ totals, automated }: Audit): Cell[][] {
  const read = [
    counted(totals.prompts, plural(totals.prompts.count, "prompt")),
    plain(" in "),
    ...(totals.sessions.count === totals.families
      ? [counted(totals.sessions, plural(totals.families, "conversation"))]
      : [
          plain(`${plural(totals.families, "conversation")} (`),
          counted(totals.sessions, plural(totals.sessions.count, "session")),
          plain(")"),
        ]),
    plain(` and ${plural(totals.projects, "project")}.`),
  ];
  const leftOut = automated
    .filter(({ messages }) => messages.count > 0)
    .flatMap(({ reason, messages }, index) => [
      plain(index === 0 ? "Left out, since you did not type them: " : ", "),
      counted(messages, index === 0 ? plural(messages.count, "message") : undefined),
      plain(` ${PROGRAMS[reason] ?? reason}`),
    ]);
  return [
    totals.prompts.count > 0 ? read : [plain(NO_PROMPT)],
    ...(leftOut.length > 0 ? [[...leftOut, plain(".")]] : []),
  ];
}
