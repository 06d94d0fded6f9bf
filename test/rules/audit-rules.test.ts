import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { readAudit } from "../../src/audit/read-audit.ts";
import { readReply } from "../../src/deep/reply.ts";
import { statedTo } from "../../src/lessons/files/stated.ts";
import { readDecisions } from "../../src/lessons/journal.ts";
import { acceptLesson } from "../../src/lessons/operations.ts";
import { NO_REPLY, writtenKey } from "../../src/mining/deep/exchange.ts";
import { writeExchange } from "../../src/mining/deep/exchanges.ts";
import { auditMarkdown } from "../../src/reports/formats/markdown.ts";
import { jsonl } from "../support/transcript.ts";
import { drive, ENTER } from "../tui/drive.ts";
import { project } from "./project.ts";

const RULES = {
  grep: "Use `rg` instead of `grep`.",
  force: "Never use `git push --force`.",
  terraform: "Plan changes with `terraform plan`.",
  prose: "Keep functions short.",
  asked: "Never run `docker push` unless I ask.",
  lint: "Run `make lint` before committing.",
  generated: "Do not edit `gen/` by hand; mail jo@corp.dev.",
  tsc: "Use `pnpm typecheck` rather than `tsc`.",
  partly: "Never use `git add -A`. Always write a clear message.",
  keyword: "Never use `any`.",
  deploys: "Deploys are for the release team alone.",
};

