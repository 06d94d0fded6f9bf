import { expect, test } from "vitest";
import { ordersIn } from "../../../../src/policy/guards/prompt/orders.ts";

const orders = (prompt, lastMessage?) => ordersIn(prompt, () => lastMessage);

test.each([
  ["push", "push"],
  ["Looks right. Commit and push it", "push"],
  ["could you force-push the branch?", "push"],
  ["don't forget to push", "push"],
  ["no, push it", "push"],
  ["do the push", "push"],
  ["make sure it is pushed", "push"],
  ["deploy it", "push"],
  ["you forgot to push", "push"],
  ["after that push it", "push"],
  ["would you mind pushing it?", "push"],
  ["why don't you push it", "push"],
  ["fix it (and push)", "push"],
  ["don't ask, just push", "push"],
  ["when the tests pass, push", "push"],
  ["push the branch, but don't push to main", "push"],
  ["push but don't open a PR", "push"],
  ["open a PR", "push"],
  ["open a PR", "pr"],
  ["please create a draft pull request for this", "pr"],
  ["/commit-push-pr", "pr"],
  ["merge it", "merge"],
  ["reply each thread", "comment"],
  ["craete a new PR", "pr"],
  ["make a branch and a PR for this", "pr"],
  ["fix the name..of course open a PR", "pr"],
  ["write a comment in #12", "comment"],
  ["delete the branch (local and remote)", "push"],
  ["reset everything", "discard"],
  ["has it passed? if so can you merge it", "merge"],
  ["fix that in a separate PR", "pr"],
  ["delete the branch on origin too", "push"],
  ["post the comment", "comment"],
  ["reply to the reviewer", "comment"],
  ["file an issue about the crash", "issue"],
  ["send the email to Sam", "message"],
  ["send it", "push"],
  ["publish the release", "release"],
  ["delete the old fixtures", "delete"],
  ["get rid of notes.md", "delete"],
  ["remove the log files", "delete"],
  ["you have my permission to push", "push"],
  ["/review --comment", "comment"],
  ["get all this committed and pushed", "push"],
  ["I'll publish it later, so open a PR", "pr"],
  ["before we stop can we push", "push"],
  ["get that merged", "merge"],
  ["turn those into issues", "issue"],
  ["これをissueにしてください", "issue"],
  ["haz commit y haz push", "push"],
  ["bitte committen und pushen", "push"],
  ["supprime ce dossier", "delete"],
  ["幫我 commit 然後 push", "push"],
  ["このファイルを削除して", "delete"],
])("%j is an order to %s", (prompt, action) => {
  expect(orders(prompt)).toContain(action);
});

test.each([
  "draft a reply",
  "draft a reply to the reviewer",
  "update the comment",
  "don't push yet",
  "Don’t commit or push",
  "do not commit, push, or open a PR",
  "commit without pushing",
  "I'll review and push",
  "did you commit and push?",
  "should we push?",
  "push failed with a 403",
  "add push notifications",
  "push it later",
  "push only when I say so",
  "push it. actually, don't push",
  "before you push, run the tests",
  "push... wait, not yet",
  "push the button to the right",
  "open PR 12 and review it",
  "remove the typo from notes.md",
  "delete the branch",
  "review the branch and the PR",
  "look at the diff and PR",
  "which PR?",
  "before you commit and push, run the tests",
  "after every release or publish, the tree is dirty",
  "the PR",
  "remote is down",
  'the log says "fetch, then push again"',
  "what does this do?\n```\ngit push\n```",
  "> push it\nwho wrote that?",
  "write a PR description",
  "send me the diff",
  "Push? No, not yet.",
  "merge main into this branch",
  "clean up the code",
  "POST /v1/items 200",
  "remove the banner from the page",
  "remove the unused import",
  "don't delete anything",
  "先不要 push",
  "noch nicht pushen",
  "no hagas push",
  "don't get it merged",
  "get it checked before the merge",
  "merged it",
  "how can we push faster",
  "did it get it committed and pushed?",
  "it works, so push it later",
])("%j is no order", (prompt) => {
  expect(orders(prompt)).toEqual([]);
});

test.each(["yes", "Yes please", "ok", "sure, go ahead", "sí", "好"])("%j agrees to the agent's question", (prompt) => {
  expect(orders(prompt, "All committed.\n\nWant me to push it?")).toEqual(["push"]);
});

test.each([
  ["yes", "I did not push. Shall I add a test?"],
  ["yes", "Shall I commit this without a push?"],
  ["yes", undefined],
  ["no", "Shall I push?"],
  ["ok, now fix the header", "Shall I push?"],
  ["yes, but don't push", "Shall I commit and push?"],
  ["yes, commit only", "Shall I commit and push?"],
  ["thanks", "Shall I push?"],
  ["yes, but first run the tests", "Shall I push?"],
])("%j after %j is no order", (prompt, asked) => {
  expect(orders(prompt, asked)).toEqual([]);
});

test("a bare question stands for the steps listed above it", () => {
  expect(orders("yes", "I merged main.\n```\n1. Commit\n2. Push to origin\n\nProceed?\n```")).toEqual(["push"]);
});

test("a bare question stands for what the agent just said it would do", () => {
  expect(orders("yes", "I'll commit and open a PR. Shall I proceed?")).toEqual(["push", "pr"]);
});

test("a yes agrees to the next step that the agent announced", () => {
  expect(orders("go ahead", "The tests pass. Next I'll commit and push.")).toEqual(["push"]);
  expect(orders("ok", "I'll wait for you to push.")).toEqual([]);
  expect(orders("ok", "I will not push.")).toEqual([]);
});

test("a clear yes takes up a list of steps, but not a report", () => {
  expect(orders("go ahead", "What is left:\n1. Fix the typo\n2. Push the branch")).toEqual(["push"]);
  expect(orders("ok", "What is left:\n1. Fix the typo\n2. Push the branch")).toEqual([]);
  expect(orders("go ahead", "Done:\n- Pushed the branch\n- Fixed the push hook")).toEqual([]);
});

test("a number chooses one of the agent's options", () => {
  const options = "What next?\n1. Keep the branch\n2. Push and create a pull request";
  expect(orders("2", options)).toEqual(["push", "pr"]);
  expect(orders("1", options)).toEqual([]);
});

test("an order at the end of a pasted megabyte is read", () => {
  expect(orders(`${"a, ".repeat(350_000)}\nfix that and push`)).toEqual(["push"]);
});

test("repeating the start of an offer takes up all of it", () => {
  expect(orders("fix both", "Want me to fix both and push?")).toEqual(["push"]);
  expect(orders("fix both", "Want me to fix both, or push as it is?")).toEqual([]);
});
