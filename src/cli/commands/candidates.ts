import chalk from "chalk";
import { Option } from "commander";
import { withProposedChecks } from "../../backtest/checks/propose-check.ts";
import { type Filter, momentFilter } from "../../history/filter.ts";
import type { History } from "../../history/history.ts";
import { findMoments } from "../../history/moments.ts";
import { CANDIDATE_KINDS } from "../../lessons/lesson.ts";
import type { Candidate } from "../../mining/candidate.ts";
import { headingOf } from "../../queue/kind-text.ts";
import { type LedgerEntry, ledgerLine, ledgerTotals, REASON_TEXTS } from "../../queue/ledger.ts";
import { type Queue, readQueue } from "../../queue/queue.ts";
import { isUnseen, markSeen, readSeen, seenKeys } from "../../queue/seen.ts";
import { plural } from "../../text/plural.ts";
import { candidateEntry } from "../candidate-text.ts";
import type { Context, Register } from "../context.ts";
import { addFilterOptions, type FilterOptions, parseFilter, parseLimit } from "../filters.ts";
import { readFiltered } from "../read-filtered.ts";

const SHOWN_BY_DEFAULT = 20;
const NONE_WAITING =
  "No candidate is waiting. One appears when a mistake or instruction comes up in\ntwo conversations; toldyou candidates --ledger shows what was left out.";

interface Options extends FilterOptions {
  ledger?: boolean;
  new?: boolean;
  later?: boolean;
  kind?: string;
  limit?: number;
  json?: boolean;
}

type Marked = Candidate & { new: boolean };

export const register: Register = (program, context) => {
  addFilterOptions(program.command("candidates"))
    .description("list the drafted lessons that wait for you, best first")
    .addOption(new Option("--kind <kind>", "only this kind").choices(CANDIDATE_KINDS).conflicts("ledger"))
    .addOption(new Option("--new", "only those that you have not been shown yet").conflicts(["ledger", "later"]))
    .addOption(new Option("--later", "those that you have put off").conflicts("ledger"))
    .option("--ledger", "what became of every moment worth a look")
    .option("--limit <n>", "only the first n", parseLimit)
    .option("--json", "print JSON")
    .action(async (options: Options) => {
      const filter = parseFilter(options, context.host.now());
      await readFiltered(context, filter, async (history) => {
        const queue = await readQueue(history, context.store);
        if (options.ledger) return printLedger(context, await located(history, queue.ledger, filter), options);
        const isSelected = await momentFilter(history, filter);
        const seen = readSeen(context.store);
        const isNew = (candidate: Candidate) => !options.later && isUnseen(candidate, seen ?? new Set());
        const isWanted = (one: Candidate) =>
          one.kind === (options.kind ?? one.kind) && one.evidence.some(isSelected) && (!options.new || isNew(one));
        const offered = await withProposedChecks(history, options.later ? [] : queue.candidates.filter(isWanted));
        const listed = [...offered, ...(options.later ? queue.putOff : queue.commands).filter(isWanted)];
        // At the first look all are new, and a mark on each would say nothing.
        const marked = listed.map((one) => ({ ...one, new: isNew(one) && Boolean(seen || options.json) }));
        printCandidates(context, marked, queue, options);
      });
    });
};

/** The entries that pass the filter, oldest first, each with its file and line. */
async function located(history: History, ledger: LedgerEntry[], filter: Filter) {
  const isSelected = await momentFilter(history, filter);
  const fates = new Map(ledger.map((entry) => [entry.moment, entry]));
  return (await findMoments(history, [...fates.keys()])).flatMap((moment) => {
    const entry = fates.get(moment.id);
    return entry && isSelected(moment) ? { ...entry, file: moment.file, line: moment.line } : [];
  });
}

function printCandidates(context: Context, candidates: Marked[], queue: Queue, options: Options): void {
  const { json, limit } = options;
  const shown = candidates.slice(0, limit ?? (json ? undefined : SHOWN_BY_DEFAULT));
  const waiting = queue.candidates.length + queue.commands.length;
  if (json) context.printJson(shown);
  else if (shown.length > 0) {
    const more = candidates.length - shown.length;
    const lines = [
      ...shown.flatMap((candidate, at) => {
        const heading = headingOf(candidate);
        const opens = heading === headingOf(shown[at - 1]) ? [] : [...(at > 0 ? [""] : []), chalk.bold(heading)];
        return [...opens, candidateEntry(candidate, context.columns, candidate.new)];
      }),
      "",
      ...(more > 0 ? [`${more} more not shown; --limit ${candidates.length} shows all.`] : []),
      chalk.dim(ledgerLine(ledgerTotals(queue.ledger))),
      "Next: toldyou review, or show ID, promote --ids ID, later --ids ID, hide --ids ID",
    ];
    context.print(lines.join("\n"));
    if (!options.later) markSeen(context.store, shown.flatMap(seenKeys));
  } else if (options.new || options.later) context.print(`No candidate is ${options.new ? "new" : "put off"}.`);
  else if (waiting === 0 && queue.putOff.length > 0) {
    context.print("No candidate is waiting. To see those that you put off: toldyou candidates --later");
  } else if (waiting > 0) {
    context.print(`No candidate passes the filters. Without them: ${plural(waiting, "candidate")}.`);
  } else context.print(`${NONE_WAITING}\n${chalk.dim(ledgerLine(ledgerTotals(queue.ledger)))}`);
}

function printLedger(context: Context, entries: LedgerEntry[], { json, limit }: Options): void {
  if (json) {
    context.printJson(entries.slice(0, limit));
    return;
  }
  const totals = ledgerTotals(entries);
  const rows = totals.dropped.map(({ reason, count }) => `${String(count).padStart(7)}  ${REASON_TEXTS[reason]}`);
  context.print(
    [
      ledgerLine(totals),
      ...rows,
      chalk.dim("--json lists each moment, what became of it, and its file and line."),
    ].join("\n"),
  );
}