describe("a project's rules", () => {
  let box;
  const ruleOf = async (name, options) => (await box.rules(options)).find(({ text }) => text === RULES[name]);
  beforeAll(async () => {
    const file = Object.values(RULES).map((rule) => `- ${rule}\n`);
    box = await project({ "CLAUDE.md": `# Shop\n\n${file.join("")}`, "gen/api.ts": "" }, (start, top) => [
      start({ at: "2026-02-01T10:00:00Z" }).run("grep -r old ."),
      start().run("grep -r one .").run("rg two").run("ps | grep three").run("git add a").run("git commit -m a"),
      start({ model: "model-b", at: "2026-03-03T10:00:00Z" })
        .run("cd src && grep -n four a.ts")
        .run("make lint && git commit -m b")
        .run("git push")
        .run("docker push shop")
        .run("pnpm typecheck")
        .run("npx tsc")
        .run("fly deploy")
        .edit(join(top, "gen/api.ts"))
        .run("sed -i s/a/b/ gen/api.ts"),
      start({ cwd: "/home/dev/other" }).run("grep -r elsewhere ."),
    ]);
  });

  test("each has one status, and none is guessed to be kept", async () => {
    const statuses = (await box.rules()).map(({ status }, index) => [Object.keys(RULES)[index], status]);
    expect(Object.fromEntries(statuses)).toEqual({
      ...{ grep: "broken", lint: "broken", generated: "broken", force: "kept", terraform: "unused" },
      ...{
        prose: "unknown",
        asked: "unknown",
        tsc: "unknown",
        partly: "unknown",
        keyword: "unknown",
        deploys: "unknown",
      },
    });
  });

  test("calls count in its project, since it was written, by model", async () => {
    const rule = await ruleOf("grep");
    expect(rule).toMatchObject({ line: 3, chances: 3, before: 1, tokens: 9 });
    expect(rule.evidence.map(({ text }) => text)).toEqual(["grep -r one .", "grep -n four a.ts"]);
    expect(rule.doubtful).toHaveLength(1);
    expect(rule.byModel).toEqual([
      { model: "model-a", broken: 1, chances: 2 },
      { model: "model-b", broken: 1, chances: 1 },
    ]);
    const [{ file, line }] = rule.evidence;
    expect(readFileSync(file, "utf8").split("\n")[line - 1]).toContain("grep -r one");
    expect((await ruleOf("grep", { allTime: true })).evidence).toHaveLength(3);
    expect((await ruleOf("generated")).evidence).toHaveLength(2);
    expect((await ruleOf("lint")).reason).toBe("1 of 2 chances");
  });

  test("saving the file does not start the count again", async () => {
    box.write("shop/CLAUDE.md", `${readFileSync(join(box.top, "CLAUDE.md"))}\n`);
    expect(await ruleOf("grep")).toMatchObject({ status: "broken", since: "2026-03-01T00:00:00.000Z" });
  });

  test("its id works in show, effect and backtest", async () => {
    const { id } = await ruleOf("grep");
    expect(await box.cli("show", id)).toMatch(/broken: 2 of 3 chances.*grep -n four/s);
    expect(await box.cli("effect", id, "--json")).toMatchObject({ id });
    expect((await box.cli("backtest", id, "--json")).calls.matched).toBe(4);
    await expect(box.cli("show", "w0000000")).rejects.toThrow("no rule has the id");
  });

  test("a report has them, with no id or private detail", async () => {
    const report = auditMarkdown(await box.read((history) => readAudit(history, box.store, box.host)));
    expect(report).toContain("11 rules: 3 broken, 1 kept, 1 unused, 6 unknown.");
    expect(report).toContain("mail \\[email\\]");
    expect(report).not.toMatch(/\bw[\da-f]{7}\b/);
  });

  test("a model proposes a test, code counts, and a person overrules both", async () => {
    const sent = {
      ...NO_REPLY,
      id: "read-1",
      at: "2026-04-01T00:00:00Z",
      model: "m",
      purpose: "read",
      status: "answered",
    };
    Object.assign(sent, {
      lines: [],
      passedOver: [],
      reopened: [],
      compared: true,
      known: { W1: writtenKey(RULES.deploys) },
    });
    const tests = [
      { rule: "W1", commands: ["fly deploy", "git"] },
      { rule: "W9", commands: ["ls"] },
    ];
    const { reply, unknownCitations } = readReply(JSON.stringify({ corrections: [], rules: [], tests }), sent);
    expect(unknownCitations).toBe(1);
    writeExchange(box.store, { ...sent, ...reply });
    const { id, ...proposed } = await ruleOf("deploys");
    expect(proposed).toMatchObject({ reason: "1 call", test: { by: "model" } });

    const set = await box.cli(
      "rules",
      "test",
      id,
      "--forbids",
      "command:^fly scale",
      "--keeps",
      "command:^fly",
      "--json",
    );
    expect(set).toMatchObject({ status: "kept", test: { by: "person" } });
    expect((await box.cli("rules", "test", id, "--none", "--json")).status).toBe("unknown");
    expect((await box.cli("rules", "test", id, "--auto", "--json")).test.by).toBe("model");
    await expect(box.cli("rules", "test", id, "--forbids", "command:(a+)+$")).rejects.toThrow("refused");
  });

  test("one key makes a guard of a broken rule, after its backtest", async () => {
    const tui = await drive(box, { screen: "rules" });
    expect(tui.frame()).toMatch(/›\s*broken +Use `rg` instead of `grep`\. +2 of 3/);
    expect(await tui.press(ENTER)).toContain("model-b: broken 1 of 1 time");
    expect(await tui.press("+", "/guard", ENTER, ENTER)).toMatch(/stopped[│\s]+4[│\s]+calls/);
    expect(tui.frame()).toContain("grep -n four");
    await tui.press("y");
    expect(readDecisions(box.store).lessons).toMatchObject([{ type: "guard", solution: RULES.grep }]);
  });

  test("a hint made from a rule is said although the file states it", async () => {
    const [{ lesson }] = await box.cli("promote", "--ids", (await ruleOf("force")).id, "--json");
    const made = readDecisions(box.store).lessons.find(({ id }) => id === lesson);
    const stated = statedTo(box.host, box.top, "claude-code");
    expect([stated(made), stated({ ...made, problem: "" })?.line]).toEqual([undefined, 4]);
    expect((await ruleOf("force")).repeats).toEqual([lesson]);
    await expect(box.cli("promote", "--ids", (await ruleOf("lint")).id, "--type", "guard")).rejects.toThrow(
      "every time",
    );
  });
});

