import { expect, test } from "vitest";
import { readJournal } from "../../../src/lessons/journal.ts";
import { findPrompt, relabel } from "../../../src/signals/pushback/relabel.ts";
import { scanned, session } from "../../support/transcript.ts";

const LABELS = "SELECT verdict, repeat, relabelled FROM prompts";

test("a relabel wins over the detector, and outlasts a full scan", async () => {
  const { sql, json, rescan } = await scanned([session().user("still broken")]);
  const [{ id }] = await sql("SELECT id FROM prompts");
  expect(json(["relabel", id.slice(0, 6).toUpperCase(), "none"])).toEqual({
    id,
    verdict: "none",
    repeat: false,
    was: { verdict: "failure", repeat: true },
  });
  await rescan({ full: true });
  expect(await sql(LABELS)).toEqual([{ verdict: "none", repeat: false, relabelled: true }]);
});

test("the latest relabel counts, and only pushback can be a repeat", async () => {
  const { sql, store } = await scanned([session().user("hello")]);
  const [{ id }] = await sql("SELECT id FROM prompts");
  relabel(store, id, { verdict: "failure", repeat: false }, new Date());
  relabel(store, id, { verdict: "correction", repeat: true }, new Date());
  expect(() => relabel(store, id, { verdict: "none", repeat: true }, new Date())).toThrow(/only pushback/);
  expect(readJournal(store).entries).toHaveLength(2);
  expect(await sql(LABELS)).toEqual([{ verdict: "correction", repeat: true, relabelled: true }]);
});

test("an id must name exactly one prompt", async () => {
  const one = session();
  for (let count = 0; count < 17; count++) one.user(`task ${count}`).reply("Done.");
  const { sql, read } = await scanned([one]);
  const [{ shared }] = await sql("SELECT id[1] AS shared FROM prompts GROUP BY ALL HAVING count(*) > 1");
  const [{ id: message }] = await sql("SELECT id FROM messages");
  const find = (prefix) => read((history) => findPrompt(history, prefix));
  await expect(find(shared)).rejects.toThrow(/several prompts/);
  for (const prefix of ["", "%", message]) await expect(find(prefix)).rejects.toThrow(/no prompt has the id/);
});
