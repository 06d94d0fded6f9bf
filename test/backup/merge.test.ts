import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { range } from "es-toolkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { RECORDS, TABLE_ROWS } from "../../src/backup/format.ts";
import { merge } from "../../src/backup/merge.ts";
import { mergeJournals } from "../../src/backup/merge-journals.ts";
import { readBackup } from "../../src/backup/read-backup.ts";
import { writeBackup } from "../../src/backup/write-backup.ts";
import { withHistory } from "../../src/history/open.ts";
import { TABLES } from "../../src/history/tables.ts";
import { readDeliveries } from "../../src/lessons/deliveries.ts";
import { logDeliveries } from "../../src/lessons/delivery-log.ts";
import { readDecisions, record } from "../../src/lessons/journal.ts";
import { foldJournal } from "../../src/lessons/journal-fold.ts";
import { ruleOf } from "../../src/lessons/lesson.ts";
import { parseRule } from "../../src/lessons/parse-rule.ts";
import { readExchanges } from "../../src/mining/deep/exchanges.ts";
import { packageFile } from "../../src/package-file.ts";
import { forget } from "../../src/scan/forget/forget.ts";
import { allRows } from "../support/all-rows.ts";
import { sandbox } from "../support/sandbox.ts";
import { jsonl, scanned, session } from "../support/transcript.ts";

const EXAMPLE = packageFile("fixtures/backups/v1.jsonl");
const rule = (summary, fields = {}) => ruleOf({ summary, problem: "Why.", solution: `${summary}.`, ...fields });
const accept = ({ store }, lesson, fields) =>
  record(store, { action: "accept", lesson, origin: "manual", rule: rule(lesson, fields) }, new Date());
const mergeInto = (box, file, options) => merge(box.host, box.store, file, options);

async function backupOf(box, name = "backup") {
  return (await writeBackup(box.host, box.store, join(box.home, name))).file;
}

function packed(box, text) {
  return box.write("packed", gzipSync(text));
}

function bytesIn({ store }) {
  const paths = readdirSync(store.folder, { recursive: true }).map((name) => join(store.folder, name));
  return Object.fromEntries(
    paths.filter((path) => statSync(path).isFile()).map((path) => [path, readFileSync(path, "latin1")]),
  );
}

test("journals merge to the same result in any order, any number of times, whatever the clocks say", () => {
  const step = fc.record({
    machine: fc.nat(2),
    action: fc.constantFrom("accept", "edit", "edit", "retire", "restore", "undo", "merge", "merge"),
    pick: fc.nat(20),
    second: fc.nat(3),
  });
  const check = (steps) => {
    const journals = [[], [], []];
    for (const [index, { machine, action, pick, second }] of steps.entries()) {
      const own = journals[machine];
      const stamp = { v: 2, id: `${(index * 7919) % 101}-${index}`, at: new Date(1e12 + second * 1000).toISOString() };
      const lesson = foldJournal(own).lessons.at(pick % 2 ? 0 : -1)?.id;
      if (action === "merge") journals[machine] = mergeJournals(own, journals[pick % 3]);
      else if (action === "accept" || !lesson)
        own.push({ ...stamp, action: "accept", lesson: `l${index}`, origin: "manual", rule: rule(`r${index}`) });
      else if (action === "undo") own.push({ ...stamp, action, entry: own[pick % own.length].id });
      else own.push({ ...stamp, action, lesson, ...(action === "edit" && { rule: rule(`r${index}`) }) });
    }
    const [a, b, c] = journals;
    const all = mergeJournals(mergeJournals(a, b), c);
    expect(mergeJournals(b, mergeJournals(c, a))).toEqual(all);
    expect(mergeJournals(mergeJournals(all, b), all)).toEqual(all);
    for (const journal of journals) {
      const ids = journal.map(({ id }) => id);
      expect(all.map(({ id }) => id).filter((id) => ids.includes(id))).toEqual(ids);
    }
  };
  fc.assert(fc.property(fc.array(step, { maxLength: 30, size: "max" }), check), { seed: 18, numRuns: 150 });
});

