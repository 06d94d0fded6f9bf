import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, readlinkSync, renameSync, symlinkSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { Command } from "commander";
import { expect, test } from "vitest";
import { profileOf } from "../../src/agents/agents.ts";
import { register } from "../../src/cli/commands/skills.ts";
import { writeLastScan } from "../../src/home/last-scan.ts";
import { findSkill } from "../../src/projects/skills.ts";
import { scan } from "../../src/scan/scan.ts";
import { hooked } from "../hooks/hooked.ts";
import { session } from "../support/transcript.ts";

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000);

function withSkills(config = {}) {
  const box = hooked({}, config);
  const at = (path) => join(box.home, path);
  function install(folder, front = "description: Does it", days = 90) {
    const file = box.write(`${folder}/SKILL.md`, `---\n${front}\n---\nSteps of ${folder}`);
    for (const path of [file, dirname(file)]) utimesSync(path, daysAgo(days), daysAgo(days));
  }
  function link(target, path) {
    mkdirSync(dirname(at(path)), { recursive: true });
    symlinkSync(target, at(path));
  }
  async function skills(...args) {
    const result = { rows: undefined, error: undefined };
    const program = new Command().exitOverride();
    const printJson = (rows) => Object.assign(result, { rows });
    register(program, { host: box.host, store: box.store, printJson, note() {}, interactive: false });
    await program.parseAsync(["skills", ...args, "--json"], { from: "user" }).catch((error) => {
      result.error = error.message;
    });
    return result;
  }
  const git = (folder, ...args) => execFileSync("git", args, { cwd: at(folder), env: box.env, stdio: "ignore" });
  return { ...box, at, install, link, skills, git, has: (path) => existsSync(at(path)) };
}

test("use is counted over 30 days, and only old, unused, personal skills are parked without a name", async () => {
  const { install, skills, write, has, store, host, git } = withSkills();
  git("shop", "init");
  for (const name of ["busy", "idle"]) install(`.claude/skills/${name}`);
  install(".claude/skills/fresh", undefined, 2);
  install(".gemini/skills/elsewhere");
  install("shop/.claude/skills/local");
  expect((await skills("park", "--yes")).error).toContain("toldyou scan");
  for (const [skill, days] of [
    ["busy", 3],
    ["busy", 29],
    ["busy", 31],
    ["idle", 40],
  ]) {
    const one = session({ at: daysAgo(days).toISOString() })
      .user("go on")
      .call("Skill", { skill });
    write(`.claude/projects/shop/${one.id}.jsonl`, one.text());
  }
  await scan(host, store);
  writeLastScan(store, { at: new Date().toISOString(), candidates: [] }, profileOf(host));
  const listed = (await skills()).rows.map(({ name, uses, status }) => `${name} ${uses} ${status}`);
  expect(listed).toEqual(["elsewhere 0 unknown", "fresh 0 new", "idle 0 unused", "local 0 unused", "busy 2 used"]);
  expect((await skills("park")).error).toMatch(/idle.*--yes/s);
  await skills("park", "--dry-run");
  expect(has(".claude/skills/idle")).toBe(true);
  expect((await skills("park", "--yes")).rows.map(({ name }) => name)).toEqual(["idle"]);
  expect([has(".claude/skills/idle"), has(".claude/skills-parked/idle/SKILL.md")]).toEqual([false, true]);
});

test.each([
  ["description: >\r\n  Two\r\n  lines", "Two lines", 10],
  ['description: "Quoted"', "Quoted", 7],
  ["description: Use when: asked", "Use when: asked", 16],
  ["description: Mine\ndisable-model-invocation: true", "Mine", 0],
  ["just words", "", 1],
])("the front matter %j describes it as %j", async (front, description, chars) => {
  const { install, skills } = withSkills();
  install(".claude/skills/a", front);
  expect((await skills()).rows).toMatchObject([{ name: "a", description, chars, uses: null }]);
});

