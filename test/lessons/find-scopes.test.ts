import { cpSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createStore } from "../../src/home/home.ts";
import { importLessons, jsonExport } from "../../src/lessons/exchange.ts";
import { readDecisions } from "../../src/lessons/journal.ts";
import { acceptLesson } from "../../src/lessons/operations.ts";
import { inScope } from "../../src/lessons/scope.ts";
import { packageFile } from "../../src/package-file.ts";
import { findProject } from "../../src/projects/find-project.ts";
import { writeProjects } from "../../src/projects/known-projects.ts";
import { sandbox } from "../support/sandbox.ts";
import { STAT } from "./sample.ts";

function machine() {
  const box = sandbox();
  createStore(box.store);
  function checkout(folder, remote) {
    box.write(`${folder}/.git/config`, `[remote "origin"]\n\turl = git@example.com:${remote}.git\n`);
    return join(box.home, folder);
  }
  const lessons = () => readDecisions(box.store).lessons;
  return {
    ...{ ...box, checkout, lessons },
    add: (scope) => acceptLesson(box.store, { ...STAT, scope }, { origin: "manual" }, box.host),
    appliesIn: (folder) => inScope(lessons()[0].scopes, findProject(folder).ids),
  };
}

test.each(["shop", "Shop", "shop/", "acme/shop", "~/work", "./work/", "https://example.com/acme/shop.git"])(
  "the scope %s is that repository, and not its namesake",
  (scope) => {
    const box = machine();
    const ours = box.checkout("work", "acme/shop");
    writeProjects(box.store, [{ key: "acme/shop", name: "shop", aliases: [ours] }]);
    box.add(scope);
    expect(box.lessons()[0].scopes).toMatchObject([{ name: "shop" }]);
    const others = [box.checkout("clone", "acme/shop"), box.checkout("shop", "rival/shop")];
    expect([ours, ...others].map(box.appliesIn)).toEqual([true, true, false]);
  },
);

test("a name that two projects share is refused with both", () => {
  const box = machine();
  writeProjects(
    box.store,
    ["acme/shop", "rival/shop"].map((key) => ({ key, name: key, aliases: ["shop"] })),
  );
  expect(() => box.add("shop")).toThrow(/acme\/shop or rival\/shop/);
});

test("a lesson follows a renamed remote at once, and takes the new name after a scan", () => {
  const box = machine();
  const folder = box.checkout("work", "acme/shop");
  box.add(folder);
  box.checkout("work", "acme/store");
  expect(box.appliesIn(folder)).toBe(true);
  writeProjects(box.store, [{ key: "acme/store", name: "store", aliases: findProject(folder).ids.slice(-2) }]);
  expect(box.lessons()[0].scopes).toMatchObject([{ name: "store" }]);
  expect(box.appliesIn(box.checkout("clone", "acme/store"))).toBe(true);
});

test.each([
  ["acme/shop", "rival/blog"],
  ["acme/shop", undefined],
  [undefined, "rival/blog"],
])("a lesson for %s does not pass to %s, cloned into its folder", (before, after) => {
  const box = machine();
  const cloned = (remote) => (remote ? box.checkout("work", remote) : join(box.write("work/.git/config", ""), "../.."));
  const folder = cloned(before);
  box.add(folder);
  renameSync(folder, `${folder}-old`);
  cloned(after);
  expect([`${folder}-old`, folder].map(box.appliesIn)).toEqual([true, false]);
  writeProjects(box.store, [{ key: after ?? folder, name: "blog", aliases: findProject(folder).ids }]);
  expect(box.appliesIn(folder)).toBe(false);
});

test("a scope that was never seen as a clone is told from another remote in its folder", () => {
  const scopes = [{ name: "shop", keys: ["acme/shop", "/work"] }];
  const others = [["rival/blog"], []].map((remote) => inScope(scopes, [...remote, "/work", "/:clone/1"]));
  expect(others).toEqual([false, true]);
});

test("an export holds no folder, and applies in a teammate's clone", () => {
  const [mine, theirs] = [machine(), machine()];
  mine.add(mine.checkout("work", "acme/shop"));
  const shared = jsonExport(mine.lessons());
  expect(JSON.stringify(shared)).not.toContain(mine.home);
  importLessons(theirs.store, shared, theirs.host);
  expect([theirs.checkout("x", "acme/shop"), theirs.checkout("work", "rival/work")].map(theirs.appliesIn)).toEqual([
    true,
    false,
  ]);
});

// A stored example never changes.
test.each([
  ["v1", [[], ["shop"]]],
  ["v2", [[], ["shop", "blog"]]],
])("a journal and an export of format %s open whole", (version, names) => {
  const [opened, imported] = [machine(), machine()];
  cpSync(packageFile(`fixtures/lessons/${version}/journal.jsonl`), opened.store.journal);
  const text = readFileSync(packageFile(`fixtures/lessons/${version}/export.json`), "utf8");
  importLessons(imported.store, JSON.parse(text), imported.host);
  for (const box of [opened, imported]) {
    expect(box.lessons().map(({ scopes }) => scopes.map(({ name }) => name))).toEqual(names);
    expect(box.lessons()[1]).toMatchObject({ priority: 8, triggers: { commandPatterns: ["^make deploy"] } });
  }
});

test("a scope of the first format follows its project's former name", () => {
  const box = machine();
  cpSync(packageFile("fixtures/lessons/v1/journal.jsonl"), box.store.journal);
  writeProjects(box.store, [{ key: "acme/store", name: "store", aliases: ["acme/shop", "shop"] }]);
  expect(box.lessons()[1].scopes).toEqual([{ name: "store", keys: ["acme/store", "acme/shop"] }]);
});
