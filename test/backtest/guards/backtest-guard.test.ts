import { expect, test } from "vitest";
import { backtestGuard } from "../../../src/backtest/guards/backtest-guard.ts";
import { renderGuardBacktest } from "../../../src/backtest/guards/render.ts";
import { guardsSettings } from "../../../src/home/settings/guards.ts";
import { scanned, session } from "../../support/transcript.ts";

async function backtest(name, sessions, { settings = {}, filter = {} } = {}) {
  const { read } = await scanned(sessions);
  return read((history) => backtestGuard(history, name, guardsSettings.parse(settings), filter));
}

const verdicts = ({ hits }) => hits.map(({ verdict }) => verdict);

test("a push is judged by the latest prompt before it", async () => {
  const chat = session()
    .user("fix the header")
    .run("npm test && git push")
    .reply("Shall I push?")
    .user("yes")
    .run("git push");
  const result = await backtest("send-gate", [chat]);
  expect(result).toMatchObject({ prompts: 2, denied: 1, stops: 1, ordered: 1 });
  expect(renderGuardBacktest(result, 80)).toContain("you: fix the header\n  denied: git push");
});

test("a prompt outside the filter still gives its permission", async () => {
  const chat = session().user("push it").run("git push");
  const result = await backtest("send-gate", [chat], { filter: { since: "2026-03-02T10:00:05Z" } });
  expect(result).toMatchObject({ prompts: 0, denied: 0, ordered: 1 });
});

test("after a dialog whose answer was not kept, it cannot tell", async () => {
  const chat = session().user("fix the header").call("AskUserQuestion", {}).run("git push");
  expect(verdicts(await backtest("send-gate", [chat]))).toEqual(["cannot-tell"]);
});

test("a slash command is a prompt, and whether its steps send cannot be told", async () => {
  const typed = (name) => `<command-message>${name}</command-message>\n<command-name>/${name}</command-name>`;
  const chat = session()
    .user(typed("commit-push"))
    .run("git push")
    .user(typed("finish"))
    .run("git push")
    .user("fix the header")
    .user("<command-name>/cost</command-name>\n<command-message>cost</command-message>")
    .run("git push");
  expect(verdicts(await backtest("send-gate", [chat]))).toEqual(["ordered", "cannot-tell", "deny"]);
});

test("the agent may replace a file that it wrote earlier, but not just delete it", async () => {
  const write = (chat, name) => chat.call("Write", { file_path: `/home/dev/shop/${name}`, content: "" });
  const chat = write(session().user("add a deploy script"), "deploy.sh").user("thanks").run("rm deploy.sh");
  const replaced = write(chat.user("write it in Python"), "deploy.py").run("rm deploy.sh");
  expect(verdicts(await backtest("delete-guard", [replaced]))).toEqual(["deny"]);
});

test("a file's age is known only where an agent edited it", async () => {
  const chat = session()
    .user("fix the header")
    .edit("/home/dev/shop/a.ts")
    .run("rm a.ts")
    .run("rm b.ts")
    .run("rm -r dist");
  expect(verdicts(await backtest("delete-guard", [chat]))).toEqual(["deny", "cannot-tell"]);
});

test("an accepted plan counts as the go", async () => {
  const chat = session().user("refactor the checkout flow").edit("a.ts").call("ExitPlanMode", {}).edit("a.ts");
  expect(verdicts(await backtest("go-gate", [chat]))).toEqual(["say", "deny"]);
});

test("a phrase is suggested when it keeps leading to a skill, unless it is in the table", async () => {
  const chats = ["tidy the changelog now", "please tidy the changelog", "time to tidy the changelog"].map((text, day) =>
    session({ at: `2026-03-0${day + 1}T10:00:00Z` })
      .user(text)
      .call("Skill", { skill: "release" })
      .user("thanks, now rest"),
  );
  const { suggestions } = await backtest("skill-router", chats);
  expect(suggestions).toEqual([{ skill: "release", phrase: "tidy the changelog", said: 3, loaded: 3, families: 3 }]);
  const settings = { skillRouter: { routes: { release: ["tidy the changelog"] } } };
  expect(await backtest("skill-router", chats, { settings })).toMatchObject({ said: 3, suggestions: [] });
});

test("transcript text cannot control the terminal", async () => {
  const result = await backtest("send-gate", [session().user("fix \u001b[2Jit").run("git push '\u001b[2J'")]);
  expect(result.denied).toBe(1);
  expect(renderGuardBacktest(result, 80)).not.toContain("\u001b");
});
