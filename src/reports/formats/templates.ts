import { Eta } from "eta";
import { packageFile } from "../../package-file.ts";
import { type Section, withoutIds } from "../layout/table.ts";

const ROWS_IN_A_REPORT = 20;

/** Renders a template in reports/. `<%= %>` passes its text through `escapeText`. */
export function renderTemplate(name: string, data: object, escapeText: (text: string) => string): string {
  const eta = new Eta({ views: packageFile("reports"), escapeFunction: (text) => escapeText(String(text)) });
  return eta.render(name, data);
}

/** The sections as a written report shows them, each table with the number of rows that were left out. */
export function reportSections(sections: Section[], all: boolean) {
  return sections.map(withoutIds).map((section) => ({
    ...section,
    tables: section.tables.map((table) => {
      const rows = all ? table.rows : table.rows.slice(0, Math.max(ROWS_IN_A_REPORT, table.brief));
      return { ...table, rows, leftOut: table.rows.length - rows.length };
    }),
  }));
}
