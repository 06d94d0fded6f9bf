import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readDeliveries } from "../../src/lessons/deliveries.ts";
import { hooked } from "./hooked.ts";

const LINT = { when: ["**/*.ts"], ran: ["^(pnpm|npm run) lint"] };
const DOCS = { when: ["src/"], changed: ["README.md"] };

function checked(check = LINT, fields = {}) {
  const box = hooked({ c: { type: "check", check, ...fields } });
  const after = (tool_name, tool_input, more = {}) => box.send("PostToolUse", { tool_name, tool_input, ...more });
  return {
    ...box,
    edit: (file = "src/a.ts", more = {}) => after("Edit", { file_path: join(box.cwd, file) }, more),
    ran: (command, stdout = "", input = {}) => after("Bash", { command, ...input }, { tool_response: { stdout } }),
    failed: (command) => box.send("PostToolUseFailure", { tool_name: "Bash", tool_input: { command }, error: "no" }),
    sentBack: async (more = {}) => (await box.send("Stop", more)).raw?.decision === "block",
    held: async (command) => (await box.shell(command)).denial !== undefined,
  };
}

describe("at the end of a turn", () => {
  test("the agent is sent back once with the lesson, whatever it does next, and again in a later turn", async () => {
    const { edit, send, sentBack, prompt, store } = checked();
    await edit();
    expect((await send("Stop")).raw).toEqual({ decision: "block", reason: expect.stringContaining("Remedy c.") });
    await edit();
    expect([await sentBack(), await sentBack()]).toEqual([false, false]);
    await prompt("And the other file");
    await edit();
    expect(await sentBack()).toBe(true);
    expect(readDeliveries(store).map(({ on }) => on)).toEqual(["finish", "finish"]);
  });

  test.each([
    ["pnpm lint", "", false],
    ["cd web && CI=1 timeout 60 npm run lint -- --fix", "", false],
    ["pnpm lint 2>&1 | tail -5", "All good, 0 errors", false],
    ["pnpm lint 2>&1 | tail -5", "Found 3 errors.", true],
    ["pnpm lint; echo done", " ELIFECYCLE  Command failed", true],
    ["pnpm lint || true", "", true],
    ["true || pnpm lint", "", true],
    ["pnpm lint &", "", true],
    ['echo "pnpm lint"', "", true],
    ["sed -i s/a/b/ src/b.ts && pnpm lint", "", false],
    ["pnpm lint && sed -i s/a/b/ src/b.ts", "", true],
  ])("after an edit and then %s, printing %j, sent back: %s", async (command, output, expected) => {
    const { edit, ran, sentBack } = checked();
    await edit();
    await ran(command, output);
    expect(await sentBack()).toBe(expected);
  });

  test("a run before the last edit, a failed run and one left in the background do not count", async () => {
    const { edit, ran, failed, sentBack } = checked();
    await ran("pnpm lint");
    await edit();
    await failed("pnpm lint");
    await ran("pnpm lint", "", { run_in_background: true });
    expect(await sentBack()).toBe(true);
  });

  test("reading, other files, files outside the checkout and edits that failed call for nothing", async () => {
    const { edit, ran, send, sentBack, cwd } = checked();
    await edit("notes.md");
    await edit("../scratch/a.ts");
    await ran("cat src/a.ts && sed -n 1,5p src/a.ts");
    await send("PostToolUseFailure", { tool_name: "Edit", tool_input: { file_path: join(cwd, "a.ts") }, error: "no" });
    expect(await sentBack()).toBe(false);
  });

  test.each([
    ["an edit by the shell", ({ ran }) => ran("cd src && cat > a.ts <<'X'\none\nX")],
    ["a sub-agent's edit", ({ edit }) => edit("a.ts", { agent_id: "helper" })],
  ])("%s counts", async (_, act) => {
    const box = checked();
    await act(box);
    expect(await box.sentBack()).toBe(true);
  });

  test("a prompt after an interrupt starts a new turn, and one typed into the turn does not", async () => {
    const { edit, prompt, sentBack } = checked();
    await edit("a.ts", { prompt_id: "one" });
    await prompt("What does this do?", { prompt_id: "two" });
    expect(await sentBack()).toBe(false);
    await edit("a.ts", { prompt_id: "three" });
    await prompt("And be quick", { prompt_id: "three" });
    expect(await sentBack()).toBe(true);
  });

  test("a file that must change too may be edited first", async () => {
    const { edit, sentBack } = checked(DOCS);
    await edit("README.md");
    await edit();
    expect(await sentBack()).toBe(false);
    await edit();
    expect(await sentBack()).toBe(true);
  });

  test.each([
    ["for another project", LINT, { scopes: [{ name: "blog", keys: [] }] }, {}],
    ["that is a hint for now", LINT, { type: "hint" }, {}],
    ["only for commits", { ...LINT, before: ["commit"], atFinish: false }, {}, {}],
    ["after another hook has sent the agent back", LINT, {}, { stop_hook_active: true }],
  ])("a check %s says nothing", async (_, check, fields, stop) => {
    const { edit, sentBack } = checked(check, fields);
    await edit();
    expect(await sentBack(stop)).toBe(false);
  });
});

describe("before a commit or push", () => {
  const before = ["commit", "push"];

  test.each([
    ["git commit -m x", true],
    ["git -C . push", true],
    ["git status", false],
    ["pnpm lint && git add -A && git commit -m \"$(cat <<'X'\nA; b\nX\n)\" && git push", false],
    ["(cd web && pnpm lint) && git commit -m x", false],
    ["set -e\npnpm lint\ngit commit -m x", false],
    ["pnpm lint; git commit -m x", true],
    ["pnpm lint | tail && git commit -m x", true],
    ["pnpm lint || git commit -m x", true],
    ["git commit -m x && pnpm lint", true],
    ["git commit -m 'pnpm lint'", true],
  ])("%j is held: %s", async (command, expected) => {
    const { edit, held } = checked({ ...LINT, before });
    await edit();
    expect(await held(command)).toBe(expected);
  });

  test("edits of an earlier turn count, a retry passes, and nothing is held with nothing owed", async () => {
    const { edit, ran, prompt, held } = checked({ ...LINT, before });
    expect(await held("git commit")).toBe(false);
    await edit();
    await prompt("Commit it");
    expect([await held("git commit"), await held("git commit")]).toEqual([true, false]);
    await ran("pnpm lint");
    await prompt("Push it");
    expect(await held("git push")).toBe(false);
  });

  test("each commit needs its own change to the other file", async () => {
    const { edit, ran, prompt, held } = checked({ ...DOCS, before });
    await edit("README.md");
    await prompt("Now the code");
    await edit();
    expect(await held("git commit")).toBe(false);
    await ran("git commit");
    expect(await held("git push")).toBe(false);
    await edit();
    expect(await held("git commit")).toBe(true);
  });

  test("a nudge that becomes a check holds the commands of its triggers", async () => {
    const { edit, held } = checked(LINT, { triggers: { commandPatterns: ["^git commit"] } });
    await edit();
    expect([await held("pnpm lint && git commit"), await held("git commit")]).toEqual([false, true]);
  });
});
