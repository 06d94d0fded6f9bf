import type { History } from "../../history/history.ts";
import type { LoadOptions } from "../../history/load.ts";
import type { Store } from "../../home/home.ts";
import { bringUpToDate } from "../derive/current.ts";
import { needsPurge, readRules } from "./rules.ts";

/** For a scan, before it loads: finishes any `forget` that was cut short, and returns the filter for new transcripts. */
export async function keepForgotten(history: History, store: Store): Promise<LoadOptions["admit"]> {
  const rules = await readRules(history, store);
  if (!rules.stamp) return undefined;
  // The filter needs to know the projects that remain.
  await bringUpToDate(history, store);
  if (await needsPurge(history, rules)) await (await import("./purge.ts")).purge(history, store, rules);
  return (await import("./admit.ts")).admitter(history, rules);
}
