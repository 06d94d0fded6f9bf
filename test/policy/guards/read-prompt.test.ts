import { expect, test } from "vitest";
import { NO_FLAGS } from "../../../src/policy/guards/guard.ts";
import { readPrompt } from "../../../src/policy/guards/read-prompt.ts";
import { factsWith, settingsWith } from "./facts.ts";

const settings = settingsWith({ sendGate: { enabled: true } });
const SENT = Symbol("the agent sends");

/** The orders in force after some turns. A turn is a prompt, or the agent's message and the prompt that follows it. */
function ordersAfter(turns, files = {}) {
  const skill = (name) => (files[name] ? { path: name, text: files[name] } : undefined);
  const facts = factsWith({ skill, ages: Object.fromEntries(Object.keys(files).map((path) => [path, 1])) });
  let flags = NO_FLAGS;
  for (const turn of turns) {
    const [text, said] = [turn].flat().reverse();
    flags =
      text === SENT
        ? { ...flags, sent: true }
        : readPrompt(settings, flags, { text, lastMessage: () => said }, facts).flags;
  }
  return flags.orders;
}

test.each([
  ["The tests pass. Let me write the commit:", "mention the ticket in the message"],
  ["Log in first, then I'll push.", "done"],
  ["I will commit three files and push. Shall I proceed?", "leave the lockfile out"],
  ["The suite is running.", "is it done yet?"],
])("an order that is not carried out yet holds after %j and %j", (said, prompt) => {
  expect(ordersAfter(["commit and push", [said, prompt]])).toEqual(["push"]);
});

test.each([
  [undefined, "now fix the footer"],
  [undefined, "can you fix the footer?"],
  [undefined, "why is the footer red?"],
  ["There was nothing to commit. Anything else?", "fix the footer"],
  ["Let me write the commit:", "stop"],
  ["Let me write the commit:", "wait, the name is wrong"],
  ["Let me write the commit:", "rename the flag, and don't push"],
  ["Log in first, then I'll push.", "I'll do it myself"],
])("it ends after %j and %j", (said, prompt) => {
  expect(ordersAfter(["commit and push", [said, prompt]])).toEqual([]);
});

test("after a send, an order holds only if the agent was about to send again", () => {
  expect(ordersAfter(["push both repos", SENT, ["Now push the second one.", "check the branch"]])).toEqual(["push"]);
  expect(ordersAfter(["push", SENT, ["Shall I push the docs too?", "fix the footer"]])).toEqual([]);
});

test("a push that was made does not permit the next, even for the same pull request", () => {
  expect(ordersAfter(["open a PR", SENT, "address the review comments"])).toEqual([]);
  expect(ordersAfter(["open a PR", SENT, "is CI green?"])).toEqual([]);
});

test("asking what is ready to be sent orders nothing", () => {
  expect(ordersAfter(["list the branches that are abandoned or ready to push"])).toEqual([]);
  expect(ordersAfter(["ready to push"])).toEqual(["push"]);
});

test.each([
  ["/finish", ".claude/commands/finish.md"],
  ["tidy up, then /finish.", ".claude/commands/finish.md"],
  ["/git:finish", "~/.claude/commands/git/finish.md"],
  ["/git:finish", "/home/dev/.claude/plugins/cache/shop/git/1.0/commands/finish.md"],
  ["[$finish](/skills/finish/SKILL.md)", "finish"],
])("%j orders the steps in %s", (prompt, file) => {
  expect(ordersAfter([prompt], { [file]: "1. Run:\n```\ngit push\n```" })).toEqual(["push"]);
});

test("a command that is forbidden orders nothing, and one that asks first waits for the yes to proceed", () => {
  expect(ordersAfter(["don't run /finish"], { finish: "Push." })).toEqual([]);
  const files = { finish: "Ask the user first. Then push." };
  expect(ordersAfter(["/finish"], files)).toEqual([]);
  expect(ordersAfter(["/finish", ["Shall I add a test?", "yes"]], files)).toEqual([]);
  expect(ordersAfter(["/finish", ["Two files changed. Shall I proceed?", "yes"]], files)).toEqual(["push"]);
});
