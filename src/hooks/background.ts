import { millisecondsInHour } from "date-fns/constants";
import { profileOf } from "../agents/agents.ts";
import { isScannedWithin, readLastScan } from "../home/last-scan.ts";
import { TEAM_FILE } from "../lessons/team-path.ts";
import type { Situation } from "./situation.ts";
import { hookFile } from "./state/files.ts";
import { changeRecord } from "./state/shared-record.ts";
import { stampIfDue } from "./state/stamps.ts";

// A scan that is still running, or that fails, has not recorded itself.
const RETRY_MS = 10 * 60_000;

export async function startScanIfDue({ host, store, index, startDetached }: Situation): Promise<void> {
  const { hooks, autoIntervalHours } = index.settings;
  if (!hooks.backgroundScan) return;
  const intervalMs = autoIntervalHours * millisecondsInHour;
  const profile = profileOf(host);
  if (isScannedWithin(store, profile, host.now(), intervalMs)) return;
  // Few hooks get this far, so the others need not load it.
  const { crc32 } = await import("node:zlib");
  if (stampIfDue(store, `scan-${crc32(profile)}`, host.now(), Math.min(RETRY_MS, intervalMs))) {
    await startDetached(["scan", "--auto", "--no-deep"]);
  }
}

/** A line for the person, if candidates wait that they have not been told of. */
export function announceCandidates({ store, event, index }: Situation): string | undefined {
  const found = readLastScan(store)?.candidates ?? [];
  if (found.length === 0) return undefined;
  const decided = new Set(index.section("decided"));
  const waiting = found.filter((id) => !decided.has(id));
  // A field for each id keeps the record as small as the number of candidates ever found.
  return changeRecord<Record<string, true>, string>(hookFile(store, "announced.jsonl"), (announced) => {
    const fresh = waiting.filter((id) => !announced[id]);
    if (fresh.length === 0 || !event.attended()) return { set: {} };
    const count = fresh.length === 1 ? "1 new candidate waits" : `${fresh.length} new candidates wait`;
    return {
      set: Object.fromEntries(fresh.map((id) => [id, true])),
      result: `toldyou: ${count} for review. Run \`toldyou review\` in a terminal.`,
    };
  });
}

/** A line for the person, once, about the team's lessons that are not in force. It quotes nothing from the repository. */
export function announceTeamNews({ store, event, index }: Situation): string | undefined {
  const { teamNews = [] } = index;
  if (teamNews.length === 0) return undefined;
  return changeRecord<Record<string, true>, string>(hookFile(store, "announced.jsonl"), (announced) => {
    const fresh = teamNews.filter(({ key }) => !announced[key]);
    if (fresh.length === 0 || !event.attended()) return { set: {} };
    const count = teamNews.filter(({ waits }) => waits).length;
    const waiting = count === 1 ? "1 new or changed lesson waits" : `${count} new or changed lessons wait`;
    const lines = [
      count > 0 &&
        `In ${TEAM_FILE}, ${waiting} until you run \`toldyou lessons trust\` in a terminal. What you trusted before stays in force.`,
      count < teamNews.length && `Some of ${TEAM_FILE} cannot be used: \`toldyou lessons\` says why.`,
    ];
    return {
      set: Object.fromEntries(fresh.map(({ key }) => [key, true])),
      result: `toldyou: ${lines.filter(Boolean).join(" ")}`,
    };
  });
}
