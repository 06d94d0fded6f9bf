import { extname } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { Audit } from "../../audit/audit.ts";
import { readAudit } from "../../audit/read-audit.ts";
import type { History } from "../../history/history.ts";
import { terminalSafeJson } from "../../text/terminal-safe.ts";
import { UsageError } from "../../text/user-error.ts";
import type { Context } from "../context.ts";
import { type FilterOptions, parseDate, parseFilter } from "../filters.ts";
import { readFiltered } from "../read-filtered.ts";
import { outFile } from "./out-file.ts";

export const FORMATS = ["text", "json", "csv", "markdown", "html"] as const;
type Format = (typeof FORMATS)[number];

type Renderer = (audit: Audit, history: History) => string | Promise<string>;

const BY_EXTENSION: Record<string, Format> = {
  "": "text",
  ".txt": "text",
  ".json": "json",
  ".csv": "csv",
  ".md": "markdown",
  ".html": "html",
  ".htm": "html",
};

export interface AuditFlags extends FilterOptions {
  phrase?: string[];
  skill?: string;
  split?: string;
  per?: string;
  all?: boolean;
  format?: Format;
  json?: boolean;
  out?: string;
  /** False leaves the moments behind the figures out of an HTML report. */
  excerpts?: boolean;
  /** The store will be gone, so no command that needs it is suggested. */
  throwAway?: boolean;
}

export async function printAudit(context: Context, flags: AuditFlags = {}): Promise<void> {
  const { host, store } = context;
  if (flags.skill !== undefined && !flags.phrase) {
    throw new UsageError('--skill needs a phrase.\nWrite it like --phrase "release notes" --skill changelog.');
  }
  const filter = parseFilter(flags, host.now());
  const split = flags.split === undefined ? undefined : parseDate("--split", flags.split, host.now()).toISOString();
  const out = flags.out === undefined ? undefined : outFile(flags.out, host.cwd, store);
  const format = flags.json ? "json" : (flags.format ?? BY_EXTENSION[extname(flags.out ?? "").toLowerCase()]);
  if (!format) {
    throw new UsageError(`${flags.out} names no format.\nEnd it in .txt, .json, .csv, .md or .html, or give --format.`);
  }

  const report = await readFiltered(context, filter, async (history) => {
    const options = { filter, split, phrases: flags.phrase, skill: flags.skill, per: flags.per };
    const [audit, render] = await Promise.all([
      readAudit(history, store, host, options),
      rendererOf(format, flags, context),
    ]);
    return render(audit, history);
  });
  if (out === undefined) return context.print(report.trimEnd());

  const { writeOut } = await import("./write-out.ts");
  writeOut(out, `${stripVTControlCharacters(report).trimEnd()}\n`);
  const quotes = format === "html" && flags.excerpts !== false;
  context.note(
    `Wrote ${out}.${quotes ? "\nIt holds the start of your prompts; --no-excerpts leaves those lists out." : ""}`,
  );
}

/** A format's libraries load only when it is chosen. */
async function rendererOf(format: Format, flags: AuditFlags, { columns, store }: Context): Promise<Renderer> {
  switch (format) {
    case "text": {
      const { auditText } = await import("./audit-text.ts");
      return (audit) => auditText(audit, columns, flags);
    }
    case "json":
      return terminalSafeJson;
    case "csv":
      return (await import("../../reports/formats/csv.ts")).auditCsv;
    case "markdown": {
      const { auditMarkdown } = await import("../../reports/formats/markdown.ts");
      return (audit) => auditMarkdown(audit, flags);
    }
    case "html": {
      const { auditHtml } = await import("../../reports/formats/html.ts");
      return (audit, history) => auditHtml(audit, history, store, flags);
    }
  }
}
