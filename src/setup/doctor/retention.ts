import { millisecondsInDay } from "date-fns/constants";
import { AGENTS } from "../../agents/agents.ts";
import { agentSettings } from "../../agents/settings.ts";
import type { Host } from "../../home/home.ts";
import { plural } from "../../text/plural.ts";
import { type Check, ok, warning } from "./check.ts";
import { type AgentFiles, isOneFile } from "./sources.ts";

export interface NextScan {
  /** Undefined if nothing starts scans by itself. */
  intervalHours: number | undefined;
  /** The files with something in them that the history lacks. */
  pending: Set<string>;
}

/** Whether an agent will delete a transcript before a scan has saved it. */
export function checkRetention(host: Host, sources: AgentFiles[], { intervalHours, pending }: NextScan): Check[] {
  return AGENTS.flatMap(({ name: agent, retention }) => {
    const files = sources
      .filter((source) => source.agent === agent && !isOneFile(source.folder))
      .flatMap((source) => source.files);
    const expiry = files.length > 0 ? retention?.(host, agentSettings) : undefined;
    if (!expiry) return [];
    const { days, setting } = expiry;
    const deletes = `${agent} deletes transcripts after ${plural(days, "day")}`;
    const unsaved = files.filter(({ path }) => pending.has(path));
    const oldestMs = unsaved.reduce((oldest, { modifiedMs }) => Math.min(oldest, modifiedMs), Number.POSITIVE_INFINITY);
    const daysLeft = Math.max(0, days - (host.now().getTime() - oldestMs) / millisecondsInDay);
    const soonest = `the oldest of ${plural(unsaved.length, "unscanned transcript")} has ${plural(Math.floor(daysLeft), "day")} left`;

    if (intervalHours === undefined) {
      const message = `${deletes}, and no background scan is set up to save them${unsaved.length > 0 ? `; ${soonest}` : ""}`;
      return warning(
        "retention",
        message,
        `Run: ${unsaved.length > 0 ? "toldyou scan, then " : ""}toldyou schedule install`,
      );
    }
    if (days * 24 <= intervalHours) {
      const message = `${deletes}, sooner than the next scan (every ${plural(intervalHours, "hour")})`;
      return warning("retention", message, `Raise ${setting}, or lower scan.autoIntervalHours in the config.`);
    }
    if (unsaved.length > 0 && daysLeft * 24 <= intervalHours)
      return warning("retention", `${deletes}; ${soonest}`, "Run: toldyou scan");
    return ok("retention", `${deletes}; background scans save them in time`);
  });
}