test("personal, imported, nested and linked files are listed once, and a nested rule holds only below its folder", async () => {
  const box = await project(
    {
      "../.claude/CLAUDE.md": "Be brief.\n\n@~/notes/git.md\n",
      "../notes/git.md": "No emoji\n",
      "AGENTS.md": "| Job | How |\n|---|---|\n| Search | Never use `grep`. |\n\nSee @docs/more.md.\n",
      "docs/more.md": "@../AGENTS.md\n\nNever:\n- `git stash`\n",
      "apps/web/ui/CLAUDE.md": "Never use `npm`.\n",
      "node_modules/a/CLAUDE.md": "Not ours at all.\n",
      "GEMINI.md": "Answer in French.\n",
      "CLAUDE.local.md": "x".repeat(300_000),
    },
    (start, top) => [
      start().run("npm test").run("cd apps/web/ui && npm ci"),
      start({ cwd: join(top, "apps/web/ui") }).run("npm i"),
    ],
  );
  symlinkSync("AGENTS.md", join(box.top, "CLAUDE.md"));
  const { rules, unreadable } = await box.audit();
  expect(rules.map(({ kind, file, line }) => `${kind} ${relative(box.home, file)}:${line}`).sort()).toEqual([
    "imported notes/git.md:1",
    "imported shop/docs/more.md:4",
    "nested shop/apps/web/ui/CLAUDE.md:1",
    "personal .claude/CLAUDE.md:1",
    "project shop/CLAUDE.md:3",
    "project shop/CLAUDE.md:5",
    "project shop/GEMINI.md:1",
  ]);
  expect(
    rules
      .find(({ kind }) => kind === "nested")
      .evidence.map(({ text }) => text)
      .sort(),
  ).toEqual(["npm ci", "npm i"]);
  expect(rules.flatMap(({ unread }) => unread)).toEqual(["Claude Code does not read GEMINI.md"]);
  expect(unreadable).toMatchObject([{ fault: "it is over 256 kB" }]);
});

describe("what is wrong with the files themselves", () => {
  const lines = [
    "\ufeff# Café",
    "- Use pnpm, never npm.",
    "- Install with `npm install`.",
    "- Use tabs for indentation.",
    "- Use spaces for indentation.",
    "- Always squash the commits of a branch.",
    "- Never squash the commits of a branch.",
    "- Never use `git add -A`.",
    "- Never use `git add .`.",
    "- Seed the data with `./scripts/seed.sh`.",
    "- Run `npm run e2e` for the browser.",
    "- Routes live in `api/routes.ts`, and branch from `origin/main`.",
    "- Never use `terraform destroy`.",
    "- Use tabs for indentation.",
  ];
  let box;
  beforeAll(async () => {
    box = await project({ "CLAUDE.md": lines.join("\r\n"), "package.json": '{"scripts":{}}', "src/api/routes.ts": "" });
  });

  test("contradictions, repeats and missing names are pointed out", async () => {
    const rules = await box.rules();
    const lineOf = (id) => rules.find((rule) => rule.id === id).line;
    const pairs = (kind) =>
      rules.flatMap((rule) => rule[kind].map((id) => [rule.line, lineOf(id)])).filter(([a, b]) => a < b);
    expect(pairs("contradicts")).toEqual([
      [2, 3],
      [2, 11],
      [4, 5],
      [5, 14],
      [6, 7],
    ]);
    expect(pairs("repeats")).toEqual([[4, 14]]);
    expect(rules.flatMap(({ gone }) => gone)).toEqual(["./scripts/seed.sh", "npm run e2e"]);
  });

  test("an export says when it would contradict another file", async () => {
    const lesson = {
      type: "protocol",
      problem: "The lock file gets out of step.",
      solution: "Never use `pnpm` in this repository.",
    };
    acceptLesson(box.store, lesson, { origin: "manual" }, box.host);
    expect(await box.cli("lessons", "export", "agents", "--dry-run")).toContain(
      "CLAUDE.md:2 seems to say the opposite",
    );
  });

  test("the patch changes nothing until git applies it, and then only the dead and doubled lines", async () => {
    const file = join(box.top, "CLAUDE.md");
    const { patch } = await box.cli("rules", "--diff", "--json");
    expect(readFileSync(file, "utf8")).toBe(lines.join("\r\n"));
    execFileSync("git", ["apply"], { cwd: box.top, input: patch, env: box.env });
    expect(readFileSync(file, "utf8")).toBe([...lines.slice(0, 9), ...lines.slice(11, 13), ""].join("\r\n"));
  });
});

