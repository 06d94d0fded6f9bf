import { expect, test } from "vitest";
import { loadRestatements, RestatementSearch } from "../../src/model/restatements.ts";
import weights from "../../src/model/weights/restatements.json" with { type: "json" };

const TASKS = ["Add a page for the orchard map", "Why is the invoice total wrong?", "Rename the picker module", "ok"];

const sureOf = (prompts, rule, evidence, model) =>
  new RestatementSearch([...prompts, ...TASKS], model).find(rule, { evidence }).sure.map((place) => prompts[place]);

test.each([
  ["no, pnpm instead of npm", "Use pnpm, not npm"],
  ["use pnpm", "Use pnpm, not npm, unless told otherwise."],
  ["why did you use npm again?", "Use pnpm, not npm"],
  ["no comments please", "Do not add comments"],
  ["did you update the changelog?", "Update the changelog, without being reminded."],
  ["update the changelog", "Update the changelog whenever behaviour changes"],
  ["Fix the footer. And sanitize those inputs this time", "Sanitize every input that comes from a form"],
  ["otra vez: valida los formularios", "Valida siempre los formularios en el servidor"],
  ["Übersetzungen bitte auch aktualisieren", "Aktualisiere immer die Übersetzungen"],
  ["опять забыл обновить переводы", "Всегда обновляй переводы"],
  ["改一下页脚，记得更新翻译文件", "修改界面后要更新翻译文件"],
  ["翻訳ファイルも更新して", "画面を変えたら翻訳ファイルを更新すること"],
])("%s restates %s", (text, rule) => {
  expect(sureOf([text], rule)).toEqual([text]);
});

test.each([
  ["use npm, not pnpm", "Use pnpm, not npm"],
  ["add comments to the parser", "Do not add comments"],
  ["Amend the last commit with the footer fix", "Do not amend commits"],
  ["Install the packages with yarn", "Install the packages with pnpm"],
  ["yes, commit to master directly", "Work on a feature branch, not directly on master"],
  ["commit and push", "Run the tests before you commit"],
  ["commit", "Do not amend commits, always create a new commit."],
  ["run the tests", "Never skip hooks. Run."],
])("%s does not restate %s", (text, rule) => {
  expect(sureOf([text], rule)).toEqual([]);
});

test("evidence finds a rule in words, or a language, that its text lacks", () => {
  const prompts = ["改一下页脚，不要加注释", "不要加注释，谢谢", "我说过不要加注释"];
  expect(sureOf(prompts, "Do not add comments")).toEqual([]);
  expect(sureOf(prompts, "Do not add comments", [0, 1])).toEqual([prompts[2]]);
});

test("a line of a file is restated in its own words, and not by a prompt on the same subject", () => {
  const prompts = ["Never use git stash", "there is an old stash from yesterday, what is in it?"];
  const sureOfLine = (some) =>
    new RestatementSearch([...some, ...TASKS]).find("Never use git stash.", { source: "file" }).sure;
  expect(sureOfLine(prompts)).toContain(0);
  expect(sureOfLine(prompts.slice(1))).toEqual([]);
});

test.each([
  ["can you take the fruit out of the old crate list?", "Never add a crate to the workspace without approval"],
  ["wait for the harvest import", "Wait for a second review before you merge a migration"],
])("%s only shares a word or two with %s", (text, rule) => {
  const others = Array.from({ length: 100 }, (_, task) => `${TASKS[task % 3]} ${task}`);
  expect(sureOf([text, ...others], rule)).toEqual([]);
});

test("naming what a file bans restates the ban only in a complaint", () => {
  const search = new RestatementSearch(["why did you use git stash?", ...TASKS]);
  const sureIf = (pushback) => search.find("Never use git stash.", { source: "file", isPushback: () => pushback }).sure;
  expect([sureIf(true), sureIf(false)]).toEqual([[0], []]);
});

test("every restatement is found, however many there are", () => {
  const prompts = Array.from({ length: 300 }, (_, task) => `Do task ${task}. Do not amend commits.`);
  expect(sureOf(prompts, "Do not amend commits, always create a new commit.")).toHaveLength(300);
});

test("nothing is found with the weights zeroed", () => {
  // With no weights, the bias stands for how seldom a suspect restates the rule.
  const zeroed = loadRestatements({ ...weights, alone: { ...weights.alone, unit: 0, bias: -2 } });
  expect(sureOf(["use pnpm, not npm"], "Use pnpm, not npm", [], zeroed)).toEqual([]);
});
