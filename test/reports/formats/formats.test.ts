import { hash } from "node:crypto";
import stringWidth from "string-width";
import { beforeAll, expect, test } from "vitest";
import { auditCsv } from "../../../src/reports/formats/csv.ts";
import { auditHtml } from "../../../src/reports/formats/html.ts";
import { auditMarkdown } from "../../../src/reports/formats/markdown.ts";
import { quoterOf } from "../../../src/reports/formats/quotes.ts";
import { csvLines } from "../../../src/reports/formats/spreadsheet.ts";
import { auditLines } from "../../../src/reports/terminal/lines.ts";
import { REMINDER, story, THEME } from "../../audit/story.ts";

const CONTROL = /[^\P{Cc}\n]|\u202e/u;

let box;
let audit;
beforeAll(async () => {
  box = await story();
  audit = await box.audit({ split: "2026-03-19T00:00:00.000Z" });
});

const html = (options) => box.read((history) => auditHtml(audit, history, box.store, options));
const dataOf = (page) => JSON.parse(/id="figures">(.*?)<\/script>/s.exec(page)[1]);

test.each([40, 61, 80, 81, 200])("the terminal audit is plain text that fits %i columns", (columns) => {
  for (const text of auditLines(audit, columns, { all: true })) {
    expect(stringWidth(text), text).toBeLessThanOrEqual(columns);
    expect(text).not.toMatch(CONTROL);
  }
});

test("the four answers come first, and a rate cannot be read as a count", () => {
  const lines = auditLines(audit, 80);
  const top = lines
    .slice(0, 24)
    .map((line) => line.trim())
    .join(" ");
  expect(top).toContain("50 prompts in 13 conversations and 2 projects");
  expect(top).toContain(`You told it “${THEME}” or the like 6 times in 6 conversations.`);
  expect(top).toMatch(/correct it about\?.*getting better\?.*needs most correcting\?.*should I do now\?/);
  expect(top).toContain("about 9 of 50 prompts; 3 of those fit no theme");
  expect(lines.find((line) => line.startsWith("  shop"))).toMatch(/^ {2}shop +34 +18% +\d/);
});

test("a selection without prompts is one sentence in every format", async () => {
  const empty = await box.audit({ filter: { agent: "pi" }, split: "2026-03-19T00:00:00.000Z" });
  expect(auditLines(empty, 80).at(-1)).toContain("No prompt was typed");
  expect(auditMarkdown(empty)).not.toContain("##");
  expect(await box.read((history) => auditHtml(empty, history, box.store))).not.toMatch(/<section|NaN|undefined/);
});

test("CSV has one figure to a row, with the command that opens it", () => {
  const csv = auditCsv(audit);
  expect(csv).toContain("week,2026-03-09,prompts,8,,,,,toldyou prompts --since 2026-03-09 --until 2026-03-15\n");
  expect(csv).toContain(`routine order,"'=HYPERLINK`);
  expect(csv).not.toMatch(CONTROL);
});

test("no text becomes a formula, and a negative number stays one", () => {
  expect(csvLines([["=1", "+1", "-1", "@a", "\t=1", -1, true, null]])).toBe("'=1,'+1,'-1,'@a,'  =1,-1,true,\n");
});

test("in Markdown, transcript text makes no tag, link or table cell", () => {
  const markdown = auditMarkdown(audit);
  expect(markdown).toContain(String.raw`&lt;img src=x onerror=alert(1)&gt; \| \[a\](http\://b)`);
  expect(markdown).toContain(`| ${REMINDER} | 6 | 6 | 2026-03-02 | 2026-03-17 |`);
  expect(markdown).not.toMatch(CONTROL);
});

test("the page loads nothing, and runs only its own script", async () => {
  const page = await html();
  const script = /<script type="module">(.*?)<\/script>/s.exec(page)[1];
  expect(page).toContain(
    `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${hash("sha256", script, "base64")}'`,
  );
  expect(page.match(/<\/script/g)).toHaveLength(2);
  expect(page).not.toMatch(/<img|href="(?!#|data:)|url\(|NaN|undefined/);
  expect(page).toContain('class="rates"');
});

test("a figure on the page opens to its prompts, if they are asked for", async () => {
  const { figures, moments } = dataOf(await html({ excerpts: true }));
  for (const { count, ids } of figures) expect(ids.filter((id) => moments[id])).toHaveLength(count);
  const { ids } = figures.find(({ title }) => title === `${REMINDER} (times)`);
  expect(moments[ids[0]]).toMatchObject({
    day: "2026-03-17",
    label: "correction",
    text: `wrong, I said 5 ${REMINDER}`,
  });
  expect(await html({ excerpts: false })).not.toContain("wrong, I said");
});

test("by default the page quotes only a few sentences, and only under findings", async () => {
  const { figures, moments } = dataOf(await html());
  const { ids } = figures.find(({ title }) => title === `${REMINDER} (times)`);
  expect(ids).toHaveLength(3);
  for (const id of ids) expect(moments[id].text).toContain(REMINDER);
  const counting = figures.filter(({ command }) => command !== "" && !command.includes("--phrase"));
  expect(counting.length).toBeGreaterThan(10);
  expect(counting.flatMap((figure) => figure.ids)).toEqual([]);
});

test("a report for sharing holds no id", async () => {
  const ids = [...audit.themes, ...audit.themes[0].evidence, ...audit.requests, ...audit.candidates].map(
    ({ id }) => id,
  );
  const text = auditLines(audit, 100, { all: true, shared: true }).join("\n");
  for (const report of [await html(), auditMarkdown(audit), text]) {
    for (const id of ids) expect(report).not.toContain(id.slice(0, 6));
  }
  expect(auditLines(audit, 100).join("\n")).toContain(audit.themes[0].id);
});

test("phrases that were never said are left out, unless they were asked for", async () => {
  const filter = { since: "2026-03-30T00:00:00.000Z" };
  expect(auditMarkdown(await box.audit({ filter }))).not.toContain("Phrases");
  expect(auditMarkdown(await box.audit({ filter, phrases: ["banana"] }))).toContain("| “banana” | 0 | 0 |");
});

test("a quote is the sentence that makes the request, without its neighbours", () => {
  const quote = quoterOf(audit, audit.requests.find(({ example }) => example === REMINDER).prompts.open);
  expect(quote({ text: `Write to Ana Bell about her notice. And ${REMINDER}. She lives upstairs.` })).toMatch(
    /^And [^.]+\.?$/,
  );
  expect(quote({ text: "Write to Ana Bell." })).toBeUndefined();
});

test("private details are masked in every written format", async () => {
  const example = "mail ana@shop.example from /home/ana/x";
  const leaky = { ...audit, requests: audit.requests.map((request) => ({ ...request, example })) };
  const page = await box.read((history) => auditHtml(leaky, history, box.store));
  for (const report of [page, auditMarkdown(leaky), auditCsv(leaky)]) {
    expect(report).not.toMatch(/ana@|home\/ana/);
    expect(report).toMatch(/mail \\?\[email/);
  }
});
