// These run the real binary: locks, kills and size limits act on whole processes.
import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { beforeAll, expect, test, vi } from "vitest";
import { withHistory } from "../../src/history/open.ts";
import { whileMarkedAsScan } from "../../src/history/scan-marker.ts";
import { MAX_LINE_BYTES } from "../../src/transcripts/json-lines.ts";
import { allRows } from "../support/all-rows.ts";
import { BIN, sandbox } from "../support/sandbox.ts";
import { scanned, session } from "../support/transcript.ts";

const corpus = sandbox();
const SCAN = ["scan", "--path", corpus.home];
let expected;
let scanMs;

// Enough bytes for worker threads, and enough text for several transactions.
beforeAll(async () => {
  for (let file = 0; file < 12; file++) {
    const builder = session({ at: `2026-03-${10 + file}T10:00:00Z` }).user(`task ${file}`);
    for (let step = 0; step < 250; step++) builder.reply(`step ${file} ${step} ${"x".repeat(6000)}`);
    corpus.write(`${file}.jsonl`, builder.fail("make", "boom").user("still broken").text());
  }
  const box = sandbox();
  const started = performance.now();
  expect(box.run(SCAN).status).toBe(0);
  scanMs = performance.now() - started;
  expected = await allRows(box, corpus.home);
});

test("after kills at random instants, the next scan ends with the same rows", async () => {
  for (const percents of fc.sample(fc.noBias(fc.tuple(fc.nat(100), fc.nat(100), fc.nat(100))), 3)) {
    const box = sandbox();
    for (const percent of percents) {
      const { child, done } = box.start(SCAN);
      await sleep((scanMs * percent) / 100);
      child.kill("SIGKILL");
      await done;
      if (existsSync(box.store.history)) await withHistory(box.store, "read", (history) => history.sql("FROM files"));
    }
    expect(box.run(SCAN).status).toBe(0);
    expect(await allRows(box, corpus.home)).toEqual(expected);
  }
});

test.each([16, 2400])("with room for only %i blocks, the scan says so, and the next one is whole", async (blocks) => {
  const box = sandbox();
  const limited = `trap '' XFSZ; ulimit -f ${blocks}; exec "$@"`;
  const { status, stderr } = spawnSync("sh", ["-c", limited, "sh", process.execPath, BIN, ...SCAN], {
    env: box.env,
    encoding: "utf8",
  });
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining("no room left") });
  expect(box.run(SCAN).status).toBe(0);
  expect(await allRows(box, corpus.home)).toEqual(expected);
});

test("several first scans at once all succeed, and store each moment once", async () => {
  const box = sandbox();
  const results = await Promise.all([1, 2, 3].map(() => box.start(SCAN).done));
  expect(results.map(({ status }) => status)).toEqual([0, 0, 0]);
  expect(await allRows(box, corpus.home)).toEqual(expected);
});

test("a reader that meets a running scan waits and says why, and a background scan steps back", async () => {
  const box = await scanned([session().user("hello")]);
  let reader;
  await withHistory(box.store, "write", () =>
    whileMarkedAsScan(box.store, async () => {
      reader = box.start(["prompts"]);
      await vi.waitFor(() => expect(reader.output.stderr).toContain("Waiting for a running scan"), 60_000);
      expect(box.json(["scan", "--auto"])).toEqual({ skipped: "another scan is running" });
    }),
  );
  expect(await reader.done).toMatchObject({ status: 0, stdout: expect.stringContaining("hello") });
});

test("a line of 64 MB loads, and a longer one is skipped with a warning", () => {
  const box = sandbox();
  const builder = session().user("@").user("@").user("after");
  const [fits, tooLong, after] = builder.text().split("\n");
  const padded = (line, bytes) => `${line.replace("@", "x".repeat(bytes - line.length + 1))}\n`;
  const file = box.write("long.jsonl", padded(fits, MAX_LINE_BYTES));
  appendFileSync(file, `${padded(tooLong, MAX_LINE_BYTES + 100)}${after}\n`);
  expect(box.run(["scan", "--path", file]).stderr).toContain("long.jsonl:2: longer than 64 MB");
  expect(box.json(["prompts"]).map(({ line }) => line)).toEqual([1, 3]);
});
