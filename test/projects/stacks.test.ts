import { join } from "node:path";
import { expect, test } from "vitest";
import { detectStacks } from "../../src/projects/stacks.ts";
import { sandbox } from "../support/sandbox.ts";

function stacksOf(files) {
  const { home, write } = sandbox();
  for (const [path, text] of Object.entries(files)) write(path, text);
  return detectStacks(home);
}

test("manifests count in the root, its subfolders, apps/* and packages/*", () => {
  const files = { "go.mod": "", "api/Shop.csproj": "", "apps/ml/pyproject.toml": "", "packages/core/Cargo.toml": "" };
  expect(stacksOf(files)).toEqual(["dotnet", "go", "python", "rust"]);
});

test("deeper, hidden and vendored manifests do not count", () => {
  expect(stacksOf({ "docs/site/Gemfile": "", ".cache/go.mod": "", "vendor/composer.json": "" })).toEqual([]);
});

test("frameworks come from package.json, and a broken one is still Node", () => {
  const manifest = `\ufeff${JSON.stringify({ dependencies: { react: "19" }, devDependencies: { typescript: "5" } })}`;
  expect(stacksOf({ "package.json": manifest })).toEqual(["node", "react", "typescript"]);
  expect(stacksOf({ "package.json": "{" })).toEqual(["node"]);
});

test("a folder that is gone has no stacks", () => {
  expect(detectStacks(join(sandbox().home, "gone"))).toEqual([]);
});
