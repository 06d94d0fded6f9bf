import chalk from "chalk";
import { Option } from "commander";
import { isSelected } from "../../history/filter.ts";
import { findMoments } from "../../history/moments.ts";
import { CANDIDATE_KINDS } from "../../lessons/lesson.ts";
import { readHistory } from "../../mining/current.ts";
import type { Candidate } from "../../mining/queue/candidate.ts";
import { type LedgerEntry, ledgerLine, ledgerTotals } from "../../mining/queue/ledger.ts";
import { readQueue } from "../../mining/queue/queue.ts";
import { candidateEntry } from "../candidate-text.ts";
import type { Context, Register } from "../context.ts";
import { addFilterOptions, checkProject, type FilterOptions, parseFilter, parseLimit } from "../filters.ts";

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
      await readHistory(
        context.store,
        async (history) => {
          await checkProject(history, filter);
          const { candidates, ledger } = await readQueue(history, context.store);
          if (options.ledger) {
            const fates = new Map(ledger.map((entry) => [entry.moment, entry]));
            const moments = (await findMoments(history, [...fates.keys()])).filter((moment) =>
              isSelected(moment, filter),
            );
            const entries = moments.flatMap(({ id, file, line }) => {
              const entry = fates.get(id);
              return entry ? { ...entry, file, line } : [];
            });
            return printLedger(context, entries, options);
          }
          const isWanted = ({ kind, evidence }: Candidate) =>
            kind === (options.kind ?? kind) && evidence.some((moment) => isSelected(moment, filter));
          printCandidates(context, candidates.filter(isWanted), ledger, options);
        },
        { onWait: context.note },
      );
    });
};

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
