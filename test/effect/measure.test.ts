import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { verdictText } from "../../src/effect/describe.ts";
import { measureEffects } from "../../src/effect/measure.ts";
import { logDeliveries } from "../../src/lessons/delivery-log.ts";
import { acceptLesson, editLesson, keepLesson } from "../../src/lessons/operations.ts";
import { promoteCandidate } from "../../src/queue/promote.ts";
import { CHANGELOG, STAT } from "../lessons/sample.ts";
import { sandbox } from "../support/sandbox.ts";
import { jsonl, scanned, session } from "../support/transcript.ts";

const dayOf = (index) => new Date(Date.UTC(2026, 0, 1 + 2 * index, 10));
const SINCE = new Date("2026-01-24T00:00:00Z");
const NOW = new Date("2026-03-01T00:00:00Z");

describe("lessons", async () => {
  const ids = {};
  const effectOf = async (name, filter) =>
    (await box.read((history) => measureEffects(history, box.store, host, filter))).find(({ id }) => id === ids[name]);

  // Twelve sessions on each side of SINCE. One mistake stops, one goes on, and one instruction is still given.
  const sessions = Array.from({ length: 24 }, (_, index) => {
    const one = session({ at: dayOf(index).toISOString() }).user(`Task ${index}`);
    if (index < 12) one.fail("gh pr diff --stat", "unknown flag: --stat");
    one.run("gh pr diff --name-only").fail("jq .name", "command not found: jq");
    if (index % 2 === 0) one.fail("python tool.py", "command not found: python").run("python3 tool.py");
    if (index % 4 === 0) one.run("git tag v1").user(CHANGELOG.solution);
    return one;
  });
  const box = await scanned(sessions);
  const host = { ...box.host, now: () => NOW };
  const python = { problem: "There is no python on this machine.", solution: "Run scripts with `python3`, always." };
  const helm = { problem: "helm lint fails without its values.", solution: "Give helm lint the values file." };
  const rules = {
    stat: STAT,
    changelog: CHANGELOG,
    python: { ...python, triggers: { commandPatterns: ["^python\\b"], errorPatterns: ["command not found"] } },
    helm: { ...helm, triggers: { commandPatterns: ["^helm lint$"] } },
    elsewhere: {
      ...CHANGELOG,
      summary: "Sign",
      problem: "Unsigned builds get rejected.",
      solution: "Sign every build with the team key.",
      scope: "other",
    },
  };
  for (const [name, rule] of Object.entries(rules)) {
    const when = name === "python" ? { ...host, now: () => SINCE } : host;
    ids[name] = acceptLesson(box.store, rule, { origin: "manual", since: SINCE }, when).lesson;
  }

  test("a mistake that stopped while its command went on being used is working", async () => {
    expect(await effectOf("stat")).toMatchObject({
      verdict: "working",
      before: { recurrences: 12, opportunities: 24, families: 12 },
      after: { recurrences: 0, opportunities: 12 },
      opportunity: { triggers: { commandPatterns: ["\\bgh pr diff\\b"] }, edited: false },
    });
  });

  test("deliveries are counted, and one at session start is no sign that the lesson is still needed", async () => {
    const delivery = { lesson: ids.stat, denied: false, agent: "codex", session: "s", projects: ["shop"] };
    logDeliveries(box.store, [
      { ...delivery, on: "call", at: "2026-02-20T00:00:00.000Z" },
      { ...delivery, on: "start", at: "2026-02-27T00:00:00.000Z" },
    ]);
    expect(await effectOf("stat")).toMatchObject({ deliveries: 2, lastSeen: "2026-02-20T00:00:00.000Z" });
  });

  test("with a model, only the deliveries to its sessions are counted", async () => {
    const [{ model }] = await box.sql("SELECT coalesce(model, 'unknown') AS model FROM prompts LIMIT 1");
    const delivery = { lesson: ids.helm, denied: false, agent: "claude-code", projects: ["shop"], on: "start" };
    const at = "2026-02-10T00:00:00.000Z";
    logDeliveries(
      box.store,
      [sessions[20].id, "of another model"].map((session) => ({ ...delivery, at, session })),
    );
    expect((await effectOf("helm")).deliveries).toBe(2);
    expect((await effectOf("helm", { model })).deliveries).toBe(1);
  });

  test("a rule that the person says they already had is not shown as ignored while no delivery is known", async () => {
    const effect = await effectOf("changelog");
    expect(effect).toMatchObject({ verdict: "ignored", unheard: true, reason: expect.stringMatching(/no hook/) });
    expect(verdictText(effect)).toBe("still happens");
  });

  test("a lesson is not called ignored until an agent has been given it", async () => {
    expect(await effectOf("python")).toMatchObject({ verdict: "not delivered", offer: null });
    const delivery = { lesson: ids.python, denied: false, agent: "codex", session: "s", projects: ["shop"] };
    logDeliveries(box.store, [{ ...delivery, on: "start", at: SINCE.toISOString() }]);
    expect(await effectOf("python")).toMatchObject({ verdict: "ignored" });
  });

  test("the command shows an ignored hint with the backtest of the type that it offers", () => {
    expect(box.run(["effect", ids.python.slice(0, 8)]).stdout).toMatch(
      /ignored: it came back 6 times.*As a nudge.*stopped 12 calls, of which 0 worked/s,
    );
  });

  test("a keyword that only the restatements hold is no measure of opportunity", async () => {
    editLesson(box.store, ids.changelog, { triggers: { keywords: ["changelog"] } }, host);
    expect((await effectOf("changelog")).opportunity.description).toBe("every prompt");
    editLesson(box.store, ids.changelog, { triggers: {} }, host);
  });

  test("an ignored hint is offered a nudge, and the fresh nudge is not offered a guard", async () => {
    expect(await effectOf("python")).toMatchObject({
      verdict: "ignored",
      headline: "Accepted on 24 January, and it still failed 6 times.",
      offer: { action: "escalate", to: "nudge" },
    });
    editLesson(box.store, ids.python, { type: "nudge" }, host);
    expect((await effectOf("python")).offer).toBeNull();
  });

  test("restatements count per prompt, or per the opportunity that the person sets", async () => {
    const delivery = { lesson: ids.changelog, denied: false, agent: "codex", session: "s", projects: ["shop"] };
    logDeliveries(box.store, [{ ...delivery, on: "start", at: SINCE.toISOString() }]);
    expect(await effectOf("changelog")).toMatchObject({
      after: { recurrences: 3, opportunities: 15 },
      offer: { action: "add-trigger" },
    });
    editLesson(box.store, ids.changelog, { opportunity: { commandPatterns: ["^git tag"] } }, host);
    expect(await effectOf("changelog")).toMatchObject({
      after: { recurrences: 3, opportunities: 3 },
      opportunity: { edited: true },
    });
  });

  test("an unseen lesson is offered for retirement, but not once kept, on part of the history, or in an idle project", async () => {
    expect(await effectOf("helm")).toMatchObject({
      ...{ verdict: "no opportunity", lastSeen: null },
      offer: { action: "retire", unseenDays: 36, unseenSessions: 12 },
    });
    expect((await effectOf("helm", { project: "shop" })).offer).toBeNull();
    keepLesson(box.store, ids.helm, host);
    expect((await effectOf("helm")).offer).toBeNull();
    expect((await effectOf("elsewhere")).offer).toBeNull();
  });
});

