import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { connect } from "../../src/history/connect.ts";
import { copyDatabase } from "../../src/history/copy-database.ts";
import { writeMeta } from "../../src/history/meta.ts";
import { withHistory } from "../../src/history/open.ts";
import { readDecisions, record } from "../../src/lessons/journal.ts";
import { scanned, session } from "../support/transcript.ts";

const SECRET = "Zq7Lk29xVb81MnPw4RtY6uHs";
const LEAK = `docker login -u ci -p ${SECRET} and carry on`;

const filesOf = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());
const holders = (folder) => filesOf(folder).filter((path) => readFileSync(path).includes(SECRET));

/** A store as weaker rules left it, with a backup. */
async function leaky() {
  const box = await scanned([session().user("placeholder").reply("Done.").user("Tidy the export")]);
  const { store } = box;
  const backup = `${store.history}.v1.backup`;
  await withHistory(store, "write", async (history) => {
    await history.sql("UPDATE raw.moments SET text = $text, pasted = $text WHERE text = 'placeholder'", { text: LEAK });
    await history.sql("INSERT INTO raw.findings VALUES ('piece', $body)", { body: JSON.stringify([SECRET]) });
    await writeMeta(history, "redaction", "1");
    await copyDatabase(history, backup);
  });
  const triggers = { commandPatterns: [SECRET, String.raw`password=\w{8,}`] };
  const text = { summary: `Log in with ${SECRET}`, problem: LEAK, solution: "Ask first." };
  const rule = { ...text, type: "hint", priority: 5, scopes: [], stacks: [], agents: [], triggers };
  record(store, { action: "accept", lesson: "a1b2c3d4", rule, origin: "manual" }, new Date());
  const write = (name, content) => box.write(relative(box.home, join(store.folder, name)), content);
  write("state/scan.log", `${JSON.stringify({ detail: LEAK })}\ncut short: ${LEAK}\n`);
  const nested = write("deep/other/a.json", JSON.stringify({ reply: JSON.stringify({ quote: `"${LEAK}"` }) }));
  return { ...box, backup, nested };
}

test("newer rules take a secret out of every file of the store, and lose nothing else", async () => {
  const { store, sql, backup, nested } = await leaky();
  expect(holders(store.folder)).toEqual(expect.arrayContaining([store.history, store.journal, backup, nested]));

  const redacted = LEAK.replace(SECRET, "[redacted]");
  const prompts = [{ text: redacted }, { text: "Tidy the export" }];
  expect(await sql("SELECT text FROM prompts ORDER BY position")).toEqual(prompts);
  expect(holders(store.folder)).toEqual([]);

  const [lesson] = readDecisions(store).lessons;
  expect(lesson).toMatchObject({ summary: "Log in with [redacted]", problem: redacted, solution: "Ask first." });
  expect(lesson.triggers.commandPatterns).toEqual([String.raw`\[redacted\]`, String.raw`password=\w{8,}`]);
  expect(JSON.parse(JSON.parse(readFileSync(nested, "utf8")).reply)).toEqual({ quote: `"${redacted}"` });

  const { history, close } = await connect(backup, "read");
  const kept = await history.sql("SELECT text FROM raw.moments WHERE kind = 'prompt' ORDER BY position").finally(close);
  expect(kept).toEqual(prompts);
});

test("a backup that cannot be opened is named, and does not stop the rest", async () => {
  const { store, write, home } = await leaky();
  write(relative(home, `${store.history}.v0.backup`), "not a database");
  const told = [];
  await withHistory(store, "write", async () => {}, { onWait: (reason) => told.push(reason) });
  expect(told).toContainEqual(expect.stringContaining("v0.backup could not be redacted"));
  expect(holders(store.folder)).toEqual([]);
});
