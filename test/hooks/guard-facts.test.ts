import { symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { guardsSettings } from "../../src/home/settings/guards.ts";
import { guardFacts } from "../../src/hooks/guard-facts.ts";
import { deleteGuard } from "../../src/policy/guards/delete-guard.ts";
import { sandbox } from "../support/sandbox.ts";

const { home, host, write } = sandbox();
const top = join(home, "app");
write("app/src/deep/new.ts", "");
utimesSync(write("app/old/a.ts", ""), 0, 0);
symlinkSync(join(top, "src"), join(top, "link"));
symlinkSync(join(top, "old"), join(top, "src/deep/loop"));

const facts = (deadline = Number.POSITIVE_INFINITY) =>
  guardFacts({ host, deadline, agent: "codex", projects: [], top, hasSkill: () => false, justNow: () => undefined });
const judge = (command, known = facts()) =>
  deleteGuard(guardsSettings.parse({}).deleteGuard, { orders: [] }, { tool: "shell", command, paths: [] }, known)?.kind;

test.each([
  ["rm -r src", "deny"],
  ["rm link/*/*.ts", "deny"],
  ["rm -r old absent", undefined],
  ["rm src/*.js", undefined],
])("on a real disk, the verdict on %j is %s", (command, kind) => {
  expect(judge(command)).toBe(kind);
});

test("a walk past its deadline throws, so that the call is denied", () => {
  expect(() => judge("rm -r old", facts(0))).toThrow("in time");
});

test("a project's skill comes before the person's own of that name", () => {
  write(".claude/skills/style/SKILL.md", "mine");
  expect(facts().skill("style")?.text).toBe("mine");
  write("app/.agents/skills/style/SKILL.md", "\ufeffours");
  expect(facts().skill("style")?.text).toBe("ours");
});
