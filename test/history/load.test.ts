import { appendFileSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseStory } from "../../scripts/invent/story.ts";
import { sceneFiles } from "../../scripts/invent/write-scenes.ts";
import { load } from "../../src/history/load.ts";
import { withHistory } from "../../src/history/open.ts";
import { packageFile } from "../../src/package-file.ts";
import { scan } from "../../src/scan/scan.ts";
import { allRows } from "../support/all-rows.ts";
import { sandbox } from "../support/sandbox.ts";
import { jsonl, scanned, session } from "../support/transcript.ts";

describe("the rows do not depend on how they were scanned", async () => {
  const story = parseStory(readFileSync(packageFile("fixtures/story.txt"), "utf8"));
  const original = session()
    .user("first")
    .row({ type: "queue-operation", operation: "enqueue", content: "queued" })
    .row({ type: "queue-operation", operation: "remove" })
    .user("queued")
    .fail("make", "boom");
  const unmarkedFork = session({ at: "2026-03-03T10:00:00Z" }).user("second");
  const files = [
    ...sceneFiles(story.slice(0, 11)),
    [".claude/projects/p/original.jsonl", original.text()],
    [
      ".claude/projects/p/fork.jsonl",
      jsonl(original.rows.map((row) => ({ ...row, sessionId: unmarkedFork.id }))) + unmarkedFork.text(),
    ],
  ];
  const whole = sandbox();
  for (const [path, text] of files) whole.write(path, text);
  await scan(whole.host, whole.store);
  const expected = await allRows(whole);
  const RUNS = { numRuns: 1, seed: 13, endOnFailure: true };

  test("twice, or in full again", async () => {
    expect(expected.prompts.length).toBeGreaterThan(30);
    expect((await scan(whole.host, whole.store)).report.files).toMatchObject({ read: 0, unchanged: files.length });
    expect(await allRows(whole)).toEqual(expected);
    await scan(whole.host, whole.store, { full: true });
    expect(await allRows(whole)).toEqual(expected);
  });

  test("in another order", () =>
    fc.assert(
      fc.asyncProperty(fc.shuffledSubarray(files, { minLength: files.length }), async (order) => {
        const box = sandbox();
        for (const part of [order.slice(0, 4), order.slice(4, 9), order.slice(9)]) {
          await scan(box.host, box.store, { paths: part.map(([path, text]) => box.write(path, text)) });
        }
        expect(await allRows(box)).toEqual(expected);
      }),
      RUNS,
    ));

  const cuts = fc.array(fc.noBias(fc.nat(100)), { minLength: files.length, maxLength: files.length });
  const writeCut = (box, percents) =>
    files.forEach(([path, text], index) => void box.write(path, text.slice(0, (text.length * percents[index]) / 100)));

  test("in two halves, cut at any byte", () =>
    fc.assert(
      fc.asyncProperty(cuts, async (percents) => {
        const box = sandbox();
        writeCut(box, percents);
        await scan(box.host, box.store);
        for (const [path, text] of files) box.write(path, text);
        await scan(box.host, box.store);
        expect(await allRows(box)).toEqual(expected);
      }),
      RUNS,
    ));
});

describe("what was loaded stays", () => {
  async function loaded() {
    const builder = session({ id: "s" }).user("one").fail("make", "boom").user("two");
    const box = await scanned([builder]);
    const state = async () => {
      await box.rescan({ full: true });
      return (
        await box.sql("SELECT coalesce(outcome, text) AS seen FROM raw.placed WHERE kind <> 'usage' ORDER BY position")
      ).map(({ seen }) => seen);
    };
    return { ...box, builder, state, file: join(box.home, ".claude/projects/p/s.jsonl") };
  }

  test("when its transcript is deleted", async () => {
    const { file, state } = await loaded();
    rmSync(file);
    expect(await state()).toEqual(["one", "failed", "two"]);
  });

  test("when its transcript is moved, and then points at the new place", async () => {
    const { file, state, sql } = await loaded();
    renameSync(file, `${file}.moved.jsonl`);
    expect(await state()).toEqual(["one", "failed", "two"]);
    expect(await sql("SELECT DISTINCT file FROM moments UNION SELECT file FROM files")).toEqual([
      { file: `${file}.moved.jsonl` },
    ]);
  });

  test("when its transcript is cut short before a result, and then grows again", async () => {
    const { file, state, builder } = await loaded();
    writeFileSync(file, jsonl(builder.rows.slice(0, 2)));
    expect(await state()).toEqual(["one", "failed", "two"]);
    appendFileSync(file, jsonl(builder.user("three").rows.slice(-1)));
    expect(await state()).toEqual(["one", "failed", "two", "three"]);
  });
});

test("a forked prompt counts once, in the session where it was typed", async () => {
  const original = session({ id: "z" }).user("shared").reply("ok");
  const fork = session({ id: "a", at: "2026-03-02T11:00:00Z" }).user("forked");
  fork.rows.unshift(...original.rows.map((row) => ({ ...row, sessionId: "a", forkedFrom: { sessionId: "z" } })));
  const { sql, report } = await scanned([fork, original]);
  expect(await sql("SELECT text, session FROM prompts ORDER BY time")).toEqual([
    { text: "shared", session: "z" },
    { text: "forked", session: "a" },
  ]);
  expect(await sql("SELECT sum(output_tokens) AS tokens FROM usage")).toEqual([{ tokens: 10 }]);
  expect(report).toMatchObject({ sessions: 2, families: 1 });
});

test("a secret is in no stored byte, and the store is the owner's alone", async () => {
  const secret = `ghp_${"Zq7".repeat(12)}`;
  const { store, sql } = await scanned([
    session().user(`use ${secret}`).reply(secret).fail(`login ${secret}`, `bad ${secret}`),
  ]);
  expect(JSON.stringify(await sql("FROM raw.moments"))).not.toContain("Zq7");
  expect(readFileSync(store.history).includes("Zq7Zq7")).toBe(false);
  expect([store.folder, store.history].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
});

test("a file that vanishes or cannot be read costs only itself", async () => {
  const box = sandbox();
  const jobs = [join(box.home, "vanished.jsonl"), box.home, box.write("good.jsonl", session().user("hi").text())].map(
    (path) => ({ path, bytes: 1 }),
  );
  const unreadable = await withHistory(box.store, "write", (history) => load(history, { jobs, vanished: [] }));
  expect(unreadable).toEqual([{ path: box.home, reason: expect.stringContaining("EISDIR") }]);
  expect((await allRows(box)).prompts).toMatchObject([{ text: "hi" }]);
});

test("a Cursor sub-agent that is also listed as a session has no prompt", async () => {
  const text = jsonl([{ role: "user", message: { content: "<user_query>Find the callers</user_query>" } }]);
  const box = await scanned([]);
  for (const path of ["child/child.jsonl", "parent/subagents/child.jsonl"])
    box.write(`.cursor/projects/shop/agent-transcripts/${path}`, text);
  await box.rescan();
  expect(await box.sql("SELECT mode, parent, prompts FROM sessions")).toEqual([
    { mode: "subagent", parent: "parent", prompts: 0 },
  ]);
});
