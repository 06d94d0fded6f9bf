import { appendFileSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { logScan } from "../../src/home/scan-log.ts";
import { sessionFile } from "../../src/hooks/state/session.ts";
import { readDecisions, record } from "../../src/lessons/journal.ts";
import { acceptLesson, hideCandidate } from "../../src/lessons/operations.ts";
import { NO_REPLY, writtenKey } from "../../src/mining/deep/exchange.ts";
import { readExchanges, writeExchange } from "../../src/mining/deep/exchanges.ts";
import { forget } from "../../src/scan/forget/forget.ts";
import { disguise } from "../../src/scan/forget/rules.ts";
import { rollout } from "../support/other-agents.ts";
import { sandbox } from "../support/sandbox.ts";
import { jsonl, scanned, session } from "../support/transcript.ts";

const filesWith = ({ folder }, word) =>
  readdirSync(folder, { recursive: true }).filter(
    (name) => statSync(join(folder, name)).isFile() && readFileSync(join(folder, name)).includes(word),
  );
const texts = async ({ sql }) => (await sql("SELECT text FROM prompts ORDER BY time")).map(({ text }) => text);
const kept = () => session({ at: "2026-04-01T10:00:00Z" }).user("keep me");

test("a forgotten project is in no byte of the store, and no later scan brings it back", async () => {
  const secret = session({ id: "zebra-session", cwd: "/home/dev/zebra" })
    .user("zebra plans")
    .fail("make zebra", "no zebra");
  const box = await scanned([secret, kept()]);
  const { store, host } = box;
  const [{ id }] = await box.sql("SELECT id FROM prompts WHERE project = 'zebra'");
  acceptLesson(
    store,
    {
      type: "protocol",
      scope: "zebra",
      problem: "The zebra build is easy to break",
      solution: "Always run the zebra checks first",
    },
    { origin: "manual" },
    host,
  );
  hideCandidate(
    store,
    { candidate: "c1", kind: "instruction", summary: "zebra plans", signature: "zebra", moments: [id] },
    host,
  );
  logScan(store, { at: "2026-04-01T00:00:00Z", result: "scanned", detail: "zebra.jsonl:1" });
  box.write("store/history.duckdb.v1.backup", "zebra");
  expect(filesWith(store, "zebra")).toHaveLength(5);

  await forget(host, store, { target: "project", value: "zebra" });
  expect(filesWith(store, "zebra")).toEqual([]);

  box.write(
    ".claude/projects/p/later.jsonl",
    session({ cwd: "/home/dev/zebra/.worktrees/x" }).user("more zebra").text(),
  );
  box.write(".claude/projects/p/zebra-session.jsonl", secret.user("zebra again").text());
  await box.rescan({ full: true });
  expect((await box.rescan()).report.files.unchanged).toBe(3);
  expect(filesWith(store, "zebra")).toEqual([]);
  expect(await texts(box)).toEqual(["keep me"]);
});

test("a forgotten session takes its sub-agents and its copies in a fork along", async () => {
  const secret = session({ id: "s" }).user("zebra plans").user("zebra task", { isSidechain: true, agentId: "a" });
  const fork = session({ id: "f", at: "2026-03-03T10:00:00Z" }).user("own words");
  fork.rows.unshift({ ...secret.rows[0], sessionId: "f" });
  const box = await scanned([secret, fork]);
  await forget(box.host, box.store, { target: "session", value: "s" });
  appendFileSync(join(box.home, ".claude/projects/p/f.jsonl"), jsonl(fork.user("and more").rows.slice(-1)));
  await box.rescan();
  expect(filesWith(box.store, "zebra")).toEqual([]);
  expect(await texts(box)).toEqual(["own words", "and more"]);
});

test("a date cuts through a session, and removes no lesson", async () => {
  const box = await scanned([session({ at: "2026-03-01T23:59:55Z" }).user("zebra before").user("after")]);
  const [{ id }] = await box.sql("SELECT id FROM prompts ORDER BY time");
  const basis = { candidate: "c1", kind: "instruction", summary: "zebra before", signature: "zebra", moments: [id] };
  acceptLesson(
    box.store,
    { type: "protocol", problem: "The build is easy to break", solution: "Always run the checks first" },
    { origin: "mined", basis },
    box.host,
  );
  await forget(box.host, box.store, { target: "before", value: "2026-03-02T00:00:00.000Z" });
  await box.rescan({ full: true });
  expect(filesWith(box.store, "zebra")).toEqual([]);
  expect(await texts(box)).toEqual(["after"]);
  expect(readDecisions(box.store).lessons).toHaveLength(1);
});

test("the next scan finishes a forget that was cut short", async () => {
  const box = await scanned([session({ id: "s" }).user("zebra plans"), kept()]);
  record(box.store, { action: "forget", target: "session", value: disguise("s") }, new Date());
  await box.rescan();
  expect(filesWith(box.store, "zebra")).toEqual([]);
  expect(await texts(box)).toEqual(["keep me"]);
});

test("without a terminal it says what would go, and needs --yes", async () => {
  const box = await scanned([kept()]);
  expect(box.run(["forget", "--project", "shop"])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/1 prompt.*\n.*--yes/),
  });
  expect(box.json(["forget", "--project", "shop", "--yes"])).toEqual({
    sessions: 1,
    moments: 1,
    prompts: 1,
    lessons: 0,
  });
});