test("a rule in the form of a check is offered as one, and a file's rules can be imported", async () => {
  const file = "The shop sells hats.\n\n- Always run `make test` before you finish.\n\nNever:\n- `git stash`\n";
  const box = await project({ "CLAUDE.md": file }, (start, top) => [start().edit(join(top, "a.go")).run("make test")]);
  const [{ id }] = (await box.rules()).filter(({ checkable }) => checkable);
  expect(await box.cli("show", id)).toContain("--type check");
  await box.cli("promote", "--ids", id, "--type", "check");
  await box.cli("lessons", "import", "CLAUDE.md");
  const { lessons } = readDecisions(box.store);
  expect(lessons[0]).toMatchObject({ type: "check", check: { ran: [expect.stringContaining("make test")] } });
  expect(lessons.at(-1)).toMatchObject({
    type: "hint",
    summary: expect.stringContaining("Never `git stash`"),
    scopes: [{ name: "shop" }],
  });
  expect(lessons.map(({ solution }) => solution).join()).not.toContain("hats");
});

test("saying a rule again breaks it, and talking about its subject does not", async () => {
  const file = "- Always update the changelog with each release.\n- Never use `git stash`.\n";
  const box = await project({ "CLAUDE.md": file }, (start) => [
    start().reply("Released.").user("You must always update the changelog with a release."),
    start().reply("Done.").user("Could the tool restore a git stash after a crash?").user("Use git stash here."),
  ]);
  expect((await box.rules()).map(({ reason }) => reason)).toEqual([
    "you said it again 1 time",
    "never broken, but no chance to break it is known",
  ]);
});

test("a file where no session ran says so once, and --file holds it against the whole history", async () => {
  const file = "- Use `rg` instead of `grep`.\n- Figures go in `figures/`.\n";
  const box = await project({ "CLAUDE.md": file }, (start) => [start({ cwd: "/home/dev/other" }).run("grep -r x .")]);
  expect((await box.cli("rules")).match(/no session/gi)).toHaveLength(1);
  expect(await box.cli("rules", "--file", "CLAUDE.md", "--json")).toMatchObject([
    { status: "broken" },
    { gone: [], drop: null },
  ]);
});

test("a banned command that ran over ssh keeps a rule from being kept, and an agent that is left out is named", async () => {
  const box = await project({ "AGENTS.md": "- Keep it short.\n", "CLAUDE.md": "- Never use `rm -rf`.\n" }, (start) => [
    start().run("rm a").run("ssh build 'rm -rf /srv/cache'"),
  ]);
  const at = "2026-03-02T10:00:00Z";
  const rows = [
    { type: "session_meta", payload: { id: "one", timestamp: at, cwd: box.top } },
    { type: "event_msg", payload: { type: "user_message", message: "Add a cart" } },
  ];
  box.write(".codex/sessions/2026/03/02/rollout-one.jsonl", jsonl(rows.map((row) => ({ timestamp: at, ...row }))));
  await box.rescan();
  expect(await box.cli("rules")).toMatch(
    /Left out: sessions in codex, which does not read this file\n.* unknown .*rm -rf.*\n +1 call may have broken it/,
  );
});
