import { expect, test } from "vitest";
import { mineMistakes } from "../../../src/mining/mistakes/mine-mistakes.ts";
import { scanned, session } from "../../support/transcript.ts";

const on = (day) => session({ at: `2026-03-0${day}T10:00:00Z`, branch: `work-${day}` }).user(`Task number ${day}`);

test("a mistake of two families is drafted with its fix, and every failed call is accounted for once", async () => {
  const refusal = "Error: unknown flag: --wide\nUsage: helm list [flags]";
  const box = await scanned([
    on(1).fail("helm list -n shop --wide", refusal).run("helm list -n shop --output table").run("helm list"),
    on(2).fail("cd charts && helm list --wide | head", refusal).fail("helm list --wide 2>/dev/null", ""),
    on(3).fail("pytest", "1 failed").fail("git pull", "Connection reset").fail("yq . a", "zsh: command not found: yq"),
    on(4).call("Edit", { file_path: "/a" }, "File has not been read yet."),
  ]);
  expect(box.queue.candidates).toMatchObject([
    {
      kind: "mistake",
      summary: "`helm list --wide` fails with `unknown flag: --wide`; `helm list --output table` worked",
      triggers: {
        commandPatterns: ["^helm list (?:.* )?--wide(?:[ =]|$)"],
        errorPatterns: ["unknown flag: --wide\\b"],
      },
      agents: [],
      families: 2,
      evidence: { length: 3 },
      fixes: { length: 1 },
    },
  ]);
  const { drafts, dropped } = await box.read(mineMistakes);
  const failed = await box.sql("SELECT id FROM tool_calls WHERE outcome = 'failed' ORDER BY id");
  const accounted = [...drafts.flatMap(({ evidence }) => evidence), ...dropped.map(({ moment }) => moment)];
  expect(accounted.sort()).toEqual(failed.map(({ id }) => id));
  const reasons = box.queue.ledger
    .filter(({ moment }) => accounted.includes(moment))
    .flatMap(({ reason }) => reason ?? []);
  expect(reasons.sort()).toEqual(["honest failure", "not the agent's fault", "one family so far", "task-specific"]);
});

test("a command pattern that fires mostly on calls that were fine is not a trigger", async () => {
  const failing = (day) => on(day).fail("terraform plan", "Error: the workspace is not selected");
  const triggersWith = async (others) => (await scanned([failing(1), failing(2), others])).queue.candidates[0].triggers;
  const mentions = on(3).run("echo 'terraform plan'").run("git commit -m 'terraform plan'").run("rg 'terraform plan'");
  const runs = on(3).run("terraform plan").run("cd a && terraform plan").run("terraform plan -out x");
  const errorPatterns = ["Error: the workspace is not selected"];
  expect(await triggersWith(mentions)).toEqual({ commandPatterns: ["^terraform plan(?: |$)"], errorPatterns });
  expect(await triggersWith(runs)).toEqual({ errorPatterns });
});

test("another tool's recurring error is mended by the argument that changed", async () => {
  const failing = (day) =>
    on(day)
      .call("mcp__tracker__create", { title: `Bug ${day}`, team: "web" }, "Error: teams must be given by id")
      .call("mcp__tracker__create", { title: `Bug ${day}`, teamId: "7" });
  const [candidate] = (await scanned([failing(1), failing(2)])).queue.candidates;
  expect(candidate.summary).toBe(
    "`mcp__tracker__create team=web` fails with `teams must be given by id`; `mcp__tracker__create teamId=7` worked",
  );
});

test("two mistakes of one cause can both be accepted, though most of their words are the same", async () => {
  const failing = (day) =>
    on(day).fail("psql shop", "zsh: command not found: psql").fail("yq . a.yml", "zsh: command not found: yq");
  const box = await scanned([failing(1), failing(2)]);
  const [first, second] = box.queue.candidates;
  expect(box.run(["promote", "--ids", first.id]).status).toBe(0);
  expect(box.json(["candidates"]).map(({ id }) => id)).toEqual([second.id]);
  expect(box.run(["promote", "--ids", second.id]).status).toBe(0);
});