test("a rule that was accepted on two machines is one lesson, which either id changes", () => {
  const entry = (second, decision) => ({
    v: 2,
    id: `e${second}`,
    at: new Date(second * 1000).toISOString(),
    ...decision,
  });
  const accepted = (second, lesson, folder, commandPatterns, more) => {
    const scopes = [{ name: "shop", keys: ["example.com/acme/shop", folder] }];
    return entry(second, {
      action: "accept",
      lesson,
      origin: "manual",
      rule: rule("Use pnpm", { scopes, triggers: { commandPatterns } }),
      ...more,
    });
  };
  const here = [accepted(1, "a", "/a", ["^npm"]), accepted(3, "other", "/a", ["^yarn"])];
  const there = [accepted(2, "b", "/b", ["^npm", "^npx"]), accepted(4, "meant", "/b", ["^npm"], { anyway: true })];
  const merged = mergeJournals(here, there);
  expect(foldJournal(merged).lessons).toMatchObject([
    { id: "a", otherIds: ["b"], triggers: { commandPatterns: ["^npm", "^npx"] } },
    { id: "other" },
    { id: "meant" },
  ]);
  expect(foldJournal(merged).lessons[0].scopes[0].keys).toEqual(["example.com/acme/shop", "/a", "/b"]);
  expect(parseRule(foldJournal(merged).lessons[0])).toMatchObject({ summary: "Use pnpm" });
  const later = mergeJournals(merged, [...there, entry(5, { action: "retire", lesson: "b" })]);
  expect(foldJournal(later).lessons.map(({ status }) => status)).toEqual(["retired", "active", "active"]);
});

test("a prompt that one side has in a fuller form is not taken for a forgotten one", async () => {
  const [kept, gone] = ["kept", "gone"].map((id, day) =>
    session({ id, at: `2026-03-0${day + 1}T10:00:00Z` }).user(`Rename the ${id} loader`),
  );
  const list = [kept, gone].map(({ rows: [{ message, timestamp, cwd }] }) => {
    return { display: message.content, timestamp: Date.parse(timestamp), project: cwd };
  });
  const [a, b] = [sandbox(), sandbox()];
  for (const box of [a, b]) box.write(".claude/history.jsonl", jsonl(list));
  await scanned([kept, gone], a);
  const { sql } = await scanned([], b);
  await forget(a.host, a.store, { target: "session", value: "gone" });
  const losses = [];
  await mergeInto(b, await backupOf(a), { confirm: async ({ prompts }) => void losses.push(prompts) });
  expect(losses).toEqual([1]);
  expect(await sql("SELECT text FROM prompts")).toEqual([{ text: "Rename the kept loader" }]);
});

test("histories merge to what one machine would hold that had seen it all, in either order and twice", async () => {
  const sessions = range(10, 30).map((day) => {
    const one = session({ id: `s${day}`, at: `2026-03-${day}T10:00:00Z` });
    for (const turn of [1, 2, 3]) one.user(`prompt ${turn} of day ${day}`).reply(`Reply ${turn}.`);
    return one;
  });
  const listed = (rows, fields) =>
    rows
      .filter(({ type }) => type === "user")
      .map(({ message, timestamp, cwd }) => ({
        ...{ display: message.content, timestamp: Date.parse(timestamp), project: cwd },
        ...fields,
      }));
  async function machine(views) {
    const box = sandbox();
    const list = [];
    for (const [index, view] of views.entries()) {
      const { id, rows } = sessions[index % sessions.length];
      const kept = { whole: rows, start: rows.slice(0, 2), end: rows.slice(2) }[view];
      if (kept) box.write(`.claude/projects/p${index}/${id}.jsonl`, jsonl(kept));
      else if (view !== "nothing") list.push(...listed(rows, view === "listed" && { sessionId: id }));
    }
    box.write(".claude/history.jsonl", jsonl(list));
    return scanned([], box);
  }
  const said = ({ sql }) =>
    sql("SELECT text FROM (SELECT time, text FROM prompts UNION ALL SELECT time, text FROM messages) ORDER BY time");

  const view = fc.constantFrom("whole", "start", "end", "listed", "listed without its session", "nothing");
  const views = fc.tuple(...sessions.map(() => view));
  async function check(here, there) {
    const [a, b, both] = [await machine(here), await machine(there), await machine([...here, ...there])];
    const [ofA, ofB] = [await backupOf(a), await backupOf(b)];
    await mergeInto(a, ofB);
    await mergeInto(b, ofA);
    expect((await mergeInto(b, ofA)).added).toMatchObject({ sessions: 0, prompts: 0 });
    const expected = await said(both);
    expect([await said(a), await said(b)]).toEqual([expected, expected]);
  }
  // A store is slow to make, so one run has many sessions.
  await fc.assert(fc.asyncProperty(views, views, check), { seed: 18, numRuns: 1, endOnFailure: true });
}, 180_000);

