import { renameSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { readMeta } from "../../src/history/meta.ts";
import { TABLES } from "../../src/history/tables.ts";
import { readDecisions, recordAll } from "../../src/lessons/journal.ts";
import { acceptLesson } from "../../src/lessons/operations.ts";
import { forget, preview } from "../../src/scan/forget/forget.ts";
import { disguise } from "../../src/scan/forget/rules.ts";
import { sandbox } from "../support/sandbox.ts";
import { jsonl, scanned, session } from "../support/transcript.ts";

vi.mock("node:fs", async (original) => {
  const fs = await original();
  return { ...fs, renameSync: vi.fn(fs.renameSync) };
});

// Names, folders and slugs that are easily taken for each other.
const PLACES = [
  { cwd: "/app", remote: "acme/shop" },
  { cwd: "/home/dev/app" },
  { cwd: "/app", remote: "acme/blog" },
  { cwd: "/work/api", remote: "acme/api" },
  { cwd: "/play/api", remote: "other/api" },
  { cwd: "/a/b-c" },
  { cwd: "/a-b/c" },
  { cwd: "/home/dev/app/inner", remote: "acme/inner" },
];

/** Writes a session of two prompts, an hour apart. Each prompt's text names its place and session. */
function work(box, place, id, day) {
  const { cwd, remote } = PLACES[place];
  const at = (hour) => new Date(Date.UTC(2026, 0, day, hour)).toISOString();
  const git = { branch: "main", repository_url: remote && `https://example.com/${remote}.git` };
  const prompts = [1, 2].map((hour) => ({ id, place, time: at(hour), text: `step ${hour} of ${id}` }));
  const rows = prompts.map(({ time, text }) => ({
    timestamp: time,
    type: "event_msg",
    payload: { type: "user_message", message: text },
  }));
  box.write(
    `.codex/sessions/${id}.jsonl`,
    jsonl([{ timestamp: at(0), type: "session_meta", payload: { id, cwd, git } }, ...rows]),
  );
  return prompts;
}

const RULES = [
  "Run the linter before each commit",
  "Never push straight to main",
  "Keep pull requests small and focused",
  "Indent the makefiles with tabs",
  "Write the docs in English",
  "Ask before deleting a branch",
  "Install packages with pnpm",
  "Pin the version of every image",
];
const wishes = fc.tuple(
  fc.nat(PLACES.length - 1),
  fc.nat(100),
  fc.integer({ min: 1, max: 4 }),
  fc.shuffledSubarray(["project", "session", "before"], { minLength: 3 }),
);

test(
  "forget removes what it announces, and all else stays, now and in later scans",
  () =>
    fc.assert(
      fc.asyncProperty(wishes, async ([doomed, pick, day, targets]) => {
        const home = sandbox();
        let expected = PLACES.flatMap((_, place) => work(home, place, `first-${place}`, place + 1));
        const box = await scanned([], home);
        const nameOf = async (id) => (await box.sql(`SELECT project FROM sessions WHERE id = '${id}'`))[0].project;
        for (const [place, solution] of RULES.entries()) {
          const rule = {
            type: "protocol",
            scope: await nameOf(`first-${place}`),
            problem: `Trouble number ${place} came up`,
            solution,
          };
          acceptLesson(box.store, rule, { origin: "manual" }, box.host);
        }
        const rows = () => box.sql("SELECT id, session, file, line, time, text FROM prompts ORDER BY text");
        const solutions = () => readDecisions(box.store).lessons.map(({ solution }) => solution);
        const gone = new Set();
        for (const [step, target] of targets.entries()) {
          expected.push(
            ...PLACES.flatMap((_, place) => work(box, place, `s${step}-${place}`, 10 + step)).filter(
              ({ place }) => !gone.has(place),
            ),
          );
          await box.rescan({ full: step === targets.length - 1 });
          const before = await rows();
          expect(before.map(({ text }) => text)).toEqual(expected.map(({ text }) => text).sort());

          const place = target === "project" ? doomed : undefined;
          const time = new Date(Date.UTC(2026, 0, day, 1, 30)).toISOString();
          const id = expected[pick % expected.length].id;
          const value = target === "project" ? await nameOf(`s${step}-${place}`) : target === "session" ? id : time;
          const isHit = (one) =>
            ({ project: one.place === place, session: one.id === id, before: one.time < time })[target];
          const hit = expected.filter(isHit);
          expected = expected.filter((one) => !isHit(one));
          gone.add(place);

          const announced = await box.read((history) => preview(history, box.store, { target, value }));
          expect(await forget(box.host, box.store, { target, value })).toEqual(announced);
          expect(await rows()).toEqual(before.filter(({ text }) => !hit.some((one) => one.text === text)));
          expect(solutions()).toEqual(RULES.filter((_, one) => !gone.has(one)));
          const emptied = new Set(hit.map((one) => one.id).filter((one) => !expected.some((left) => left.id === one)));
          expect([announced.prompts, announced.sessions.length, announced.lessons.length]).toEqual([
            hit.length,
            emptied.size,
            Number(target === "project"),
          ]);
        }
        // The history knows what was forgotten, though the journal does not.
        writeFileSync(box.store.journal, "damaged");
        await box.rescan({ full: true });
        expect((await rows()).map(({ text }) => text)).toEqual(expected.map(({ text }) => text).sort());
      }),
      { seed: Number(process.env.SEED ?? 11), numRuns: 1, endOnFailure: true },
    ),
  120_000,
);

test.each([
  ["soon", "2026-03-02T10:00:25Z", "2026-03-02T10:00:20Z"],
  ["before its original did", "2026-03-03T10:00:00Z", "2026-03-04T10:00:00Z"],
])("forgetting an unmarked fork that went on %s leaves the original whole", async (_, forkedAt, resumedAt) => {
  const original = session({ id: "o" }).user("one").user("two");
  const fork = session({ id: "f", at: forkedAt }).user("zebra");
  fork.rows.unshift(...original.rows.map((row) => ({ ...row, sessionId: "f" })));
  original.rows.push(...session({ id: "o", at: resumedAt }).user("three").user("four").rows);
  const box = await scanned([original, fork]);
  expect(await forget(box.host, box.store, { target: "session", value: "f" })).toMatchObject({ prompts: 1 });
  expect(await box.sql("SELECT session, count(*) AS n FROM prompts GROUP BY 1")).toEqual([{ session: "o", n: 4 }]);
});

test("a slug that version 1 wrote keeps out no project of that name", async () => {
  const box = sandbox();
  const entries = ["shop", "/app", "app"].map((id) => ({ action: "forget", target: "project", value: disguise(id) }));
  recordAll(box.store, () => entries, new Date());
  const { sql } = await scanned(
    ["/app", "/home/dev/app"].map((cwd) => session({ cwd }).user("hi")),
    box,
  );
  expect(await sql("SELECT cwd FROM sessions")).toEqual([{ cwd: "/home/dev/app" }]);
});

test("a history that cannot be replaced while open is replaced once closed, or else by a later scan", async () => {
  const box = await scanned(["a", "b"].map((id) => session({ id }).user(id)));
  const isDue = async () => (await box.read((history) => readMeta(history, "rewrite"))) !== undefined;
  const refuse = () => {
    throw Object.assign(new Error("EPERM"), { code: "EPERM" });
  };
  renameSync.mockImplementationOnce(refuse);
  await forget(box.host, box.store, { target: "session", value: "a" });
  expect(await isDue()).toBe(false);

  await renameSync.withImplementation(refuse, async () => {
    await expect(forget(box.host, box.store, { target: "session", value: "b" })).rejects.toThrow(/still in the file/);
    expect((await box.rescan()).report.prompts).toBe(0);
  });
  await box.rescan();
  expect(await isDue()).toBe(false);
});

test("the registry that forget works from lists every table, by columns that it has", async () => {
  const { sql } = await scanned([]);
  const tables = await sql(`SELECT table_name AS name, list(column_name) AS columns
    FROM duckdb_columns() SEMI JOIN duckdb_tables() USING (table_oid) GROUP BY 1`);
  expect(tables.map(({ name }) => name).sort()).toEqual(TABLES.map(({ name }) => name).sort());
  for (const { name, owner } of TABLES) {
    expect(tables.find((one) => one.name === name).columns).toEqual(expect.arrayContaining(owner.columns ?? []));
  }
});
