import { escape as escapeHtml } from "es-toolkit";
import type { Audit } from "../../audit/audit.ts";
import { terminalSafe } from "../../text/terminal-safe.ts";
import { answersOf } from "../layout/answers.ts";
import { coverage, scope } from "../layout/scope.ts";
import { sectionsOf } from "../layout/sections.ts";
import { cellText } from "../terminal/table-lines.ts";
import { shareable } from "./shareable.ts";
import { renderTemplate, reportSections } from "./templates.ts";

export function auditMarkdown(unmasked: Audit, { all = false, userHome = "" } = {}): string {
  const audit = shareable(unmasked, userHome);
  const sections = reportSections(sectionsOf(audit), all);
  const data = { coverage: coverage(audit), scope: scope(audit), answers: answersOf(audit), sections, cellText };
  return renderTemplate("audit.md.eta", data, asText);
}

function asText(text: string): string {
  return terminalSafe(text)
    .replace(/\s+/g, " ")
    .replace(/[\\`*_[\]|~$]|:(?=\/\/)|(?<=www)\./g, "\\$&")
    .replace(/[<>&]/g, escapeHtml);
}
