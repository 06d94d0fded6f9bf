import { expect, test } from "vitest";
import { NO_FLAGS } from "../../../../src/policy/guards/guard.ts";
import { judgeCall } from "../../../../src/policy/guards/guards.ts";
import { readAnswer, readPrompt } from "../../../../src/policy/guards/read-prompt.ts";
import { factsWith, settingsWith, shell } from "../facts.ts";

const FILES = ["notes.md", "src/a.ts", "src/b.ts", ".env"];
const settings = settingsWith({ deleteGuard: { enabled: true } });
const facts = factsWith({ ages: Object.fromEntries(FILES.map((file) => [`/home/dev/app/${file}`, 1])) });

const flagsAfter = (text, asked?) => readPrompt(settings, NO_FLAGS, { text, lastMessage: () => asked }, facts).flags;
const passes = (flags, target) => !judgeCall("delete-guard", settings, flags, shell(`rm -r ${target}`), facts);
const deletable = (flags) => FILES.filter((file) => passes(flags, file));

test.each([
  ["delete notes.md", ["notes.md"]],
  ["Can you remove the file `Notes.md`?", ["notes.md"]],
  ["delete @src/a.ts and .env, then commit", ["src/a.ts", ".env"]],
  ["delete src/", ["src/a.ts", "src/b.ts"]],
  ["delete src/ but keep b.ts", ["src/a.ts"]],
  ["delete everything except notes.md", ["src/a.ts", "src/b.ts"]],
  ["delete the old files", ["notes.md", "src/a.ts", "src/b.ts"]],
  ["delete src/*.ts", ["src/a.ts", "src/b.ts"]],
  ["delete notes.md and its siblings", ["notes.md"]],
  ["delete src/a.ts. Remove the notes too", ["notes.md", "src/a.ts"]],
  ["remove the temp files", []],
  ["delete lib/a.ts", []],
  ["delete app/", []],
  ["delete the .env file", [".env"]],
  ["remove the old key from .env", []],
  ["delete the .env backups", []],
  ["clean up .env", []],
  ["delete notes.md and update .env", ["notes.md"]],
  ["delete notes.md, but don't delete .env", ["notes.md"]],
  ["delete these:\n- notes.md\n- src/b.ts", ["notes.md", "src/b.ts"]],
  ["consolidate the notes into the README", ["notes.md"]],
  ["the notes can go", ["notes.md"]],
  ["I no longer need notes.md", ["notes.md"]],
  ["I no longer need .env", []],
  ["let's switch to Vite", ["notes.md", "src/a.ts", "src/b.ts"]],
  ["switch to the main branch", []],
  ["move to the next task", []],
])("%j covers %j", (prompt, files) => {
  expect(deletable(flagsAfter(prompt))).toEqual(files);
});

test("a yes covers the rows of a table that say to delete", () => {
  const table = "| file | action |\n| `notes.md` | **Delete** |\n| src/a.ts | Keep |\nShall I proceed?";
  expect(deletable(flagsAfter("yes", table))).toEqual(["notes.md"]);
});

test("a folder goes only if the order covers all that it holds", () => {
  expect(passes(flagsAfter("delete src/a.ts"), "src")).toBe(false);
  expect(passes(flagsAfter("delete a.ts and b.ts"), "src")).toBe(true);
});

test("a yes covers what the agent asked about, and an answer in a dialog adds to it", () => {
  const flags = flagsAfter("yes", "Shall I delete src/a.ts?");
  expect(deletable(flags)).toEqual(["src/a.ts"]);
  const answer = { text: "Yes", lastMessage: () => "Delete notes.md too?" };
  expect(deletable(readAnswer(settings, flags, answer, facts))).toEqual(["notes.md", "src/a.ts"]);
});

test("no name is kept", () => {
  expect(JSON.stringify(flagsAfter("delete payroll.csv but keep taxes.csv"))).not.toMatch(/payroll|taxes|csv/);
});

test("an answer in a dialog frees a spared file only by naming it", () => {
  const flags = flagsAfter("delete everything except notes.md");
  const after = (question) =>
    deletable(readAnswer(settings, flags, { text: "Yes", lastMessage: () => question }, facts));
  expect(after("Shall I delete src/a.ts?")).toEqual(["src/a.ts", "src/b.ts"]);
  expect(after("Shall I delete the other files?")).toEqual(["src/a.ts", "src/b.ts"]);
  expect(after("Shall I delete notes.md?")).toEqual(["notes.md", "src/a.ts", "src/b.ts"]);
});

test("an order that says nothing of the files covers no folder, unless the agent has just named it", () => {
  expect(passes(flagsAfter("delete the old files"), "src")).toBe(false);
  expect(passes(flagsAfter("delete it", "Nothing uses src/ any more."), "src")).toBe(true);
});

test("naming a folder does not unlock the protected file in it", () => {
  const held = factsWith({ ages: { "/home/dev/app/config/.env": 1 } });
  const judge = (prompt) => judgeCall("delete-guard", settings, flagsAfter(prompt), shell("rm -r config"), held);
  expect(judge("delete config/")?.subject).toContain("config/.env");
  expect(judge("delete config/ and config/.env")).toBeUndefined();
});