test("a date also takes the copies that a fork stamped with a later time", async () => {
  const rollout = (timestamp, ...headers) =>
    jsonl([
      ...headers.map((payload) => ({ timestamp, type: "session_meta", payload })),
      { timestamp, type: "event_msg", payload: { type: "user_message", message: "old zebra" } },
    ]);
  const box = await scanned([kept()]);
  box.write(".codex/sessions/a.jsonl", rollout("2026-01-01T10:00:00Z", { id: "a" }));
  box.write(".codex/sessions/b.jsonl", rollout("2026-03-01T10:00:00Z", { id: "b", forked_from_id: "a" }, { id: "a" }));
  await box.rescan();
  await forget(box.host, box.store, { target: "before", value: "2026-02-01T00:00:00.000Z" });
  await box.rescan({ full: true });
  expect([await texts(box), filesWith(box.store, "zebra")]).toEqual([["keep me"], []]);
});

test("another agent's import of a forgotten session loses its copies, also when it is read again", async () => {
  const imported = rollout()
    .turn("zebra plans", "A zebra, then.", "external-import-turn-1")
    .turn("more zebra", "[tool: zebra.ts]", "external-import-turn-2")
    .turn("own words");
  const box = sandbox();
  box.write(".codex/sessions/rollout-a.jsonl", jsonl(imported.rows));
  box.write("store/state/deep-client/tmp/errors/report.json", "zebra plans");
  const original = session({ id: "s" }).user("zebra plans").reply("A zebra, then.").user("more zebra");
  const { rescan, sql } = await scanned([original], box);
  await forget(box.host, box.store, { target: "session", value: "s" });
  box.write(".codex/sessions/rollout-a.jsonl", jsonl(imported.turn("and more").rows));
  await rescan();
  expect(filesWith(box.store, "zebra")).toEqual([]);
  expect(await texts({ sql })).toEqual(["own words", "and more"]);
});

test("the hooks' record of a session goes too, whatever its id holds", async () => {
  const box = await scanned([session({ id: "run.1" }).user("hello"), session({ id: "other" }).user("hi")]);
  const record = box.write(relative(box.home, sessionFile(box.store, "claude-code", "run.1")), "");
  expect(box.run(["forget", "--session", "run.1", "--yes"]).status).toBe(0);
  expect(existsSync(record)).toBe(false);
});

test("a forgotten project's empty files go too, and a model's tests for its rules, whatever they were sent with", async () => {
  const box = sandbox();
  const rules = { zebra: "Never deploy the herd by hand.", shop: "Never restock by hand." };
  const sessions = Object.entries(rules).map(([name, rule]) => {
    box.write(`${name}/CLAUDE.md`, `- ${rule}\n`);
    return session({ cwd: join(box.home, name) }).user("go on");
  });
  // A file that gave no moment names the project in its path.
  box.write(`.claude/projects/${sessions[0].rows[0].cwd.replace(/\W/g, "-")}/a.jsonl`, jsonl([{ type: "summary" }]));
  const { rescan } = await scanned(sessions, box);
  const tests = Object.entries(rules).map(([name, rule]) => {
    return { key: writtenKey(rule), commands: [`${name}ctl push`], files: [], instead: [] };
  });
  const sent = { id: "one", at: "2026-04-01", model: "m", purpose: "read", status: "answered", compared: true };
  const known = { W1: tests[0].key, W2: tests[1].key };
  writeExchange(box.store, { ...NO_REPLY, ...sent, lines: [], passedOver: [], reopened: [], known, tests });
  await forget(box.host, box.store, { target: "project", value: "zebra" });
  expect(filesWith(box.store, "zebra")).toEqual([]);
  expect(readExchanges(box.store)).toMatchObject([{ tests: [tests[1]], known: { W1: "", W2: known.W2 } }]);
  await rescan({ full: true });
  expect(filesWith(box.store, "zebra")).toEqual([]);
});

test("a Windows folder is one project in any case, and stays forgotten in any", async () => {
  const at = (cwd) => session({ cwd }).user("zebra plans");
  const box = await scanned([at("C:\\Code\\Zebra"), at("c:\\code\\zebra"), kept()]);
  const [{ project }, other] = await box.sql("SELECT DISTINCT project FROM sessions WHERE project <> 'shop'");
  expect(other).toBeUndefined();
  await forget(box.host, box.store, { target: "project", value: project });
  expect(await texts(await scanned([at("C:\\CODE\\zebra\\src")], box))).toEqual(["keep me"]);
});
