import type { Command } from "commander";
import { addDays } from "date-fns/addDays";
import { isValid } from "date-fns/isValid";
import { parseISO } from "date-fns/parseISO";
import { sub } from "date-fns/sub";
import { AGENT_NAMES } from "../agents/agents.ts";
import type { Filter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import { UsageError, UserError } from "../text/user-error.ts";

export type FilterOptions = Partial<Record<"since" | "until" | "project" | "agent" | "model", string>>;

const UNITS: Record<string, string> = { h: "hours", d: "days", w: "weeks", m: "months", y: "years" };
const DAY = /^\d{4}-\d\d-\d\d$/;
const DATE =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d?(?::\d\d){1,2}(?:(?<=:\d\d:\d\d)[.,]\d+)?|\d\d|\d{4}|\d{6}) ?(Z|UTC|GMT|(?:UTC|GMT)?([+-])(\d\d?(?=:|$)|\d\d):?(\d\d)?)?)?$/i;
const MAX_OFFSET_HOURS = 14;
const MAX_LISTED = 8;

export function addFilterOptions(command: Command): Command {
  return command
    .option("--since <date>", "from this day or time on: 2026-03-01, or 30d, 6w, 3m ago")
    .option("--until <date>", "up to and including this day")
    .option("--project <id>", "one project")
    .option("--agent <name>", `one of ${AGENT_NAMES.join(", ")}`)
    .option("--model <name>", "one model, by its name in the audit");
}

/** A day means its start in the person's own time zone. */
export function parseDate(flag: string, text: string, now: Date): Date {
  const [, count, unit = ""] = /^(\d{1,4})([hdwmy])$/.exec(text) ?? [];
  const field = UNITS[unit];
  if (field) return sub(now, { [field]: Number(count) });
  // parseISO takes an offset that it cannot read for UTC, so it is given only the strict form.
  const [, day, clock, zone = "", sign, hours = "", minutes = "00"] = DATE.exec(text) ?? [];
  const offset = sign ? `${sign}${hours.padStart(2, "0")}:${minutes}` : zone && "Z";
  const date = parseISO(clock ? `${day}T${clock.replace(/^\d(?!\d)/, "0$&")}${offset}` : (day ?? ""));
  if (isValid(date) && Number(hours) <= MAX_OFFSET_HOURS) return date;
  throw new UsageError(
    `${flag} cannot read the date "${text}".\nWrite it like 2026-03-01, 2026-03-01T14:30, 2026-03-01T14:30+02:00 or 30d.`,
  );
}

export function parseFilter({ since, until, project, agent, model }: FilterOptions, now: Date): Filter {
  if (agent !== undefined && !AGENT_NAMES.includes(agent)) {
    throw new UsageError(`there is no agent "${agent}".\nUse one of ${AGENT_NAMES.join(", ")}.`);
  }
  const from = since === undefined ? undefined : parseDate("--since", since, now);
  const to = until === undefined ? undefined : addDays(parseDate("--until", until, now), DAY.test(until) ? 1 : 0);
  if (from && to && from >= to) throw new UsageError("--since is later than --until.\nSwap them.");
  return { since: from?.toISOString(), until: to?.toISOString(), project, agent, model };
}

/** A mistyped project would otherwise look like a quiet one. */
export async function checkProject(history: History, { project }: Filter): Promise<void> {
  if (project === undefined) return;
  const rows = await history.sql<{ id: string }>("SELECT DISTINCT project AS id FROM sessions ORDER BY 1");
  const ids = rows.map(({ id }) => id);
  if (ids.includes(project)) return;
  const namesakes = ids.filter((id) => id.endsWith(`/${project}`));
  if (namesakes.length > 1) {
    throw new UserError(`several projects are called "${project}".\nName one of them: ${namesakes.join(", ")}`);
  }
  const alike = ids.filter((id) => id.toLowerCase().includes(project.toLowerCase()));
  const listed = (alike.length > 0 ? alike : ids).slice(0, MAX_LISTED);
  throw new UserError(`the history has no project "${project}".\nIt has: ${listed.join(", ") || "none yet"}`);
}

export async function checkModel(history: History, { model }: Filter): Promise<void> {
  if (model === undefined || model === "unknown") return;
  const rows = await history.sql<{ name: string }>(
    "SELECT model AS name FROM raw.moments WHERE model IS NOT NULL GROUP BY model ORDER BY count(*) DESC, model",
  );
  const names = rows.map(({ name }) => name);
  if (names.includes(model)) return;
  const alike = names.filter((name) => name.toLowerCase().includes(model.toLowerCase()));
  const listed = (alike.length > 0 ? alike : names).slice(0, MAX_LISTED);
  throw new UserError(`the history has no model "${model}".\nIt has: ${listed.join(", ") || "none yet"}`);
}

export function parseLimit(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new UsageError(`--limit cannot read "${text}".\nGive a whole number, like 20.`);
  return Number(text);
}
