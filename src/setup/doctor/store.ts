import { existsSync, statSync } from "node:fs";
import { quote } from "shlex";
import type { History } from "../../history/history.ts";
import { isRewriteDue } from "../../history/rewrite.ts";
import type { Host, Store } from "../../home/home.ts";
import { readJournal } from "../../lessons/journal.ts";
import { needsPurge, readRules } from "../../scan/forget/rules.ts";
import { plural } from "../../text/plural.ts";
import { type Check, ok, warning } from "./check.ts";

const GROUP_AND_OTHERS = 0o077;

type Trouble = { count: number; place: string | null };

export async function checkHistory(history: History, store: Store): Promise<Check[]> {
  const [{ moments }] = (await history.query("upkeep/verify")) as [{ moments: number }];
  const [broken, drifted] = (await history.query<Trouble>("upkeep/trouble")) as [Trouble, Trouble];
  const megabytes = (statSync(store.history).size / 1e6).toFixed(1);
  const isUnfinished = (await isRewriteDue(history)) || (await needsPurge(history, await readRules(history, store)));
  return [
    ok("store", `${plural(moments, "moment")} (prompts, replies and calls) in ${store.history} (${megabytes} MB)`),
    ...(isUnfinished
      ? [warning("store", "Text that was forgotten or redacted may still be in the file", "Run: toldyou scan")]
      : []),
    broken.count === 0
      ? ok("lines", "Every line of every transcript could be read")
      : warning(
          "lines",
          `${plural(broken.count, "line")} could not be read, such as ${broken.place}`,
          'Only those lines are missing. To list them: toldyou sql "FROM broken_lines"',
        ),
    drifted.count === 0
      ? ok("format", "Every transcript is in a format that toldyou knows")
      : warning(
          "format",
          `${plural(drifted.count, "transcript")} with replies but no recognised prompt, such as ${drifted.place}`,
          "The agent's format may have changed. Upgrade toldyou, then run: toldyou scan --full",
        ),
  ];
}

export function checkJournal(store: Store): Check[] {
  const { entries, brokenLines } = readJournal(store);
  if (brokenLines.length === 0) return [ok("journal", `${plural(entries.length, "decision")} of yours on record`)];
  const message = `${store.journal} has ${plural(brokenLines.length, "broken line")}, first at line ${brokenLines[0]}`;
  return [warning("journal", message, "The other decisions stand. Make the lost one again, and delete the line.")];
}

export function checkPrivacy(host: Host, store: Store): Check[] {
  const isOpen = (path: string) => existsSync(path) && (statSync(path).mode & GROUP_AND_OTHERS) !== 0;
  if (host.platform === "win32" || !isOpen(store.folder)) return [];
  return [store.history, store.journal, store.state]
    .filter(isOpen)
    .map((path) => warning("store", `Other users can read ${path}`, `Run: chmod go-rwx ${quote(path)}`));
}
