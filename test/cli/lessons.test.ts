import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readInput } from "../../src/cli/lessons/read-json.ts";
import { readDecisions, readJournal } from "../../src/lessons/journal.ts";
import { acceptLesson } from "../../src/lessons/operations.ts";
import { parseJson } from "../../src/text/parse-json.ts";
import { STAT } from "../lessons/sample.ts";
import { sandbox } from "../support/sandbox.ts";

function withLesson() {
  const box = sandbox();
  const id = acceptLesson(box.store, STAT, { origin: "manual" }, box.host).lesson;
  return { ...box, id, current: () => readDecisions(box.store).lessons[0] };
}

test("of four processes that add one lesson at once, one wins and the others are told of it", async () => {
  const { start, store, json } = sandbox();
  const input = `\ufeff${JSON.stringify(STAT, null, 2).replaceAll("\n", "\r\n")}`;
  const results = await Promise.all([1, 2, 3, 4].map(() => start(["lessons", "add"], { input }).done));
  expect(results.map(({ status }) => status).sort()).toEqual([0, 1, 1, 1]);
  const listed = json(["lessons", "list"]);
  expect(listed).toMatchObject([{ ...STAT, type: "hint", priority: 5, scope: null }]);
  expect(results.find(({ status }) => status === 1).stderr).toContain(`toldyou lessons edit ${listed[0].id}`);
  expect(readJournal(store).brokenLines).toEqual([]);
});

test("a trigger flag replaces its own kind only, and the edit is shown as a diff", () => {
  const { run, id, current } = withLesson();
  const { stdout } = run(["lessons", "edit", id.slice(0, 6), "--command", "^gh pr", "--opportunity", "tool:Bash"]);
  expect(stdout).toContain("- command: ^gh pr diff .*--stat\n+ command: ^gh pr\n");
  expect(current().triggers).toEqual({ ...STAT.triggers, commandPatterns: ["^gh pr"] });
  expect(current().opportunity).toEqual({ toolNames: ["shell"] });
});

test("an edit in $EDITOR is saved, and a refused one is kept in a file", () => {
  const { run, write, id, current } = withLesson();
  const script = write(
    "edit.cjs",
    "const [,, to, file] = process.argv, fs = require('fs'); fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(/\\d+,/, to + ','))",
  );
  const edit = (priority) =>
    run(["lessons", "edit", id, "--editor"], { env: { EDITOR: `node ${script} ${priority}` } });
  expect(edit(9).status).toBe(0);
  const [, kept] = /priority must be.*\nYour edit is kept in (.*)/.exec(edit(99).stderr);
  expect([current().priority, JSON.parse(readFileSync(kept, "utf8")).priority]).toEqual([9, 99]);
});

test("stdin that is no lesson gets a short error", () => {
  const { run } = sandbox();
  expect(run(["lessons", "add"], { input: "" })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no lesson"),
  });
  const { status, stderr } = run(["lessons", "add"], { input: "a\nb\nc" });
  expect([status, stderr.trim().split("\n").length]).toEqual([1, 2]);
});

test("JSON on stdin and flags both count, and a flag wins", () => {
  const { run, id, current } = withLesson();
  run(["lessons", "edit", id, "--priority", "9"], { input: '{ "priority": 2, "scope": ["shop", "blog"], }' });
  expect(current()).toMatchObject({ priority: 9, scopes: [{ name: "shop" }, { name: "blog" }] });
});

test("an import that is not UTF-8 is refused whole, with that cause", async () => {
  const { write } = sandbox();
  const text = JSON.stringify([{ ...STAT, summary: "déjà vu" }]);
  for (const bytes of [
    Buffer.from(text, "latin1"),
    Buffer.from(`\ufeff${text}`, "utf16le"),
    Buffer.from("[]", "utf16le"),
  ]) {
    const reading = readInput(write("lessons.json", bytes)).then((read) => parseJson(read, "it"));
    await expect(reading).rejects.toThrow(/not UTF-8/);
  }
});