test("a skill and its links go and come back together", async () => {
  const { install, link, skills, has, at, cwd, host } = withSkills();
  install(".agents/skills/pdf");
  link("../../.agents/skills/pdf", ".claude/skills/pdf");
  link(at(".agents/skills/pdf"), ".codex/skills/forms");
  expect((await skills()).rows).toMatchObject([{ agents: ["claude-code", "codex"] }]);
  expect((await skills("park", "~/.agents/skills/pdf/")).error).toBeDefined();
  expect(has(".codex/skills/forms/SKILL.md")).toBe(true);
  expect((await skills("park", "pdf")).error).toBeUndefined();
  expect((await skills()).rows).toMatchObject([{ name: "pdf", status: "parked" }]);
  for (const name of ["pdf", "forms", "~/.agents/skills/pdf/SKILL.md"])
    expect(findSkill(name, cwd, host)?.text).toContain("Steps");
  await skills("unpark", "~/.codex/skills-parked/forms");
  expect(has(".codex/skills/forms/SKILL.md")).toBe(true);
  await skills("unpark", "--all");
  expect(readlinkSync(at(".claude/skills/pdf"))).toBe("../../.agents/skills/pdf");
  expect([".claude", ".agents", ".codex"].filter((agent) => has(`${agent}/skills-parked`))).toEqual([]);
});

test("a name that is taken overwrites nothing, in either direction", async () => {
  const { install, skills, write, at } = withSkills();
  install(".hermes/skills/office/pdf");
  await skills("park", "pdf");
  write(".hermes/skills/office/pdf/SKILL.md", "newer");
  for (const verb of ["park", "unpark"]) expect((await skills(verb, "pdf")).error).toContain("could not be moved");
  expect(readFileSync(at(".hermes/skills/office/pdf/SKILL.md"), "utf8")).toBe("newer");
  expect(readFileSync(at(".hermes/skills-parked/office/pdf/SKILL.md"), "utf8")).toContain("Steps");
});

test("what a repository, a plugin or the agent owns stays", async () => {
  const { install, link, skills, write, at, git } = withSkills();
  const folders = ["shop/.claude/skills/team", "dots/skills/mine", "cache/skills/lint", ".codex/skills/.system/plan"];
  for (const folder of [...folders, "bundle/one", ".hermes/skills/art/draw"]) install(folder);
  link("../dots/skills", ".claude/skills");
  link("../../bundle", ".agents/skills/bundle");
  write(".hermes/skills/.bundled_manifest", "draw:123\n");
  const plugins = { "tools@market": [{ installPath: at("cache") }] };
  write(".claude/plugins/installed_plugins.json", JSON.stringify({ plugins }));
  for (const folder of ["shop", "dots"]) for (const args of [["init"], ["add", "."]]) git(folder, ...args);
  const { rows, error } = await skills("park", "team", "mine", "tools:lint", "plan", "one", "draw");
  expect(rows.map(({ refused }) => /tracked|plugin|the agent|linked/.exec(refused)?.[0]).join()).toBe(
    "tracked,tracked,plugin,the agent,linked,the agent",
  );
  expect(error).toContain("6 skills");
  expect(rows.every(({ from }) => existsSync(from))).toBe(true);
});

test("skill-router attaches a parked skill, which is found again from any other folder", async () => {
  const guards = { skillRouter: { enabled: true, routes: { pdf: ["fill in the form"] } } };
  const { install, skills, prompt, host, home, has, git, at } = withSkills({ guards });
  git("shop", "init");
  install("shop/.claude/skills/pdf");
  await skills("park", "pdf");
  expect((await prompt("please fill in the form")).context).toMatch(/skills-parked.*Steps of/s);
  renameSync(at("shop/.claude/skills"), at("gone"));
  host.cwd = home;
  await skills("unpark", "--all");
  expect(has("shop/.claude/skills/pdf/SKILL.md")).toBe(true);
});