test("written rules are dated by git or by the transcript's own edit, and one that nobody repeats is left out", async () => {
  const box = sandbox();
  const cwd = join(box.home, "shop");
  const [lint, tabs] = ["Run the linter before you commit.", "Indent the fixtures with tabs."];
  box.write("shop/AGENTS.md", `# Rules\n\n- ${lint}\n- The server lives in the api folder.\n`);
  const env = { ...box.env, GIT_AUTHOR_DATE: "2026-01-04T00:00:00Z" };
  for (const words of ["init", "add .", "-c user.name=dev -c user.email=dev@example.com commit -m Rules"]) {
    spawnSync("git", words.split(" "), { cwd, env });
  }
  const memory = box.write(".claude/projects/p/memory/style.md", `---\nname: style\n---\n${tabs}\n`);
  const sessions = [0, 1, 2, 3, 4].map((index) => {
    const one = session({ cwd, at: dayOf(index).toISOString() })
      .user(`Task ${index}`)
      .reply("Done.")
      .user(lint)
      .reply("Done.")
      .user(tabs);
    return index === 2 ? one.edit(memory) : one;
  });
  const { read, store, host } = await scanned(sessions, box);
  expect(await read((history) => measureEffects(history, store, { ...host, now: () => NOW }))).toMatchObject([
    {
      summary: lint,
      line: 3,
      datedBy: "git",
      verdict: "ignored",
      headline: "Written down on 4 January, and you still said it 3 times.",
    },
    { summary: tabs, file: memory, datedBy: "transcript", before: { recurrences: 3 }, after: { recurrences: 2 } },
  ]);
});

