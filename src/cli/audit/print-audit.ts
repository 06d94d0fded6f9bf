import { extname } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { Audit } from "../../audit/audit.ts";
import { readAudit } from "../../audit/read-audit.ts";
import type { History } from "../../history/history.ts";
import { lacksHooks } from "../../setup/hooks/agent-status.ts";
import { thisProgram } from "../../setup/hooks/this-program.ts";
import { terminalSafeJson } from "../../text/terminal-safe.ts";
import { UsageError } from "../../text/user-error.ts";
import type { Context } from "../context.ts";
import { type FilterOptions, parseDate, parseFilter } from "../filters.ts";
import { readFiltered } from "../read-filtered.ts";
import { outFile, writeOut } from "./out-file.ts";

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
  /** In an HTML report, true lists the moments behind every figure, and false quotes none. */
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
      readAudit(history, store, host, {
        ...options,
        lacksHooks: !flags.throwAway && lacksHooks({ host, store, program: thisProgram() }),
      }),
      rendererOf(format, flags, context),
    ]);
    return render(audit, history);
  });
  if (out === undefined) return context.print(report.trimEnd());

  writeOut(out, `${stripVTControlCharacters(report).trimEnd()}\n`);
  const quotes = format === "html" && flags.excerpts;
  context.note(`Wrote ${out}.${quotes ? "\nIt holds the start of your prompts: read it before you share it." : ""}`);
}

/** A format's libraries load only when it is chosen. */
async function rendererOf(format: Format, flags: AuditFlags, { columns, store, host }: Context): Promise<Renderer> {
  const { userHome } = host;
  switch (format) {
    case "text": {
      const { auditText } = await import("./audit-text.ts");
      if (flags.out === undefined) return (audit) => auditText(audit, columns, flags);
      const { shareable } = await import("../../reports/formats/shareable.ts");
      return (audit) => auditText(shareable(audit, userHome), columns, { ...flags, shared: true });
    }
    case "json":
      return terminalSafeJson;
    case "csv": {
      const { auditCsv } = await import("../../reports/formats/csv.ts");
      return (audit) => auditCsv(audit, userHome);
    }
    case "markdown": {
      const { auditMarkdown } = await import("../../reports/formats/markdown.ts");
      return (audit) => auditMarkdown(audit, { ...flags, userHome });
    }
    case "html": {
      const { auditHtml } = await import("../../reports/formats/html.ts");
      return (audit, history) => auditHtml(audit, history, store, { ...flags, userHome });
    }
  }
}
