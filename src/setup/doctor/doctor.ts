import { existsSync } from "node:fs";
import { type OpenOptions, withHistory } from "../../history/open.ts";
import { planLoad } from "../../history/sources.ts";
import { defaultConfig, readConfig } from "../../home/config.ts";
import { messageOf } from "../../text/user-error.ts";
import { hooksStatus } from "../hooks/status.ts";
import type { Installation } from "../launcher/launcher.ts";
import { scanJobStatus } from "../schedule/schedule.ts";
import type { Machine } from "../schedule/scheduler.ts";
import { checkHooks, checkLastScan, checkSchedule } from "./background.ts";
import { type Check, error, warning } from "./check.ts";
import { checkLessons } from "./lessons.ts";
import { checkRetention } from "./retention.ts";
import { checkSources, findSources } from "./sources.ts";
import { checkHistory, checkJournal, checkPrivacy } from "./store.ts";

/** Looks at everything that can keep toldyou from working unattended. One broken part does not hide the others. */
export async function examine(
  installation: Installation,
  machine: Machine,
  options: OpenOptions = {},
): Promise<Check[]> {
  const { host, store } = installation;
  const checks: Check[] = [];

  async function attempt<Result>(
    area: string,
    look: () => Result | Promise<Result>,
    judge: (result: Result) => Check[] = () => [],
  ) {
    try {
      const result = await look();
      checks.push(...judge(result));
      return result;
    } catch (thrown) {
      const [cause = "", remedy = "Correct that, then run toldyou doctor again."] = messageOf(thrown).split("\n");
      checks.push(error(area, cause, remedy));
      return undefined;
    }
  }

  const check = (area: string, look: () => Check[]) => attempt(area, look, (found) => found);

  const found = await attempt(
    "sources",
    () => findSources(host),
    (result) => checkSources(host, result),
  );
  const sources = found?.sources ?? [];
  const files = sources.flatMap((source) => source.files);
  const config = (await attempt("config", () => readConfig(store))) ?? defaultConfig();

  if (!existsSync(store.history))
    checks.push(warning("store", `There is no history in ${store.folder} yet`, "Run: toldyou scan"));
  const read = () =>
    withHistory(
      store,
      "read",
      async (history) => ({ plan: await planLoad(history, files, false), checks: await checkHistory(history, store) }),
      options,
    );
  const stored = existsSync(store.history) ? await attempt("store", read, (result) => result.checks) : undefined;
  await check("store", () => checkPrivacy(host, store));
  await check("journal", () => checkJournal(store));

  const hooks = await attempt("hooks", () => hooksStatus(installation), checkHooks);
  await check("lessons", () => checkLessons(installation));
  const schedule = await attempt("schedule", () => scanJobStatus(installation, machine), checkSchedule);
  const { autoIntervalHours } = config.scan;
  await check("last scan", () => checkLastScan(host, store, schedule?.active ? autoIntervalHours : undefined));

  const hooksScan =
    config.hooks.backgroundScan &&
    !hooks?.off &&
    hooks?.agents.some((one) => one.installed && one.problems.every(({ only }) => only));
  const nextScan = {
    intervalHours: schedule?.active || hooksScan ? autoIntervalHours : undefined,
    pending: new Set((stored?.plan.jobs ?? files).map(({ path }) => path)),
  };
  await check("retention", () => checkRetention(host, sources, nextScan));
  return checks;
}
