import { expect, test } from "vitest";
import { guardsWatching } from "../../../src/policy/guards/names.ts";
import { SEND_ACTIONS } from "../../../src/policy/guards/prompt/actions.ts";
import { ordersIn } from "../../../src/policy/guards/prompt/orders.ts";
import { sendGate, sendsOf } from "../../../src/policy/guards/send-gate.ts";
import { settingsWith, shell } from "./facts.ts";

const SENDS = [
  ["git add . && git -C app push -u origin main", "push"],
  ["bash -c 'sudo git push'", "push"],
  ["gh pr create --fill", "pr"],
  ["gh -R a/b pr merge 1", "merge"],
  ["glab mr note 1 -m hi", "comment"],
  ["gh api repos/a/b/issues/1/comments -f body=hi", "comment"],
  ["gh api -X PATCH repos/a/b/issues/1", "issue"],
  ["gh api graphql -f query='mutation { resolveReviewThread }'", "comment"],
  ["gh release create v1", "release"],
  ["gh workflow run ci.yml", "workflow"],
  ["gh secret set NAME", "repo"],
  ["echo hi | mail -s hi someone", "message"],
];

test.each(SENDS)("%j needs an order: %s", (command, action) => {
  expect(guardsWatching(settingsWith({ sendGate: { enabled: true } }), shell(command))).toEqual(["send-gate"]);
  expect(sendGate({ orders: [] }, shell(command))?.kind).toBe("deny");
  expect(sendGate({ orders: [action] }, shell(command))).toBeUndefined();
});

test.each([
  "git stash push",
  "git push --dry-run",
  "git commit -m 'then git push'",
  "cat <<EOF\ngit push\nEOF",
  "gh pr view 1 --comments",
  "gh pr create --help",
  "gh api repos/a/b/pulls",
  "gh api -X GET search/issues -f q=bug",
  "gh api graphql -f query='{ viewer { login } }'",
  "gh run watch",
])("%j sends nothing", (command) => {
  expect(sendGate({ orders: [] }, shell(command))).toBeUndefined();
});

test.each([
  ["mcp__slack__slack_post_message", ["message"]],
  ["mcp__gmail__send_email", ["message"]],
  ["mcp__github__create_pull_request", ["pr"]],
  ["mcp__github__add_issue_comment", ["comment"]],
  ["mcp__gmail__create_draft", []],
  ["mcp__slack__search_messages", []],
  ["mcp__postgres__query", []],
  ["SendMessage", []],
])("the tool %s sends %j", (tool, actions) => {
  expect(sendsOf({ tool, paths: [] }).map(({ action }) => action)).toEqual(actions);
});

test("an order to push is no order to merge", () => {
  expect(sendGate({ orders: ["push"] }, shell("git push && gh pr merge"))?.reason).toContain("Shall I merge?");
});

test.each(SEND_ACTIONS)("a yes to the question that a denial of %s suggests permits the call", (action) => {
  const call = shell(SENDS.find(([, sends]) => sends === action)[0]);
  const question = /"(.+)"/.exec(sendGate({ orders: [] }, call).reason)[1];
  expect(sendGate({ orders: ordersIn("yes", () => question) }, call)).toBeUndefined();
});
