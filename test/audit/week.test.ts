import { join } from "node:path";
import { Command } from "commander";
import { expect, test } from "vitest";
import { makeLiveViews } from "../../src/audit/sql/live-views.ts";
import { selectRows } from "../../src/audit/sql/run-select.ts";
import { register as candidates } from "../../src/cli/commands/candidates.ts";
import { register as later } from "../../src/cli/commands/later.ts";
import { register as week } from "../../src/cli/commands/week.ts";
import { logDeliveries } from "../../src/lessons/delivery-log.ts";
import { acceptLesson, retireLesson } from "../../src/lessons/operations.ts";
import { sandbox } from "../support/sandbox.ts";
import { scanned, session } from "../support/transcript.ts";

const NOW = new Date("2026-03-20T12:00:00Z");

async function shop() {
  const box = sandbox();
  const cwd = join(box.home, "shop");
  box.write("shop/.git/config", "");
  box.write("shop/CLAUDE.md", "- Never run `git push --force`.\n");
  const on = (day) => session({ cwd, at: `2026-03-${day}T10:00:00Z` }).user(`look at ticket ${day}`);
  const stumbles = (day) =>
    on(day).fail(`gh pr diff ${day} --stat`, "unknown flag: --stat").run(`gh pr diff ${day} --name-only`);
  const history = await scanned([on("09").edit(join(cwd, "CLAUDE.md")), stumbles("10"), stumbles("15"), on("16")], box);
  const host = { ...box.host, now: () => NOW };
  async function run(...words) {
    let printed;
    const print = (value) => {
      printed = value;
    };
    const program = new Command().exitOverride();
    const context = { host, store: box.store, print, printJson: print, note: () => {}, columns: 80 };
    for (const register of [week, candidates, later]) register(program, context);
    await program.parseAsync(words, { from: "user" });
    return printed;
  }
  return { ...history, on, stumbles, run, add: (...sessions) => scanned(sessions, box) };
}

test("week compares two weeks, and shows each piece of news once", async () => {
  const box = await shop();
  const first = await box.run("week", "--json", "--peek");
  expect(first).toMatchObject({ lastLooked: null, thisWeek: { prompts: 2 }, lastWeek: { prompts: 2 }, rules: [] });
  expect(first.change.pushback).toBe("too few to tell");
  expect(await box.run("week")).toMatch(/Candidates: 1.*\n.*2× .*gh pr diff/);
  expect(await box.run("week")).toContain("Nothing new since you last looked");

  // It happened before the last look, and was scanned after it.
  await box.add(box.on("19").run("git push --force"));
  const next = await box.run("week", "--json");
  expect(next.rules).toMatchObject([{ line: 1, evidence: [{ line: 2 }] }]);
  expect(next.candidates).toEqual([]);
  expect((await box.run("week", "--json")).rules).toEqual([]);
});

test("a candidate is new until it is shown, and one that is put off comes back new when it happens again", async () => {
  const box = await shop();
  const [{ id }] = await box.run("candidates", "--new", "--json");
  expect(await box.run("candidates", "--new")).toContain(id);
  expect(await box.run("candidates", "--new")).toBe("No candidate is new.");
  await box.run("later", "--ids", id);
  await box.add(box.stumbles("01"));
  expect(await box.run("candidates", "--json")).toEqual([]);
  expect(await box.run("candidates", "--later", "--json")).toHaveLength(1);
  expect(await box.run("candidates", "--ledger")).toMatch(/3 +you put it off/);
  await box.add(box.stumbles("19"));
  expect(await box.run("candidates")).toMatch(/^new +.*4 times/m);
  expect(await box.run("candidates")).not.toMatch(/^new/m);
});

test("sql has views of lessons, deliveries, candidates, themes and rules, as they are now", async () => {
  const box = await shop();
  const select = (query) =>
    box.read(async (history) => {
      await makeLiveViews(history, box, query);
      return (await selectRows(history, query)).rows;
    });
  const rule = { problem: "npm writes a second lock file.", solution: "Install packages with pnpm.", type: "protocol" };
  const { lesson } = acceptLesson(box.store, rule, { origin: "manual" }, box.host);
  const given = { at: NOW.toISOString(), lesson, on: "start", denied: false, agent: "codex", session: "s" };
  logDeliveries(box.store, [{ ...given, projects: ["shop"] }]);
  retireLesson(box.store, lesson, box.host);
  expect(await select('SELECT status, project, time FROM "Lessons" l JOIN deliveries d ON d.lesson = l.id')).toEqual([
    ["retired", "shop", NOW.toISOString()],
  ]);
  const counts = `SELECT (SELECT count(*) FROM candidates c JOIN tool_calls t ON t.id IN c.evidence),
    (SELECT count(*) FROM themes), (SELECT text FROM rules)`;
  expect(await select(counts)).toEqual([[2, 0, expect.stringContaining("git push --force")]]);
  expect((await select("SHOW TABLES")).flat()).toEqual(expect.arrayContaining(["rules", "themes", "prompts"]));
  expect((await select("DESCRIBE lessons"))[0][0]).toBe("id");
  box.write("store/state/deliveries/current.jsonl", '{"v":99}');
  expect(await select("SELECT 'deliveries'")).toEqual([["deliveries"]]);
  await expect(select("FROM deliveries")).rejects.toThrow("newer toldyou");
});