test("two machines that merge in different orders agree, and what a third forgot is gone from both", async () => {
  const long = session().user("always run the linter before you commit").run("npm test");
  const short = {
    id: long.id,
    text: (
      (text) => () =>
        text
    )(long.text()),
  };
  long.user("no, that is the wrong file").reply("Sorry.");
  const secret = session({ cwd: "/home/dev/vault" }).user("the vault opens with marzipan");
  const alsoSecret = session({ cwd: "/home/dev/vault" }).user("more about marzipan");
  const original = session().user("a story about nougat").reply("Once.");
  const fork = session({ at: "2026-03-05T10:00:00Z" }).user("the fork goes on");
  fork.rows.unshift(...original.rows.map((row) => ({ ...row, sessionId: fork.id })));

  const a = await scanned([short, secret, original]);
  const b = await scanned([long, alsoSecret]);
  const c = await scanned([fork]);
  accept(a, "praline", { scopes: [{ name: "vault", keys: [] }] });
  accept(b, "truffle", { scopes: [{ name: "vault", keys: [] }] });
  accept(c, "kept");
  const early = await backupOf(a, "early");
  await forget(a.host, a.store, { target: "project", value: "vault" });
  await forget(a.host, a.store, { target: "session", value: original.id });
  const [ofA, ofB, ofC] = [await backupOf(a), await backupOf(b), await backupOf(c)];

  // The machine that loses something is asked first.
  const refuse = async ({ prompts, lessons }) => Promise.reject(new Error(`${prompts} prompt, ${lessons[0].id}`));
  await expect(mergeInto(b, ofA, { confirm: refuse })).rejects.toThrow("1 prompt, truffle");
  expect(await b.sql("FROM prompts WHERE text LIKE '%marzipan%'")).toHaveLength(1);
  for (const file of [ofA, ofC]) await mergeInto(b, file, { confirm: async () => {} });
  for (const file of [ofB, ofA, early]) await mergeInto(c, file);
  await b.rescan({ full: true });

  const results = [];
  for (const box of [b, c]) {
    expect(Object.values(bytesIn(box)).join()).not.toMatch(/marzipan|nougat|praline|truffle/);
    // Each machine prefers its own copy of a transcript.
    const rows = JSON.parse(JSON.stringify(await allRows(box, "\0"), (key, value) => (key === "file" ? "" : value)));
    results.push({ rows, lessons: readDecisions(box.store).lessons });
  }
  expect(results[1]).toEqual(results[0]);
  expect(results[0].lessons.map(({ id }) => id)).toEqual(["kept"]);
  const prompts = ["always run the linter before you commit", "no, that is the wrong file", "the fork goes on"];
  expect(results[0].rows.prompts.map(({ text }) => text).sort()).toEqual(prompts);
}, 180_000);

test("a backup restores the history, decisions, deliveries and settings, and a later scan counts nothing twice", async () => {
  const box = await scanned([session().user("use pnpm here").fail("npm i", "boom").edit("/home/dev/shop/a.ts")]);
  accept(box, "one");
  const delivery = { at: "2026-03-02T10:00:00.000Z", lesson: "one", on: "start", denied: false };
  logDeliveries(box.store, [{ ...delivery, agent: "codex", session: "s", projects: ["shop"] }]);
  writeFileSync(box.store.config, '// mine\n{ "scan": { "autoIntervalHours": 3 } }');
  const file = await backupOf(box);
  expect(statSync(file).mode & 0o777).toBe(0o600);

  const fresh = sandbox();
  expect((await mergeInto(fresh, file)).settings).toBe("differ");
  expect(existsSync(fresh.store.config)).toBe(false);
  const again = await mergeInto(fresh, file, { settings: true });
  expect(again.added).toEqual({ sessions: 0, prompts: 0, decisions: 0, deepReplies: 0, deliveries: 0 });
  expect(readFileSync(fresh.store.config, "utf8")).toContain("// mine");
  expect(readDeliveries(fresh.store)).toEqual(readDeliveries(box.store));
  expect(readDecisions(fresh.store).lessons).toEqual(readDecisions(box.store).lessons);
  expect(await allRows(fresh, box.home)).toEqual(await allRows(box));
  cpSync(join(box.home, ".claude"), join(fresh.home, ".claude"), { recursive: true });
  await scanned([], fresh);
  expect(await allRows(fresh)).toEqual(await allRows(box));
});

