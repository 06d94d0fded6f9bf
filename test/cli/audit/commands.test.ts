import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { split } from "shlex";
import { beforeAll, expect, test } from "vitest";
import { commandOf } from "../../../src/audit/selector-command.ts";
import { story } from "../../audit/story.ts";

let box;
beforeAll(async () => {
  box = await story();
});

test("the command that a figure names lists its moments", () => {
  const { split: compared, weeks, stopped } = box.json(["audit", "--phrase", "I said", "--split", "2026-03-05T10:01"]);
  const said = compared.rates.find(({ kind }) => kind === "phrase");
  for (const { count, open } of [said.after, weeks[1].pushback, stopped[0].next[0].calls]) {
    expect(box.json(split(commandOf(open)).slice(1))).toHaveLength(count);
    expect(count).toBeGreaterThan(0);
  }
});

test("--out picks the format by the file's name, and keeps the file private", () => {
  box.run(["audit", "--out", "audit.md"]);
  box.run(["sql", "SELECT text FROM prompts WHERE text LIKE '=%'", "--out", "prompts.csv"]);
  expect(readFileSync(join(box.home, "audit.md"), "utf8")).toMatch(/^# toldyou audit/);
  expect(readFileSync(join(box.home, "prompts.csv"), "utf8")).toMatch(/^text\n"'=HYPERLINK/);
  expect(statSync(join(box.home, "audit.md")).mode & 0o777).toBe(0o600);
  expect(box.run(["audit", "--out", "audit.pdf"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(".html"),
  });
});

test("sql prints a table without the transcript's escape sequences", () => {
  const { stdout } = box.run(["sql", "SELECT text, 7 AS n FROM prompts WHERE text LIKE '=%'"]);
  expect(stdout).toMatch(/^text +n\n=HYPERLINK.* 7\n1 row\n$/);
  expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
});

test("NO_COLOR wins, even where colour would be used", () => {
  const { stdout } = box.run(["audit"], { env: { FORCE_COLOR: "1", NO_COLOR: "1" } });
  expect(stdout).toMatch(/^toldyou audit/);
  expect(stdout).not.toContain("\u001b");
});

test("a date that cannot be read is an error with an example", () => {
  expect(box.run(["audit", "--split", "2026-02-30"])).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("like 2026-03-01"),
  });
});
