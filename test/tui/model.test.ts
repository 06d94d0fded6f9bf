import { expect, test, vi } from "vitest";
import { updateConfig } from "../../src/home/config.ts";
import { readDecisions } from "../../src/lessons/journal.ts";
import { KEY, linesIn, listening, refuse, replyOf, rule, stream, withModel } from "../deep/model-server.ts";
import { drive, ESC } from "./drive.ts";
import { reviewable } from "./reviewable.ts";

const WORDING = {
  summary: "List a pull request's files with --name-only",
  problem: "gh pr diff rejects the --stat flag.",
  solution: "Run gh pr diff --name-only to see which files changed.",
};

const shows = (tui, text) => vi.waitFor(async () => expect(await tui.settled()).toContain(text), 60_000);

async function reviewWith(answer) {
  const box = await reviewable();
  const requests = [];
  const baseUrl = await listening((_, response, body) => answer(response, requests.push(body.messages[0].content)));
  updateConfig(box.store, () => ({ deep: { baseUrl } }));
  return { box, requests, tui: await drive(box, { columns: 120, env: { ANTHROPIC_API_KEY: KEY, PATH: "" } }) };
}

test("w says what would be sent, and after a yes opens the model's wording with the draft's triggers", async () => {
  const { box, requests, tui } = await reviewWith((response) => stream(response, JSON.stringify(WORDING)));
  expect(await tui.press("wy")).toContain("This would send excerpts of 3 failed commands");
  expect(requests).toEqual([]);
  await tui.press("y");
  await shows(tui, "Edit the candidate");
  expect(requests[0]).toContain("unknown flag: --stat");
  await tui.press("a");
  expect(readDecisions(box.store).lessons).toMatchObject([
    { ...WORDING, triggers: { commandPatterns: ["^gh pr diff"] } },
  ]);
});

test("a wording that comes after the person has moved on waits for them, and is not paid for again", async () => {
  let answer;
  const { requests, tui } = await reviewWith((response) => {
    answer = () => stream(response, JSON.stringify(WORDING));
  });
  expect(await tui.press("w", "y", ESC)).toContain("Asking the model…");
  await vi.waitFor(() => answer(), 60_000);
  await shows(tui, "The new wording is ready");
  expect(tui.frame()).not.toContain(WORDING.summary);
  expect(await tui.press("w")).toContain(WORDING.summary);
  expect(requests).toHaveLength(1);
});

test("a model's refusal goes to the status line", async () => {
  const { tui } = await reviewWith((response) => refuse(response, 401, "authentication_error"));
  await tui.press("w", "y");
  await shows(tui, "did not accept the key");
  expect(tui.frame()).toContain("a accept");
});

test("D runs a deep scan, whose rule joins the queue", async () => {
  const box = await withModel((response, text) => stream(response, replyOf({ rules: [rule(linesIn(text))] })));
  const tui = await drive(box, { columns: 120 });
  expect(await tui.press("D")).toContain("3 prompts from 3 conversations");
  await tui.press("y");
  await shows(tui, "Deep scan: 1 new candidate.");
  await shows(tui, "Propose a design");
  expect(await tui.press("D")).toContain("A model has read everything already.");
});