test("the stored example of version 1 opens whole", async () => {
  const box = sandbox();
  const { added, lessons } = await mergeInto(box, packed(box, readFileSync(EXAMPLE)), { settings: true });
  expect(added).toEqual({ sessions: 1, prompts: 1, decisions: 1, deepReplies: 1, deliveries: 1 });
  expect(lessons[0].summary).toBe("Use pnpm");
  expect(readExchanges(box.store)[0].corrections).toHaveLength(1);
  const kinds = readFileSync(EXAMPLE, "utf8").matchAll(/^\["(\w+)"/gm);
  expect(new Set(Array.from(kinds, ([, kind]) => kind))).toEqual(new Set(Object.keys(RECORDS)));
});

test("a backup has every column of every stored table", async () => {
  const local = ["meta", "broken_lines", "renamed_moments"];
  const tables = TABLES.filter(({ derived, name }) => !derived && !local.includes(name)).map(({ name }) => name);
  const columns = await withHistory(sandbox().store, "read", (history) =>
    history.sql("SELECT table_name AS t, column_name AS c FROM duckdb_columns() WHERE schema_name = 'raw'"),
  );
  const missing = columns.filter(({ t, c }) => tables.includes(t) && !TABLE_ROWS[t]?.shape[c]);
  expect(missing.map(({ t, c }) => `${t}.${c}`).sort()).toEqual(["moments.standing", "sources.gone"]);
});

describe("a file that is no sound backup is refused with the cause, and nothing changes", () => {
  const text = readFileSync(EXAMPLE, "utf8");
  const whole = gzipSync(text);
  const edited = (from, to) => gzipSync(text.replace(from, to));
  test.each([
    ["another kind of file", Buffer.from("hello there"), "is not a toldyou backup"],
    ["other gzipped JSON", gzipSync(jsonl([{ a: 1 }])), "is not a toldyou backup"],
    ["a newer one", edited('"version":1', '"version":2'), "newer toldyou"],
    ["one cut short", whole.subarray(0, -30), "cut short"],
    ["a flipped bit", Buffer.from(whole).fill(0, whole.length - 8, whole.length - 4), "incorrect data check"],
    ["a lost line", edited(/\["delivery".*\n/, ""), "records are missing"],
    ["a reply named as a path", edited('["deep",{"id":"', '["deep",{"id":"../../'), "(deep) has a wrong id"],
    ["an unknown table", edited('["checkouts"', '["meta"'), "is no record"],
    ["a bomb", gzipSync(`${text.split("\n")[0]}\n${" ".repeat(40 * 2 ** 20)}`), "times its size"],
  ])("%s", async (_, bytes, cause) => {
    await expect(readBackup(sandbox().write("given", bytes), async () => {})).rejects.toThrow(cause);
  });

  test.each([
    ["one without its end", edited(/\["end".*\n/, ""), "records are missing"],
    ["a stray moment", edited('["moments",{"source":1', '["moments",{"source":9'), "belongs to no session"],
    ["forgetting the future", edited("2020-01-01T", "2999-01-01T"), "a day that has not come"],
  ])("%s", async (_, bytes, cause) => {
    const box = sandbox();
    accept(box, "mine");
    const before = bytesIn(box);
    await expect(mergeInto(box, box.write("given", bytes))).rejects.toThrow(cause);
    expect(bytesIn(box)).toEqual(before);
  });
});

test("backup replaces a file only when told to", () => {
  const box = sandbox();
  accept(box, "mine");
  const file = box.write("notes", "precious");
  expect(box.run(["backup", file]).stderr).toContain("--force");
  expect(readFileSync(file, "utf8")).toBe("precious");
  expect(box.json(["backup", file, "--force"]).lessons).toBe(1);
  expect(String(gunzipSync(readFileSync(file)))).toContain('"lesson":"mine"');
});