test("a project's lesson that comes up in another project is offered for all, until it is kept", async () => {
  const slip = (index, cwd) =>
    session({ at: dayOf(index).toISOString(), cwd })
      .user("Review it")
      .fail("gh pr diff --stat", "unknown flag: --stat");
  const box = await scanned([slip(0, "/home/dev/shop"), slip(5, "/home/dev/shop")]);
  const on = (now) => ({ ...box.host, now: () => now });
  const id = promoteCandidate(box.store, box.queue.candidates[0], on(SINCE));
  const offer = async () => (await box.read((history) => measureEffects(history, box.store, on(NOW))))[0].offer;
  expect(await offer()).toBeNull();

  await scanned([slip(20, "/home/dev/blog")], box);
  expect(await offer()).toEqual({ action: "widen", times: 1 });
  keepLesson(box.store, id, on(NOW));
  expect(await offer()).toBeNull();
});

test("a sure restatement is counted, a doubtful one is listed apart, and a paste is neither", async () => {
  const prompts = [
    "No! Install the packages with pnpm.",
    "Install the packages with yarn",
    "Explain:\n```\nInstall the packages with pnpm\n```",
  ];
  const box = await scanned(prompts.map((text, index) => session({ at: dayOf(20 + index).toISOString() }).user(text)));
  const host = { ...box.host, now: () => NOW };
  const rule = { problem: "The lock file was rewritten.", solution: "Always install the packages with pnpm." };
  acceptLesson(box.store, { ...rule, type: "protocol" }, { origin: "manual", since: SINCE }, host);
  const [effect] = await box.read((history) => measureEffects(history, box.store, host));
  expect(effect.recurrences.map(({ text }) => text)).toEqual([prompts[0]]);
  expect(effect.after.recurrences).toBe(1);
  expect(effect.doubtful.map(({ text }) => text)).toEqual([prompts[1]]);
});

test("a lesson is measured in its project when only the transcripts name that project's remote", async () => {
  const box = sandbox();
  const at = "2026-01-02T10:00:00Z";
  const git = { repository_url: "https://github.com/acme/shop.git" };
  const rows = [
    { type: "session_meta", payload: { id: "one", timestamp: at, cwd: "/home/dev/shop", git } },
    { type: "event_msg", payload: { type: "user_message", message: "Add a cart" } },
    { type: "event_msg", payload: { type: "agent_message", message: "Done." } },
  ];
  box.write(".codex/sessions/2026/01/02/rollout-one.jsonl", jsonl(rows.map((row) => ({ timestamp: at, ...row }))));
  const { read, store, host } = await scanned([session({ at }).user(CHANGELOG.solution).reply("Done.")], box);
  acceptLesson(store, { ...CHANGELOG, scope: "shop", opportunity: {} }, { origin: "manual" }, host);
  const [effect] = await read((history) => measureEffects(history, store, host));
  expect(effect.before).toMatchObject({ families: 2, recurrences: 1 });
});
