import chalk from "chalk";
import { Option } from "commander";
import { type Filter, isSelected } from "../../history/filter.ts";
import type { History } from "../../history/history.ts";
import { findMoments } from "../../history/moments.ts";
import { CANDIDATE_KINDS } from "../../lessons/lesson.ts";
import type { Candidate } from "../../mining/queue/candidate.ts";
import { type LedgerEntry, ledgerLine, ledgerTotals } from "../../mining/queue/ledger.ts";
import { readQueue } from "../../mining/queue/queue.ts";
import { candidateEntry } from "../candidate-text.ts";
import type { Context, Register } from "../context.ts";
import { addFilterOptions, type FilterOptions, parseFilter, parseLimit } from "../filters.ts";
import { readFiltered } from "../read-filtered.ts";

const SHOWN_BY_DEFAULT = 20;

interface Options extends FilterOptions {
  ledger?: boolean;
  kind?: string;
  limit?: number;
  json?: boolean;
}

export const register: Register = (program, context) => {
  addFilterOptions(program.command("candidates"))
    .description("list the drafted lessons that wait for you, best first")
    .addOption(new Option("--kind <kind>", "only this kind").choices(CANDIDATE_KINDS).conflicts("ledger"))
    .option("--ledger", "what became of every pitfall")
    .option("--limit <n>", "only the first n", parseLimit)
    .option("--json", "print JSON")
    .action(async (options: Options) => {
      const filter = parseFilter(options, context.host.now());
      await readFiltered(context, filter, async (history) => {
        const { candidates, ledger } = await readQueue(history, context.store);
        if (options.ledger) return printLedger(context, await located(history, ledger, filter), options);
        const isWanted = ({ kind, evidence }: Candidate) =>
          kind === (options.kind ?? kind) && evidence.some((moment) => isSelected(moment, filter));
        printCandidates(context, candidates.filter(isWanted), ledger, options);
      });
    });
};

/** The entries that pass the filter, oldest first, each with its file and line. */
async function located(history: History, ledger: LedgerEntry[], filter: Filter) {
  const fates = new Map(ledger.map((entry) => [entry.moment, entry]));
  return (await findMoments(history, [...fates.keys()])).flatMap((moment) => {
    const entry = fates.get(moment.id);
    return entry && isSelected(moment, filter) ? { ...entry, file: moment.file, line: moment.line } : [];
  });
}

function printCandidates(
  context: Context,
  candidates: Candidate[],
  ledger: LedgerEntry[],
  { json, limit }: Options,
): void {
  const shown = candidates.slice(0, limit ?? (json ? undefined : SHOWN_BY_DEFAULT));
  if (json) {
    context.printJson(shown);
    return;
  }
  const more =
    candidates.length > shown.length ? [`${candidates.length - shown.length} more not shown; --limit shows them.`] : [];
  const next =
    shown.length > 0
      ? "Next: toldyou review, or show ID, promote --ids ID, hide --ids ID"
      : "No candidate is waiting. One appears when a mistake or instruction recurs in two\nfamilies; toldyou candidates --ledger shows what was dropped.";
  const entries = shown.map((candidate) => candidateEntry(candidate, context.columns));
  context.print(
    [...entries, ...(shown.length > 0 ? [""] : []), ...more, chalk.dim(ledgerLine(ledgerTotals(ledger))), next].join(
      "\n",
    ),
  );
}

function printLedger(context: Context, entries: LedgerEntry[], { json, limit }: Options): void {
  if (json) {
    context.printJson(entries.slice(0, limit));
    return;
  }
  const totals = ledgerTotals(entries);
  const rows = totals.dropped.map(({ reason, count }) => `${String(count).padStart(7)}  ${reason}`);
  context.print(
    [ledgerLine(totals), ...rows, chalk.dim("--json lists each pitfall with its fate, file and line.")].join("\n"),
  );
}
