import { expect, test } from "vitest";
import { rollout } from "../support/other-agents.ts";
import { sandbox } from "../support/sandbox.ts";
import { jsonl, scanned, session } from "../support/transcript.ts";

const TURNS = [
  ["Add a basket", "Added."],
  ["Go on", "Done."],
  ["Go on", "Done."],
];
const COUNTS = "SELECT agent, count(*) AS prompts FROM prompts GROUP BY agent ORDER BY agent";

function writeImport(box, turns, at, typedAfter) {
  const imported = rollout({ at });
  for (const [index, turn] of turns.entries()) imported.turn(...turn, `external-import-turn-${index + 1}`);
  if (typedAfter) imported.turn(typedAfter);
  box.write(`.codex/sessions/rollout-${imported.id}.jsonl`, jsonl(imported.rows));
}

test("an imported session counts once: by itself, imported twice, and when its original turns up", async () => {
  const box = sandbox();
  writeImport(box, TURNS, "2026-04-01");
  writeImport(box, TURNS, "2026-04-02", "Go on");
  writeImport(box, [TURNS[0], ["Something else", "Ok."]], "2026-04-03");
  const { sql, rescan } = await scanned([], box);
  expect(await sql(COUNTS)).toEqual([{ agent: "codex", prompts: 6 }]);

  const original = TURNS.reduce((builder, [prompt, reply]) => builder.user(prompt).reply(reply), session());
  box.write(".claude/projects/p/a.jsonl", original.text());
  await rescan();
  expect(await sql(COUNTS)).toEqual([
    { agent: "claude-code", prompts: 3 },
    { agent: "codex", prompts: 3 },
  ]);
  expect(await sql("SELECT sessions FROM families ORDER BY started")).toEqual([{ sessions: 3 }, { sessions: 1 }]);
});

test("sessions of the TypeScript SDK are a script's when all their prompts are templates", async () => {
  const run = (...prompts) =>
    prompts.reduce((builder, prompt) => builder.user(prompt).reply("Ok"), session({ entrypoint: "sdk-ts" }));
  const template = (file) => `Summarise the file ${file} for the index. Never change it.`;
  const order = " Always run the linter and the tests before you commit.";
  const typed = ["Add a basket.", "Fix the till.", "Drop the banner."].map((task) => run(task + order));
  const talk = run(template("c.ts"), "Shorter, please");
  const { sql, rescan, write } = await scanned([run(template("a.ts")), talk, ...typed]);
  expect(await sql("FROM automated")).toEqual([]);

  write(".claude/projects/p/later.jsonl", run(template("b.ts")).text());
  await rescan();
  expect(await sql("SELECT reason, text FROM automated ORDER BY text")).toEqual(
    ["a.ts", "b.ts"].map((file) => ({ reason: "template", text: template(file) })),
  );
  expect(await sql(COUNTS)).toEqual([{ agent: "claude-code", prompts: 5 }]);
});
