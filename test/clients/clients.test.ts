import { existsSync, readFileSync, rmSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { writeLastScan } from "../../src/home/last-scan.ts";
import { readHistory } from "../../src/scan/derive/current.ts";
import { CLIENTS } from "./clients.ts";
import { stage } from "./stage.ts";

const LESSONS = {
  protocol: { type: "protocol" },
  keyword: { triggers: { keywords: ["invoice"] } },
  hint: { triggers: { commandPatterns: ["^pwd"] } },
  failure: { triggers: { errorPatterns: ["ledger is locked"] } },
  nudge: { type: "nudge", triggers: { commandPatterns: ["^tee -a runs"] } },
  guard: { type: "guard", triggers: { commandPatterns: ["^touch forbidden"] } },
};

const times = (request, id) => request.split(`Remedy ${id}`).length - 1;
const firstHeard = (requests, id) => requests.findIndex((request) => times(request, id) > 0);

const CHECK = { lint: { type: "check", check: { when: ["**/*.ts"], ran: ["^sh lint"], before: ["commit"] } } };

function approved(agent, guards = {}, lessons = LESSONS) {
  const staged = stage(agent, lessons, guards);
  staged.client.approve?.(staged.home);
  return staged;
}

describe.each(Object.keys(CLIENTS))("%s", (agent) => {
  const { shell, write, delegate, fullContextTokens } = CLIENTS[agent];

  describe("in one session", () => {
    let staged: ReturnType<typeof stage>;
    let requests: string[];
    beforeAll(() => {
      staged = approved(agent, { deleteGuard: { enabled: true } });
      staged.write("shop/.env", "");
      const commands = [
        "pwd",
        "echo 'ledger is locked'",
        "echo 'ledger is locked'; exit 3",
        "echo first | tee -a runs",
        "echo second | tee -a runs",
        "true && touch forbidden",
        "sh -c 'touch forbidden'",
        "rm .env",
        "pwd",
      ];
      requests = staged.play("Total the invoices", commands.map(shell)).main;
    });

    test("a protocol lesson, the tag and a keyword's lesson are in the first request", () => {
      expect([firstHeard(requests, "protocol"), firstHeard(requests, "keyword")]).toEqual([0, 0]);
      expect(requests[0]).toContain("#/lesson");
    });

    test("a hint arrives with its call's result, once, and costs no turn", () => {
      expect([firstHeard(requests, "hint"), times(requests.at(-1), "hint"), requests.length]).toEqual([1, 1, 10]);
    });

    test("a fix arrives after the failure, not after a success with the same output", () => {
      expect(firstHeard(requests, "failure")).toBe(3);
    });

    test("a nudge stops the first call, and the retry runs", () => {
      expect(firstHeard(requests, "nudge")).toBe(4);
      expect(readFileSync(staged.inProject("runs"), "utf8")).toBe("second\n");
    });

    test("a guard's command never runs", () => {
      expect([firstHeard(requests, "guard"), times(requests.at(-1), "guard")]).toEqual([6, 2]);
      expect(existsSync(staged.inProject("forbidden"))).toBe(false);
    });

    test("a built-in guard's command never runs", () => {
      expect(requests[8]).toContain("delete-guard");
      expect(existsSync(staged.inProject(".env"))).toBe(true);
    });

    test("status finds no problem, and a scan counts denials as blocked and keeps nothing that the hooks said", async () => {
      const status = staged
        .json(["hooks", "status"])
        .agents.find((one) => one.agent === (CLIENTS[agent].agent ?? agent));
      expect(status).toMatchObject({ installed: true, problems: [] });
      expect(staged.run(["scan"]).status).toBe(0);
      const sql = (query) => readHistory(staged.store, (history) => history.sql(query));
      const outcomes = await sql("SELECT outcome FROM tool_calls WHERE outcome != 'ok' ORDER BY line");
      expect(outcomes.map(({ outcome }) => outcome)).toEqual(["failed", "blocked", "blocked", "blocked", "blocked"]);
      const said = "SELECT text FROM prompts UNION ALL SELECT error FROM tool_calls WHERE outcome = 'failed'";
      expect(JSON.stringify(await sql(said))).not.toContain("Remedy");
    });
  });

  describe("a check", () => {
    function played(steps) {
      const staged = approved(agent, {}, CHECK);
      staged.write("shop/lint", 'exit "$1"');
      return { ...staged, requests: staged.play("Total the invoices", steps(staged.inProject("a.ts"))).main };
    }

    test("sends the agent back exactly once when its command failed, and a scan takes that for no prompt", async () => {
      const again = (file) => write(file.replace("a.ts", "b.ts"));
      const { requests, run, store } = played((file) => [
        write(file),
        shell("sh lint 1"),
        { say: "Done." },
        again(file),
      ]);
      // Claude Code shows the model one reason in two places.
      const once = agent === "claude-code" ? 2 : 1;
      expect(requests.map((request) => times(request, "lint"))).toEqual([0, 0, 0, once, once]);
      run(["scan"]);
      const said = await readHistory(store, (history) => history.sql("SELECT text FROM prompts"));
      expect(JSON.stringify(said)).not.toContain("Remedy");
    });

    test("holds a commit, and passes once its command has run on the same line", () => {
      const commit = "git commit --dry-run --allow-empty";
      const { requests } = played((file) => [write(file), shell(commit), shell(`sh lint 0 && ${commit}; true`)]);
      expect(requests.map((request) => times(request, "lint"))).toEqual([0, 0, 1, 1]);
      expect(requests.at(-1)).not.toContain("Before you finish");
    });
  });

  test("with toldyou's store removed, a call still runs", () => {
    const { play, store, inProject } = approved(agent);
    rmSync(store.folder, { recursive: true });
    play("Begin the work", [shell("touch forbidden")]);
    expect(existsSync(inProject("forbidden"))).toBe(true);
  });

  test("a yes to the agent's question lifts a guard, and a resumed session is not told twice", () => {
    const { play, write, inProject } = approved(agent, { deleteGuard: { enabled: true } });
    write("shop/notes.txt", "");
    play("Tidy the project", [shell("rm notes.txt"), { say: "Shall I delete notes.txt?" }]);
    expect(existsSync(inProject("notes.txt"))).toBe(true);
    const { main } = play("yes", [shell("rm notes.txt")], { resume: true });
    expect(existsSync(inProject("notes.txt"))).toBe(false);
    expect(times(main.at(-1), "protocol")).toBe(1);
  });

  // Gemini CLI does not tell a hook whether anybody is watching.
  test.skipIf(agent === "gemini")("a headless run leaves the notice of new candidates for a person", async () => {
    const { play, store, begin } = approved(agent);
    writeLastScan(store, { at: new Date().toISOString(), candidates: ["a"] }, "default");
    play("Begin the work", []);
    expect((await begin()).notice).toMatch(/1 new candidate/);
  });

  test.runIf(fullContextTokens)("a protocol lesson comes back after compaction", () => {
    const { play } = approved(agent);
    const summary = { say: "<summary>All was condensed.</summary>" };
    const steps = [shell("true"), { ...shell("true"), tokens: fullContextTokens }, summary, summary];
    const requests = play("Begin the work", steps).main;
    expect(requests.at(-1)).toContain("All was condensed");
    expect(times(requests.at(-1), "protocol")).toBe(1);
  });

  test.runIf(delegate)("a sub-agent hears the protocol lessons", () => {
    const { subagent } = approved(agent).play("Hand this over", delegate);
    expect(times(subagent[0], "protocol")).toBe(1);
  });
});

test("Codex runs no hook until a person approves it", () => {
  const { main } = stage("codex", LESSONS).play("Total the invoices", []);
  expect(main[0]).not.toContain("[toldyou]");
});
