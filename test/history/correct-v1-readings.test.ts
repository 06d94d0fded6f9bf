import { readFileSync } from "node:fs";
import { DuckDBInstance } from "@duckdb/node-api";
import { expect, test } from "vitest";
import { historyOn } from "../../src/history/history.ts";
import { createStore } from "../../src/home/home.ts";
import { packageFile } from "../../src/package-file.ts";
import { sandbox } from "../support/sandbox.ts";
import { scanned } from "../support/transcript.ts";

/** A history with the rows that version 1 stored for six small transcripts, none of which exists any more. */
async function misreadByV1() {
  const box = sandbox();
  createStore(box.store);
  const instance = await DuckDBInstance.create(box.store.history);
  const connection = await instance.connect();
  const history = historyOn(connection);
  await history.query("schema/1");
  const tables = JSON.parse(readFileSync(packageFile("fixtures/misread-by-v1.json"), "utf8"));
  await history.insert("raw.meta", [{ name: "version", value: "1" }]);
  for (const [table, rows] of Object.entries(tables)) await history.insert(`raw.${table}`, rows);
  connection.closeSync();
  instance.closeSync();
  return box;
}

test("what version 1 misread is corrected without the transcripts", async () => {
  const { sql } = await scanned([], await misreadByV1());

  expect(await sql("SELECT agent, text, pasted FROM prompts ORDER BY time")).toEqual([
    { agent: "gemini", text: "Add a basket", pasted: null },
    { agent: "gemini", text: "Fix the till", pasted: null },
    { agent: "claude-code", text: "Sort the receipts", pasted: null },
    { agent: "claude-code", text: "Is this fair?\n\nNever merge on a Friday.", pasted: "Never merge on a Friday." },
    { agent: "codex", text: "Now by date", pasted: null },
    { agent: "copilot", text: "Print a label", pasted: null },
  ]);
  const families = await sql("SELECT string_agg(agent, ' ' ORDER BY started) AS agents FROM sessions GROUP BY family");
  expect(families.map(({ agents }) => agents).sort()).toEqual([
    "claude-code codex",
    "codex",
    "copilot",
    "gemini",
    "gemini",
  ]);
  expect(await sql("SELECT agent FROM sessions WHERE mode = 'scheduled'")).toEqual([{ agent: "codex" }]);
  expect(
    await sql("SELECT agent, input_tokens FROM usage JOIN messages m USING (agent, response) ORDER BY agent"),
  ).toEqual([
    { agent: "copilot", input_tokens: null },
    { agent: "gemini", input_tokens: 9 },
    { agent: "gemini", input_tokens: 9 },
  ]);
});
