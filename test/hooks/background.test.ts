import { existsSync, readFileSync, utimesSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test, vi } from "vitest";
import { profileOf } from "../../src/agents/agents.ts";
import { writeLastScan } from "../../src/home/last-scan.ts";
import { sessionFile } from "../../src/hooks/state/session.ts";
import { record } from "../../src/lessons/journal.ts";
import { hooked } from "./hooked.ts";

const hoursAgo = (hours) => new Date(Date.now() - hours * 3_600_000);
const scanned = (store, hours, ...candidates) =>
  writeLastScan(
    store,
    { at: hoursAgo(hours).toISOString(), candidates },
    profileOf({ env: {}, userHome: dirname(store.folder) }),
  );

test("a session starts one scan, never deep, once the last is old", async () => {
  const { begin, send, store, started } = hooked();
  scanned(store, 19);
  await begin();
  scanned(store, 21);
  await begin("compact");
  await send("SubagentStart", { agent_id: "child" });
  expect(started).toEqual([]);
  await begin();
  await begin("startup", { session_id: "s2" });
  expect(started).toEqual([["scan", "--auto", "--no-deep"]]);
});

test("a recent scan of one profile does not put off that of another", async () => {
  const { begin, host, store, started } = hooked();
  scanned(store, 1);
  for (const folder of ["work", "work", "play"]) {
    host.env.CLAUDE_CONFIG_DIR = folder;
    await begin();
  }
  expect(started).toHaveLength(2);
});

test("the background scan is a setting", async () => {
  const { begin, started } = hooked({}, { hooks: { backgroundScan: false } });
  await begin();
  expect(started).toEqual([]);
});

test("the hook neither waits for the scan nor ends it", async () => {
  const { run, payload, write } = hooked();
  const log = write("scan.log", "");
  const standIn = write(
    "stand-in.cjs",
    `const fs = require("node:fs");
    if (process.argv[2] === "scan") {
      const log = ${JSON.stringify(log)};
      while (fs.readFileSync(log, "utf8") === "") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
      fs.appendFileSync(log, process.argv.slice(2).join(" "));
      process.exit();
    }`,
  );
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(standIn)}` };
  const { error } = run(["hook", "codex"], { input: payload("SessionStart"), env, timeout: 60_000 });
  write("scan.log", "hook ended; ");
  expect(error).toBeUndefined();
  await vi.waitFor(() => expect(readFileSync(log, "utf8")).toBe("hook ended; scan --auto --no-deep"), 30_000);
});

test("the person, not the model, is told once of each new candidate that still waits", async () => {
  const { begin, store } = hooked();
  scanned(store, 1, "a", "b", "hidden");
  const basis = { candidate: "hidden", kind: "mistake", summary: "", signature: "", moments: [] };
  record(store, { action: "hide", basis }, new Date());
  const { notice, context } = await begin();
  expect(notice).toMatch(/2 new candidates wait.*toldyou review/);
  expect(context).not.toContain("candidate");
  expect((await begin()).notice).toBeUndefined();
  scanned(store, 0, "b", "c");
  expect((await begin()).notice).toMatch(/1 new candidate waits/);
});

test("a session that nobody attends does not use up the notice", async () => {
  const { begin, store, env } = hooked();
  scanned(store, 1, "a");
  env.CLAUDE_CODE_SESSION_ATTENDED = "0";
  expect((await begin()).notice).toBeUndefined();
  env.CLAUDE_CODE_SESSION_ATTENDED = "1";
  expect((await begin()).notice).toBeDefined();
});

test("nor does codex exec", async () => {
  const { send, store, transcript } = hooked();
  scanned(store, 1, "a");
  const begin = (source) => {
    const transcript_path = transcript({ type: "session_meta", payload: { source } }, { type: "event_msg" });
    return send("SessionStart", { source: "startup", transcript_path }, "codex");
  };
  expect((await begin("exec")).notice).toBeUndefined();
  expect((await begin("cli")).notice).toBeDefined();
});

test("the records of sessions that ended a month ago are removed", async () => {
  const { send, begin, store } = hooked();
  await send("SubagentStart", { session_id: "old" });
  const [old, current] = ["old", "s1"].map((id) => sessionFile(store, "claude-code", id));
  utimesSync(old, hoursAgo(31 * 24), hoursAgo(31 * 24));
  await begin();
  expect([existsSync(old), existsSync(current)]).toEqual([false, true]);
});
