import { appendFileSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { indexFile } from "../../../src/hooks/compiled/index-file.ts";
import { record } from "../../../src/lessons/journal.ts";
import { writeProjects } from "../../../src/projects/known-projects.ts";
import { hooked, ON_LS } from "../hooked.ts";

const guard = { g: { type: "guard", triggers: ON_LS } };
const sendGate = { guards: { sendGate: { enabled: true } } };

test("a change to the journal or the config is in force at the next hook, and nothing else rebuilds", async () => {
  const { shell, learn, configure, store } = hooked();
  await shell("ls");
  const { ino } = statSync(indexFile(store));
  await shell("ls");
  expect(statSync(indexFile(store)).ino).toBe(ino);
  learn(guard);
  expect((await shell("ls")).lessons).toEqual(["g"]);
  record(store, { action: "retire", lesson: "g" }, new Date());
  expect((await shell("ls")).raw).toBeUndefined();
  configure(sendGate);
  expect((await shell("git push")).denial).toBeDefined();
});

test("an index that is cut short is made again", async () => {
  const { shell, store } = hooked(guard);
  await shell("ls");
  truncateSync(indexFile(store), statSync(indexFile(store)).size - 9);
  expect((await shell("ls")).lessons).toEqual(["g"]);
});

test.each(["%%%", '{"version": 2}', '{"gaurds": {}}'])(
  "the config %s lifts no guard, and is reported",
  async (text) => {
    const { shell, begin, configure } = hooked(guard, sendGate);
    await shell("pwd");
    configure(text);
    expect((await shell("git push")).denial).toBeDefined();
    expect((await shell("ls")).denial).toBeDefined();
    expect((await begin()).notice).toMatch(/config\.json/);
  },
);

test.each([
  '{"guards": {"sendGate": {"enabled": true},}',
  '{"scna": {}, "guards": {"sendGate": {"enabled": true, "typo": 1}}}',
])("a guard is on in the broken config %s, though no hook has run before", async (text) => {
  expect((await hooked({}, text).shell("git push")).denial).toBeDefined();
});

test("a journal from a newer release lifts no guard, and is reported", async () => {
  const { shell, begin, store } = hooked(guard);
  await shell("pwd");
  appendFileSync(store.journal, '{"v":3}\n');
  expect((await shell("ls")).lessons).toEqual(["g"]);
  expect((await begin()).notice).toMatch(/newer toldyou/);
});

test("a guard whose line is damaged holds until that line is removed", async () => {
  const { shell, begin, store } = hooked(guard);
  await shell("pwd");
  writeFileSync(store.journal, readFileSync(store.journal, "utf8").slice(9));
  expect((await shell("ls")).lessons).toEqual(["g"]);
  expect((await begin()).notice).toMatch(/Line 1 of .*journal/);
  writeFileSync(store.journal, "");
  expect((await shell("ls")).raw).toBeUndefined();
});

test("a torn last line troubles nobody, and an invalid pattern costs only its own lesson", async () => {
  const { shell, begin, store } = hooked({ bad: { triggers: { commandPatterns: ["("] } }, ...guard });
  appendFileSync(store.journal, '{"v":1,"id');
  expect((await shell("ls")).lessons).toEqual(["g"]);
  expect((await begin()).notice).toMatch(/^toldyou: The hint bad is not in force[^\n]*$/);
});

test("the last good settings hold when the config and the index are both damaged", async () => {
  const { shell, configure, store } = hooked({}, sendGate);
  await shell("pwd");
  configure("%%%");
  writeFileSync(indexFile(store), "");
  expect((await shell("git push")).denial).toBeDefined();
});

test.each([
  ["a wrong letter", (text) => text.replace("acme/store", "acme/stone")],
  ["bytes that are no text", () => Buffer.from([0xff, 0, 0xc3])],
])("a guard follows its renamed project, even after %s in the list of projects", async (_, damage) => {
  const { shell, write, store } = hooked({ g: { ...guard.g, scopes: [{ name: "mart", keys: ["acme/mart"] }] } });
  write("shop/.git/config", '[remote "origin"]\n\turl = https://example.com/acme/store.git\n');
  expect((await shell("ls")).raw).toBeUndefined();
  writeProjects(store, [{ key: "acme/store", name: "store", aliases: ["acme/mart"] }]);
  expect((await shell("ls")).lessons).toEqual(["g"]);
  const file = `${store.state}/projects.json`;
  writeFileSync(file, damage(readFileSync(file, "utf8")));
  expect((await shell("ls")).lessons).toEqual(["g"]);
});
