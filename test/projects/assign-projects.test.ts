import { execFileSync } from "node:child_process";
import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assignProjects } from "../../src/projects/assign-projects.ts";
import { findProject } from "../../src/projects/find-project.ts";
import { sandbox } from "../support/sandbox.ts";
import { scanned, session } from "../support/transcript.ts";

const assign = (...sessions) => assignProjects(sessions, new Map()).map(({ name }) => name);
const shop = { cwd: "/home/dev/shop", branch: "main" };

test.each([
  { cwd: "/home/dev/shop/packages/api" },
  { cwd: "/home/dev/shop/.claude/worktrees/brave-otter" },
  { cwd: "/home/dev/shop.worktrees/fix/src" },
  { cwd: "/home/dev/.codex/worktrees/3fa1/shop" },
  { cwd: "/Users/dev/conductor/workspaces/shop/lisbon" },
  { cwd: "/home/dev/.cursor/worktrees/shop/abc" },
  { cwd: "c:\\code\\shop\\.worktrees\\fix\\" },
  { cwd: "/home/dev/shop-fix-login", branch: "dev/fix-login" },
  { cwd: "/tmp/clone2", remote: "acme/shop" },
  { folderSlug: "home-dev-shop" },
])("%j is the same project, though no folder exists", (other) => {
  expect(assign(shop, other)).toEqual(["shop", "shop"]);
});

test("a neighbour with a similar name is another project", () => {
  expect(assign(shop, { cwd: "/home/dev/shop-admin", branch: "main" })).toEqual(["shop", "shop-admin"]);
});

test("a session in the home folder, or in a folder of repositories, swallows nothing", () => {
  const sessions = [
    { cwd: "/home/dev", branch: "main" },
    { cwd: "/home/dev/code", branch: "HEAD" },
    { cwd: "/home/dev/code/shop" },
  ];
  expect(assign(...sessions)).toEqual(["dev", "code", "shop"]);
});

test("a dotfiles repository in the home folder does not own the folders below it", () => {
  const dotfiles = { cwd: "/home/dev", remote: "dev/dotfiles", branch: "main" };
  expect(assign(dotfiles, { cwd: "/home/dev/notes", branch: "main" })).toEqual(["dotfiles", "notes"]);
});

test("two repositories of one name are told apart, but a transferred one is not split", () => {
  const [one, other] = [
    { cwd: "/a/api", remote: "acme/api" },
    { cwd: "/b/api", remote: "other/api" },
  ];
  expect(assign(one, other)).toEqual(["acme/api", "other/api"]);
  expect(assign(one, { ...other, cwd: one.cwd })).toEqual(["api", "api"]);
});

test("a real worktree belongs to its repository, for the hooks too, and after it is removed", async () => {
  const box = sandbox();
  const [root, worktree] = [join(box.home, "shop"), join(box.home, "anything")];
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
      env: box.env,
      stdio: "ignore",
    });
  git("init", root);
  git("-C", root, "commit", "--allow-empty", "-m", "start");
  git("-C", root, "worktree", "add", worktree);
  expect(findProject(worktree).ids[0]).toBe("shop");

  const { sql, rescan } = await scanned([session({ cwd: worktree }).user("hi")], box);
  rmSync(worktree, { recursive: true });
  await rescan({ full: true });
  expect(await sql("SELECT project FROM sessions")).toEqual([{ project: "shop" }]);
});

test("a repository beside another is not its worktree just because a branch is named alike", () => {
  const sessions = [
    { cwd: "/code/shop", branch: "main" },
    { cwd: "/code/shop-api", branch: "main" },
    { cwd: "/code/shop-api", branch: "fix/api" },
  ];
  expect(assign(...sessions)).toEqual(["shop", "shop-api", "shop-api"]);
});

test("two repositories at one path are two projects, and a session that names neither joins neither", () => {
  const at = (remote) => ({ cwd: "/workspace", remote });
  expect(assign(at("acme/shop"), at("acme/blog"), at(undefined))).toEqual(["shop", "blog", "workspace"]);
});

test("a clone stays one project when it is moved and renamed, and a new clone in its place is another", async () => {
  const box = sandbox();
  const origin = (folder, name) =>
    box.write(`${folder}/.git/config`, `[remote "origin"]\nurl = git@x.org:acme/${name}`);
  const work = (folder, day) =>
    scanned([session({ cwd: join(box.home, folder), at: `2026-03-0${day}` }).user("hi")], box);
  origin("code", "fruit");
  await work("code", 1);
  renameSync(join(box.home, "code"), join(box.home, "moved"));
  origin("moved", "farm");
  await work("moved", 2);
  origin("code", "blog");
  const { sql } = await work("code", 3);
  expect(await sql("SELECT project, project_key AS key FROM sessions ORDER BY started")).toEqual([
    { project: "farm", key: "acme/fruit" },
    { project: "farm", key: "acme/fruit" },
    { project: "blog", key: "acme/blog" },
  ]);
});

test.each([
  [{ remote: "acme/shop" }, { remote: "acme/blog", clone: "b" }, ["shop", "blog"]],
  [{ remote: "acme/shop", clone: "a" }, { clone: "b" }, ["shop", "code"]],
  [{ clone: "a" }, { remote: "acme/shop", clone: "a" }, ["shop", "shop"]],
  [{ clone: "a" }, { clone: "b" }, ["code", "code"]],
])("%o and then %o in one folder are %o", (first, second, names) => {
  expect(assign(...[first, second].map((one) => ({ cwd: "/code", checkout: { root: "/code", ...one } })))).toEqual(
    names,
  );
});
