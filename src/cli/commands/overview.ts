import type { AuditFlags } from "../audit/print-audit.ts";
import type { Context } from "../context.ts";
import { attendedScan } from "../scan/attended.ts";
import { nothingFound } from "../scan/messages.ts";

export interface OverviewOptions extends Pick<AuditFlags, "json" | "throwAway"> {
  paths: string[];
}

/** The main job: scan, then the screens in a terminal, or else the audit. */
export async function overview(context: Context, { paths, json, throwAway = false }: OverviewOptions): Promise<void> {
  const { host, store, interactive } = context;
  const report = await attendedScan(context, { paths, keepTags: json });
  if (report.sessions === 0) {
    (json ? context.note : context.print)(nothingFound(host, paths, report));
    if (!json) return;
  }
  if (interactive && !json)
    await (await import("../../tui/run.tsx")).runTui({ host, store, screen: "audit", throwAway });
  else await (await import("../audit/print-audit.ts")).printAudit(context, { json, throwAway });
}
