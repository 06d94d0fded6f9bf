import { addWeeks } from "date-fns/addWeeks";
import type { Group } from "../../audit/audit.ts";
import { startOfDay } from "../../audit/groups.ts";
import { day } from "../../text/day.ts";

/** The latest weeks in a row, oldest first, with a gap for each week that had no prompt. */
export function weeksInARow(weeks: Group[], most: number): { monday: string; group?: Group }[] {
  const [first, last] = [weeks[0]?.name, weeks.at(-1)?.name];
  if (!first || !last) return [];
  const byMonday = new Map(weeks.map((group) => [group.name, group]));
  return Array.from({ length: most }, (_, index) => day(addWeeks(startOfDay(last), index + 1 - most).toISOString()))
    .filter((monday) => monday >= first)
    .map((monday) => ({ monday, group: byMonday.get(monday) }));
}
