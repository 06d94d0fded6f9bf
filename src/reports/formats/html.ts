import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { escape as escapeHtml } from "es-toolkit";
import type { Audit } from "../../audit/audit.ts";
import type { History } from "../../history/history.ts";
import type { Store } from "../../home/home.ts";
import { packageFile } from "../../package-file.ts";
import { terminalSafe } from "../../text/terminal-safe.ts";
import { answersOf } from "../layout/answers.ts";
import { coverage, scope } from "../layout/scope.ts";
import { sectionsOf } from "../layout/sections.ts";
import { rounded, whole } from "../layout/table.ts";
import { trendPath, weeklyChart } from "./charts.ts";
import { figureBook } from "./figure-book.ts";
import { shareable } from "./shareable.ts";
import { renderTemplate, reportSections } from "./templates.ts";

export interface HtmlOptions {
  all?: boolean;
  /** True lists the moments behind every figure, and false none. By default only findings are quoted. */
  excerpts?: boolean;
  userHome?: string;
}

/** One page that needs no other file. Its policy lets nothing load, and no script run but its own. */
export async function auditHtml(
  unmasked: Audit,
  history: History,
  store: Store,
  { all = false, excerpts, userHome }: HtmlOptions = {},
): Promise<string> {
  const masked = shareable(unmasked, userHome);
  const audit =
    excerpts === false ? { ...masked, themes: masked.themes.map((one) => ({ ...one, quotes: [] })) } : masked;
  const book = figureBook(userHome, excerpts === true);
  const body = renderTemplate(
    "audit.html.eta",
    {
      timeZone: audit.timeZone,
      coverage: coverage(audit),
      scope: scope(audit),
      answers: answersOf(audit),
      sections: reportSections(sectionsOf(audit), all),
      chart: weeklyChart(audit.weeks),
      excerpts,
      numberOf: book.add,
      trendPath,
      rounded,
      whole,
    },
    asText,
  );
  const figures =
    excerpts === undefined
      ? await book.withQuotes(history, store, audit)
      : excerpts
        ? await book.withMoments(history, store)
        : book.bare();
  const script = asset("audit.js");
  const page = {
    body,
    script,
    scriptHash: hash("sha256", script, "base64"),
    style: asset("audit.css"),
    coverage: coverage(audit),
    // Inside a script element only `<` can end the data.
    figures: JSON.stringify(figures).replaceAll("<", "\\u003c"),
  };
  return renderTemplate("page.html.eta", page, asText);
}

/** A browser hashes a script after it has turned CRLF into LF. */
function asset(name: string): string {
  return readFileSync(packageFile(`reports/${name}`), "utf8").replaceAll("\r\n", "\n");
}

function asText(text: string): string {
  return escapeHtml(terminalSafe(text));
}
