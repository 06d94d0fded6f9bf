import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assignProjects } from "../../src/projects/assign-projects.ts";
import { findProject } from "../../src/projects/find-project.ts";
import { sandbox } from "../support/sandbox.ts";
import { scanned, session } from "../support/transcript.ts";

const assign = (...sessions) => assignProjects(sessions, new Map());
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
  expect(assignProjects(sessions, new Map())).toEqual(["shop", "shop-api", "shop-api"]);
});
