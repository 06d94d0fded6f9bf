import { rmSync, utimesSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { arrange } from "../../src/history/arrange.ts";
import { changedSessions } from "../../src/history/changed-sessions.ts";
import { load } from "../../src/history/load.ts";
import { withHistory } from "../../src/history/open.ts";
import { planLoad } from "../../src/history/sources.ts";
import { discoverIn } from "../../src/transcripts/discover.ts";
import { sandbox } from "../support/sandbox.ts";
import { scanned } from "../support/transcript.ts";

const cwd = "/home/dev/shop";
const timeOf = (step) => new Date(Date.UTC(2026, 2, 1) + step * 60_000).toISOString();
const FORMATS = {
  claude: {
    header: () => ({ type: "summary", summary: "work" }),
    prompt: (id, text, step) => ({
      ...{ type: "user", uuid: `${id}-${step}`, sessionId: id, cwd, entrypoint: "cli", timestamp: timeOf(step) },
      message: { role: "user", content: text },
    }),
  },
  codex: {
    header: (id) => ({ timestamp: timeOf(0), type: "session_meta", payload: { id, cwd, source: "cli" } }),
    prompt: (_, message, step) => ({
      timestamp: timeOf(step),
      type: "event_msg",
      payload: { type: "user_message", message },
    }),
  },
  pi: {
    header: (id) => ({ type: "session", id, cwd, timestamp: timeOf(0) }),
    prompt: (_, content, step) => ({ type: "message", timestamp: timeOf(step), message: { role: "user", content } }),
  },
  cursor: {
    header: () => ({ role: "assistant", message: { content: "Hello." } }),
    prompt: (_, text) => ({ role: "user", message: { content: `<user_query>${text}</user_query>` } }),
  },
};

const ROUNDS = 3;
const words = fc.array(fc.constantFrom("yes", "yes", "go on", "run the tests"), { minLength: 1, maxLength: 5 });
const mishap = fc.record({
  kind: fc.constantFrom("none", "cut head", "cut tail", "cut middle", "zero", "overwrite", "move"),
  at: fc.nat(6),
  added: fc.oneof(fc.constant([]), words),
});
const life = fc.record({
  format: fc.constantFrom(...Object.keys(FORMATS)),
  opening: words,
  mishaps: fc.array(mishap, { minLength: ROUNDS, maxLength: ROUNDS }),
});

/** One transcript, and how many prompts were ever written to it. */
function transcript(box, { format, opening }, number) {
  const id = `0199a1b2-c3d4-7e5f-8a9b-1c2d3e4f5${100 + number}`;
  let path = box.write(`in/shop/agent-transcripts/${id}/${id}.jsonl`, "");
  let lines = [JSON.stringify(FORMATS[format].header(id))];
  let typed = 0;
  function add(texts) {
    // Where rows have no time, only what follows tells a prompt typed again from one that was there before.
    const all = format === "cursor" && texts.length > 0 ? [`task ${typed}`, ...texts, `end ${typed}`] : texts;
    for (const text of all) lines.push(JSON.stringify(FORMATS[format].prompt(id, text, number * 100 + ++typed)));
    writeFileSync(path, lines.map((line) => `${line}\n`).join(""));
  }
  function suffer({ kind, at, added }) {
    const spoil = (change) => lines.map((line, index) => (index === at ? change(line) : line));
    if (kind === "cut head") lines = lines.slice(at);
    if (kind === "cut tail") lines = lines.slice(0, at);
    if (kind === "cut middle") lines = lines.toSpliced(at, 2);
    if (kind === "zero") lines = spoil((line) => "\0".repeat(line.length));
    if (kind === "overwrite" && format !== "cursor") lines = spoil((line) => line.replace('"yes"', '"yXs"'));
    if (kind === "move") {
      rmSync(path);
      path = box.write(`in/moved${at}/shop/agent-transcripts/${id}/${id}.jsonl`, "");
    }
    add(added);
  }
  add(opening);
  return { id, suffer, typed: () => typed };
}

test("whatever happens to a file, no stored prompt disappears, changes or doubles", async () => {
  const lives = fc.sample(life, { seed: Number(process.env.SEED ?? 11), numRuns: 30 });
  const box = sandbox();
  const files = lives.map((one, number) => transcript(box, one, number));
  await withHistory(box.store, "write", async (history) => {
    let before = [];
    for (let round = 0; round <= ROUNDS; round++) {
      await load(history, await planLoad(history, discoverIn([`${box.home}/in`]).files, true));
      await arrange(history, await changedSessions(history));
      const prompts = await history.sql("SELECT id, session, text, time FROM prompts");
      for (const [number, { id, typed, suffer }] of files.entries()) {
        const own = (rows) => rows.filter(({ session }) => session === id);
        const story = `round ${round} of ${JSON.stringify(lives[number])}`;
        expect.soft(own(prompts), story).toEqual(expect.arrayContaining(own(before)));
        expect.soft(own(prompts).length, story).toBe(typed());
        if (round < ROUNDS) suffer(lives[number].mishaps[round]);
      }
      expect(await history.sql("SELECT id FROM sessions WHERE project = 'unknown'")).toEqual([]);
      expect(await history.sql("SELECT id FROM sessions")).toHaveLength(files.length);
      before = prompts;
    }
  });
});

test("a prompt with no time of its own keeps the one that it was first stored with", async () => {
  const box = await scanned([]);
  let text = "";
  for (const day of ["2026-01-05", "2026-03-20"]) {
    text += `${JSON.stringify(FORMATS.cursor.prompt("", "yes"))}\n`;
    utimesSync(box.write(".cursor/projects/shop/agent-transcripts/u/u.jsonl", text), new Date(day), new Date(day));
    await box.rescan();
  }
  expect(await box.sql("SELECT time::DATE AS day FROM prompts ORDER BY position")).toEqual([
    { day: "2026-01-05" },
    { day: "2026-03-20" },
  ]);
});
