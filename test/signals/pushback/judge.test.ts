import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeMeta } from "../../../src/history/meta.ts";
import { withHistory } from "../../../src/history/open.ts";
import { readTurns } from "../../../src/signals/pushback/turn.ts";
import { scanned, session } from "../../support/transcript.ts";

const VERDICTS = "SELECT verdict, repeat, cues FROM prompts ORDER BY time";
const talk = () => session().user("set up the project").reply("Done.").user("I told you to use pnpm");

test("a scan gives every prompt a verdict and its cues", async () => {
  const { sql } = await scanned([talk()]);
  expect(await sql(VERDICTS)).toEqual([
    { verdict: "none", repeat: false, cues: [] },
    { verdict: "correction", repeat: true, cues: expect.arrayContaining(["says it was said before"]) },
  ]);
});

test("a turn holds what the agent did until the next prompt", async () => {
  const one = session()
    .user("rename it")
    .reply("On it.")
    .edit("a.ts", "old", "new")
    .reply("Renamed. More?")
    .interrupt();
  one.user("hm").edit("a.ts", "new", "old").reject("Bash", { command: "git push" });
  const { read } = await scanned([one]);
  const [turns] = (await read((history) => readTurns(history, [one.id]))).values();
  expect(turns).toMatchObject([
    { text: "rename it", opening: "On it.", closing: "Renamed. More?", edits: 1, interrupted: true, undoes: false },
    { text: "hm", opening: null, rejected: true, reworks: true, undoes: true, pauseSeconds: 10 },
  ]);
});

test("a prompt is judged again when the agent's reply arrives", async () => {
  const one = session().user("add a footer").reply("Done.").user("it goes in the layout");
  const box = await scanned([one]);
  const lastScore = async () => (await box.sql("SELECT score FROM prompts ORDER BY time")).at(-1).score;
  const before = await lastScore();
  await scanned([one.reply("You're right, my mistake.")], box);
  expect(await lastScore()).toBeGreaterThan(before);
  expect(await box.sql("SELECT count(*) AS verdicts FROM raw.verdicts")).toEqual([{ verdicts: 2 }]);
});

test("a newer detector judges the archive again without the transcripts", async () => {
  const { sql, store, home } = await scanned([talk()]);
  const judged = await sql(VERDICTS);
  rmSync(join(home, ".claude"), { recursive: true });
  await withHistory(store, "write", async (history) => {
    await history.sql("UPDATE raw.verdicts SET verdict = 'failure'");
    for (const name of ["tables", "views"]) await writeMeta(history, name, "older");
  });
  expect(await sql(VERDICTS)).toEqual(judged);
});
