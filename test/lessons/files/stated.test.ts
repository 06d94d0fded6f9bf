import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readFileRules } from "../../../src/lessons/files/file-rules.ts";
import { compareWith, statedTo } from "../../../src/lessons/files/stated.ts";
import { statementsOf } from "../../../src/lessons/files/statements.ts";
import { hooked } from "../../hooks/hooked.ts";
import { sandbox } from "../../support/sandbox.ts";

const USE = "Use pnpm instead of npm.";
const rule = { summary: "This is a pnpm repository", solution: USE };
const LINT = "Lint the schema before each deploy.";
const lint = LINT.replace("L", "l");
const states = (text, solution) => compareWith(statementsOf(text)).stating({ summary: "", solution }) !== undefined;

test.each([
  ["- Always use **pnpm** instead\r\n  of `npm`, everywhere", true],
  ["Use pnpm (v9) instead of npm", true],
  ["Use npm instead of pnpm.", false],
  ["Don't use pnpm instead of npm.", false],
  ["- Use pnpm\n- instead of npm", false],
  ["```\nUse pnpm instead of npm.\n```", false],
])("%j states the lesson: %s", (text, expected) => {
  expect(states(text, USE)).toBe(expected);
});

test.each([
  ["Pin versions with `~` in package.json.", "Pin versions with ~ in package.json.", true],
  ["Pin versions with `^` in package.json.", "Pin versions with ~ in package.json.", false],
  ["Squash the commits first?", "Squash the commits first.", false],
  ["## Verboten\n\n- Squash the commits first.", "Squash the commits first.", false],
])("%j states %j: %s", (text, rule, expected) => expect(states(text, rule)).toBe(expected));

test.each([
  `## Don't\n\n- Guess\n\n## Do\n\n1. ${LINT}`,
  `Rules for this repository:\n\n* [ ] ${LINT} It is quick.`,
  `<important>\n- ${LINT}\n</important>`,
  `> **Important:** ${lint}`,
  `Never:\n- Guess\n\n${LINT}`,
])("%j gives the rule", (text) => expect(states(text, LINT)).toBe(true));

test.each([
  ...["Don't", "Things to avoid", "Anti-patterns", "Deprecated", "❌", "When on Windows", "不要", "Nunca"].map(
    (heading) => `## ${heading}\n\n### Data\n\n- ${LINT}`,
  ),
  ...["NEVER:", "**Do not**", "You must not do any of the following."].map((lead) => `${lead}\n\n- ${LINT}`),
  `- Never\n  - ${LINT}`,
  `- ${LINT}\n  - Not any more.`,
  `- ${LINT}\n  - Only on Fridays.`,
  `Things we stopped doing\n\n- ${LINT}`,
  `| Don't |\n|---|\n| ${LINT} |`,
  ...["Do not ever", "There is no need to", "We used to", "You need not"].map((start) => `- ${start} ${lint}`),
  ...[" (obsolete)", " on Windows", ", unless it is Friday", ". Do not do this"].map((end) => LINT.slice(0, -1) + end),
  `- ~~${LINT}~~`,
  `- <del>${LINT}</del>`,
  `<del>\n\n- ${LINT}\n\n</del>`,
  `<!--\n\n- ${LINT}\n\n-->`,
  `<bad-example>\n${LINT}\n</bad-example>`,
  `<details><summary>Old rules</summary>\n\n- ${LINT}\n\n</details>`,
  `Text\n\n    ${LINT}`,
  `---\ndescription: ${LINT}\n---`,
  "Lint the schema after each deploy.",
  "Lint the schema.",
])("%j does not give the rule", (text) => expect(states(text, LINT)).toBe(false));

test("a lesson is stated only if all of it is, whatever mining put at its end", () => {
  expect(states(LINT, `${LINT} Then tag the commit.`)).toBe(false);
  expect(states("## Don't\n- Never force-push", "Never force-push, unless told otherwise.")).toBe(true);
});

test("only a file that the agent reads counts, with what it imports", () => {
  const { home, host, write } = sandbox();
  const agents = () => ["claude-code", "codex", "pi"].filter((agent) => statedTo(host, home, agent)(rule));
  write("AGENTS.md", `\ufeff${USE}`);
  write(".claude/rules/web/tools.md", `---\npaths: web/**\n---\n${USE}`);
  write("CLAUDE.md", "See `@AGENTS.md`\n\n<!-- @AGENTS.md -->");
  expect(agents()).toEqual(["codex", "pi"]);
  write("CLAUDE.md", "See @AGENTS.md and @missing.md and @CLAUDE.md");
  write("AGENTS.override.md", "Be brief.");
  expect(agents()).toEqual(["claude-code", "pi"]);
  write("CLAUDE.local.md", "Use npm instead of pnpm.");
  expect(agents()).toEqual(["pi"]);
});

test("each rule has its line and heading, and says which agents read that far", () => {
  const { home, host, write } = sandbox();
  write("AGENTS.md", `# Tools\n\n${"é".repeat(17_000)}\n\n<rules>\n<!-- a\nb -->\n- ${USE}\n</rules>\n`);
  const last = () => readFileRules(host, home, ["codex", "pi"]).at(-1);
  expect(last()).toMatchObject({ text: USE, line: 8, heading: "Tools", readBy: { codex: false, pi: true } });
  expect(statedTo(host, home, "codex")(rule)).toBeUndefined();
  write(".codex/config.toml", "project_doc_max_bytes = 65_536\n");
  expect(last().readBy.codex).toBe(true);
});

test("the hooks follow each change of a file, and outlive damage to what they kept of it", async () => {
  const box = hooked({ p: { type: "protocol", solution: LINT } });
  let session = 0;
  const isSaid = async () =>
    JSON.stringify(await box.send("SessionStart", { session_id: `s${session++}` })).includes(LINT);
  const folder = join(box.store.state, "hooks", "stated");
  expect([await isSaid(), existsSync(folder)]).toEqual([true, false]);
  box.write("shop/CLAUDE.md", "@docs/rules.md");
  expect(await isSaid()).toBe(true);
  box.write("shop/docs/rules.md", LINT);
  expect([await isSaid(), await isSaid()]).toEqual([false, false]);
  const file = join(folder, readdirSync(folder)[0]);
  expect(readFileSync(file, "utf8")).not.toContain("shop");
  writeFileSync(file, "null");
  expect(await isSaid()).toBe(false);
  box.write("shop/docs/rules.md", `~~${LINT}~~`);
  expect(await isSaid()).toBe(true);
});

test("a verb that itself negates is told from its ban", () => {
  const stop = "Stop the server before a migration.";
  const never = "Never stop the server before a migration.";
  expect([states(stop, stop), states(never, never)]).toEqual([true, true]);
  expect([states(never, stop), states(stop, never), states(`## Don't\n- ${stop}`, stop)]).toEqual([
    false,
    false,
    false,
  ]);
});
