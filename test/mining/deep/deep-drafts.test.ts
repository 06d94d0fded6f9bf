import { expect, test } from "vitest";
import { measureEffects } from "../../../src/effect/measure.ts";
import { ruleOf } from "../../../src/lessons/lesson.ts";
import { acceptLesson, hideCandidate } from "../../../src/lessons/operations.ts";
import { basisOf } from "../../../src/mining/candidate.ts";
import { familyOn, linesIn, replyOf, rule, stream, withModel } from "../../deep/model-server.ts";
import { session } from "../../support/transcript.ts";

const answering = (reply) => (response, text) => stream(response, replyOf(reply(text)));
const on = (day) => session({ at: `2026-03-0${day}T10:00:00Z`, branch: `work-${day}` });
const summaries = async (box) => (await box.currentQueue()).candidates.map(({ summary }) => summary);

const TASKS = ["Add the cider page", "Draw a map of the orchard", "Translate the invoices"];
const pnpmSessions = () =>
  TASKS.map((task, index) =>
    on(index + 1)
      .user(task)
      .run("npm install left-pad")
      .reply("Installed.")
      .user("No, always use pnpm instead of npm in this repo."),
  );
const PNPM = { summary: "Install packages with pnpm", solution: "Use pnpm, and never npm." };

test("a model's rule replaces the offline draft, takes its evidence, and gets a trigger by backtest", async () => {
  const reply = (text) => ({ rules: [rule(linesIn(text, /pnpm/), PNPM)] });
  const box = await withModel(answering(reply), { sessions: pnpmSessions() });
  expect((await box.currentQueue()).candidates).toMatchObject([{ kind: "instruction" }]);
  await box.deep();
  expect((await box.currentQueue()).candidates).toMatchObject([
    {
      kind: "deep",
      ...PNPM,
      type: "hint",
      triggers: { commandPatterns: [expect.stringContaining("npm")] },
      families: 3,
    },
  ]);
});

test("an offline draft goes when a model has read its prompts and seen no rule, and is still accounted for", async () => {
  const box = await withModel(
    answering(() => ({})),
    { sessions: pnpmSessions() },
  );
  await box.deep();
  const { candidates, ledger } = await box.currentQueue();
  expect(candidates).toEqual([]);
  expect(ledger.filter(({ reason }) => reason === "task-specific").length).toBeGreaterThanOrEqual(3);
});

test("a model's mistake has the triggers, fixes and cost of its failures", async () => {
  const sessions = TASKS.map((task, index) =>
    on(index + 1)
      .user(task)
      .fail(`gh pr diff ${index} --stat`, "unknown flag: --stat")
      .run(`gh pr diff ${index} --name-only`),
  );
  const summary = "List changed files with gh pr diff --name-only";
  const box = await withModel(
    answering((text) => ({ rules: [rule(linesIn(text, /gh pr/), { summary })] })),
    { sessions },
  );
  await box.deep();
  expect((await box.currentQueue()).candidates).toMatchObject([
    { summary, triggers: { errorPatterns: [expect.any(String)] }, fixes: { length: 3 }, cost: { calls: 3 } },
  ]);
});

test("two mistakes that a model has worded alike stay two, also once one is hidden", async () => {
  const sessions = TASKS.map((task, index) =>
    on(index + 1)
      .user(task)
      .fail("bunx cider", "error: bun is unable to write files to tempdir")
      .fail("open report.html", "The application cannot be opened for an unexpected reason"),
  );
  const rules = (text) =>
    ["bunx", "open"].map((name) => {
      const summary = `${name} は必ずサンドボックスの外で実行してください。`;
      return rule(linesIn(text, new RegExp(name)), { summary, solution: summary });
    });
  const box = await withModel(
    answering((text) => ({ rules: rules(text) })),
    { sessions },
  );
  await box.deep();
  const [first, second] = (await box.currentQueue()).candidates;
  hideCandidate(box.store, basisOf(first), box.host);
  expect(await summaries(box)).toEqual([second.summary]);
});

test("two rules from the same prompts stay two", async () => {
  const other = { summary: "Write commit messages in Dutch", solution: "Word every commit message in Dutch." };
  const box = await withModel(answering((text) => ({ rules: [rule(linesIn(text)), rule(linesIn(text), other)] })));
  await box.deep();
  expect(await summaries(box)).toEqual([rule().summary, other.summary]);
});

test("restatements that a model found count only while it has read both sides", async () => {
  const box = await withModel(answering((text) => ({ once: [rule(linesIn(text), { same: ["L1"] })] })));
  const wording = {
    summary: "Plan aloud",
    problem: "Work began too soon.",
    solution: "Share a plan with me, then pause.",
  };
  acceptLesson(box.store, ruleOf({ ...wording, type: "protocol" }), { origin: "manual" }, box.host);
  const effect = async () => (await box.read((history) => measureEffects(history, box.store, box.host)))[0];
  await box.deep();
  expect(await summaries(box)).toEqual([]);
  expect(await effect()).toMatchObject({ recurrences: { length: 3 }, awaitingDeepScan: 0 });

  const later = familyOn(4);
  box.write(`.claude/projects/p/${later.id}.jsonl`, later.text());
  await box.rescan();
  expect(await effect()).toMatchObject({ recurrences: [], doubtful: { length: 3 }, awaitingDeepScan: 3 });
  await box.deep();
  expect(await effect()).toMatchObject({ recurrences: { length: 4 }, awaitingDeepScan: 0 });
});
