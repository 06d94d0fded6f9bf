import { expect, test } from "vitest";
import { readDecisions } from "../../../src/lessons/journal.ts";
import { mineMistakes } from "../../../src/mining/mistakes/mine-mistakes.ts";
import { promoteCandidate } from "../../../src/queue/promote.ts";
import { scanned, session } from "../../support/transcript.ts";

const on = (day) => session({ at: `2026-03-0${day}T10:00:00Z`, branch: `work-${day}` }).user(`Task number ${day}`);

test("a mistake of two families is drafted with its fix, and every failed call is accounted for once", async () => {
  const refusal = "Error: unknown flag: --wide\nUsage: helm list [flags]";
  const box = await scanned([
    on(1).fail("helm list -n shop --wide", refusal).run("helm list -n shop --output table").run("helm list"),
    on(2).fail("cd charts && helm list --wide | head", refusal).fail("helm list --wide 2>/dev/null", ""),
    on(3)
      .fail("pytest", "1 failed")
      .fail("git pull", "Connection reset by peer\nfatal: Could not read from remote repository.", 128)
      .fail("yq . a", "zsh: command not found: yq"),
    on(4).call("Edit", { file_path: "/a" }, "File has not been read yet."),
  ]);
  expect(box.queue.candidates).toMatchObject([
    {
      kind: "mistake",
      summary: "Do not pass `--wide` to `helm list`; `helm list -n shop --output table` worked",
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

test("a command that is right as it is typed gets no command pattern", async () => {
  const failing = (day) =>
    on(day)
      .fail("terraform plan", "Error: Backend initialization required")
      .run("terraform init")
      .run("terraform plan");
  const [{ triggers }] = (await scanned([failing(1), failing(2)])).queue.candidates;
  expect(triggers).toEqual({ errorPatterns: ["Error: Backend initialization required"] });
});

test("a retry that fails behind a pipe is no fix", async () => {
  const piped = (builder, command, output) =>
    builder
      .reply([{ type: "tool_use", id: `piped ${builder.id}`, name: "Bash", input: { command } }])
      .user([{ type: "tool_result", tool_use_id: `piped ${builder.id}`, content: output }]);
  const failing = (day) => {
    const first = on(day).fail("python app.py", "bash: python: command not found", 127);
    return piped(first, "python2 app.py 2>&1 | tail", "bash: python2: command not found").run("python3 app.py");
  };
  const { queue } = await scanned([failing(1), failing(2)]);
  expect(queue.candidates.map(({ solution }) => solution)).toEqual([
    expect.stringMatching(/^Use `python3` instead of .*`python3 app.py` worked\.$/),
  ]);
});

test("mistakes rank by their cost, and one with no fix comes last and takes the person's", async () => {
  const refusal = "Error: you must specify a profile with the PROFILE environment variable";
  const failing = (day) =>
    on(day)
      .fail("helm list --wide", "unknown flag: --wide")
      .run("helm list")
      .fail("kind get clusters --all", "unknown flag: --all")
      .run("ls")
      .run("pwd")
      .run("kind get clusters")
      .fail("deploy web", refusal)
      .fail("deploy web", refusal)
      .fail("deploy web", refusal)
      .fail("deploy web", refusal);
  const box = await scanned([failing(1), failing(2)]);
  expect(box.queue.candidates).toMatchObject([
    { problem: expect.stringContaining("--all"), cost: { calls: 6, minutes: 2, tokens: expect.any(Number) } },
    { problem: expect.stringContaining("--wide"), cost: { calls: 2 } },
    { needsFix: true, solution: "", cost: { calls: 8 } },
  ]);
  const promote = ["promote", "--ids", box.queue.candidates[2].id];
  expect(box.run(promote)).toMatchObject({ status: 1, stderr: expect.stringContaining("--fix") });
  const fix = "Set PROFILE=dev for every deploy";
  expect(box.run([...promote, "--fix", fix]).status).toBe(0);
  expect(readDecisions(box.store).lessons).toMatchObject([{ summary: fix, solution: fix }]);
});

test("a lesson takes only the commands that its triggers cover, and the rest can be accepted too", async () => {
  const failing = (day, tool) => on(day).fail(tool, `zsh: command not found: ${tool}`, 127).run(`uv run ${tool}`);
  const before = [failing(1, "pytest"), failing(2, "pytest")];
  const box = await scanned(before);
  promoteCandidate(box.store, box.queue.candidates[0], box.host);
  const { queue } = await scanned([...before, failing(3, "pytest"), failing(4, "mypy"), failing(5, "mypy")], box);
  expect(queue.candidates).toMatchObject([
    { evidence: { length: 2 }, triggers: { commandPatterns: ["^mypy(?: |$)"] } },
  ]);
  expect([...queue.sightings.values()]).toMatchObject([{ length: 3 }]);
  promoteCandidate(box.store, queue.candidates[0], box.host);
  expect((await box.rescan()).queue.candidates).toEqual([]);
});

test("another tool's recurring error is mended by the argument that changed", async () => {
  const failing = (day) =>
    on(day)
      .call("mcp__tracker__create", { title: `Bug ${day}`, team: "web" }, "Error: teams must be given by id")
      .call("mcp__tracker__create", { title: `Bug ${day}`, teamId: "7" });
  const [candidate] = (await scanned([failing(1), failing(2)])).queue.candidates;
  expect(candidate.summary).toBe(
    "Pass `teamId=7` instead of `team=web` when `mcp__tracker__create` fails with `teams must be given by id`; `mcp__tracker__create title=Bug 1 teamId=7` worked",
  );
});

test("two mistakes of one cause can both be accepted, though most of their words are the same", async () => {
  const failing = (day) =>
    on(day).fail("psql shop", "zsh: command not found: psql").fail("yq . a.yml", "zsh: command not found: yq");
  const box = await scanned([failing(1), failing(2)]);
  const [first, second] = box.queue.candidates;
  promoteCandidate(box.store, first, box.host);
  expect((await box.rescan()).queue.candidates.map(({ id }) => id)).toEqual([second.id]);
  promoteCandidate(box.store, second, box.host);
  expect(readDecisions(box.store).lessons).toHaveLength(2);
});
