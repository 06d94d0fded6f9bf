import { realpathSync } from "node:fs";
import { uniq } from "es-toolkit";
import { type PastSession, readPastSessions } from "../backtest/past-sessions.ts";
import type { Filter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import type { Host, Store } from "../home/home.ts";
import { givenFile, type InstructionFile, instructionFiles } from "../lessons/files/instruction-files.ts";
import { rulesOf } from "../lessons/files/written-rules.ts";
import { placesOf } from "./places.ts";
import type { RuleAudit } from "./rule-audit.ts";

export interface RuleAuditOptions {
  filter?: Filter;
  /** Also list the files of this person and this folder that no session has read yet. */
  here?: boolean;
  /** These files alone. One that no session has read is held against all of them. */
  files?: string[];
  /** Count from the start of the history, whenever a rule was written. */
  allTime?: boolean;
  /** Also the lines of command and memory files, which `effect` reports on. */
  everyKind?: boolean;
}

/** Every rule of every instruction file, with what the history shows of it. */
export async function auditRules(
  history: History,
  store: Store,
  host: Host,
  options: RuleAuditOptions = {},
): Promise<RuleAudit> {
  const { filter = {}, everyKind, allTime } = options;
  const sessions = await readPastSessions(history, filter);
  const files = chosenFiles(sessions, host, options).filter(
    ({ kind }) => everyKind || (kind !== "command" && kind !== "memory"),
  );
  const unreadable = files.flatMap(({ file, fault }) => (fault ? { file, fault } : []));
  const written = rulesOf(files);
  if (written.length === 0) return { rules: [], unreadable };
  // Every audit comes here, and the matchers are slow to load.
  const { measureRules } = await import("./measure-rules.ts");
  return {
    rules: await measureRules(written, {
      history,
      store,
      host,
      sessions,
      filter,
      allTime,
      named: Boolean(options.files),
    }),
    unreadable,
  };
}

function chosenFiles(
  sessions: PastSession[],
  host: Host,
  { here, files, filter = {} }: RuleAuditOptions,
): InstructionFile[] {
  const found = instructionFiles(sessions, here && !filter.project && !filter.agent ? placesOf(host) : {});
  if (!files) return found;
  return uniq(
    files.map((file) => found.find((one) => realpathSync(one.file) === realpathSync(file)) ?? givenFile(file)),
  );
}
