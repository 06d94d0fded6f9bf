import { describe, expect, test } from "vitest";
import { NO_FLAGS } from "../../../src/policy/guards/guard.ts";
import { judgeCall } from "../../../src/policy/guards/guards.ts";
import { guardsWatching } from "../../../src/policy/guards/names.ts";
import { readPrompt } from "../../../src/policy/guards/read-prompt.ts";
import { skillsLoadedBy } from "../../../src/policy/guards/skill-router.ts";
import { factsWith, settingsWith, shell } from "./facts.ts";

const edit = (path) => ({ tool: "edit", paths: [path] });
const read = (settings, flags, text, facts = factsWith()) =>
  readPrompt(settings, flags, { text, lastMessage: () => undefined }, facts);

test("no guard watches anything until it is enabled", () => {
  expect(guardsWatching(settingsWith(), shell("git push"))).toEqual([]);
  expect(guardsWatching(settingsWith({ sendGate: { enabled: true } }), shell("git push"))).toEqual(["send-gate"]);
});

describe("permission", () => {
  const settings = settingsWith({ sendGate: { enabled: true } });
  const notification = "<task-notification>Done. Push it.</task-notification>";

  test("lasts until the next prompt", () => {
    const { flags } = read(settings, NO_FLAGS, "push it");
    expect(flags.orders).toEqual(["push"]);
    expect(read(settings, flags, "now fix the header").flags.orders).toEqual([]);
  });

  test("reaches over a bare 'try again', and no further", () => {
    const retried = read(settings, read(settings, NO_FLAGS, "push it").flags, "try again").flags;
    expect(retried.orders).toEqual(["push"]);
    expect(read(settings, retried, "yes").flags.orders).toEqual([]);
  });

  test("comes with a slash command whose steps send, unless it or the prompt says to hold back", () => {
    const ordersOf = (text, steps) =>
      read(settings, NO_FLAGS, text, factsWith({ skill: (path) => ({ path, text: steps }) })).flags.orders;
    const steps = "1. Delete the old notes\n2. Push the branch";
    expect(ordersOf("/wrap", steps)).toEqual(["push"]);
    expect(ordersOf("/wrap but don't push", steps)).toEqual([]);
    expect(ordersOf("/wrap", `Ask the user first.\n${steps}`)).toEqual([]);
    expect(ordersOf("what does /wrap do?", steps)).toEqual([]);
  });

  test("for the rest of the session lasts until it is forbidden", () => {
    const ordersAfter = (...prompts) =>
      prompts.reduce((flags, text) => read(settings, flags, text).flags, NO_FLAGS).orders;
    expect(ordersAfter("from now on, push after each commit", "fix the header")).toEqual(["push"]);
    expect(ordersAfter("from now on, push after each commit", "stop pushing", "fix the header")).toEqual([]);
    expect(ordersAfter("always ask before you push", "fix the header")).toEqual([]);
  });

  test("is neither given nor taken back by a notification", () => {
    expect(read(settings, NO_FLAGS, notification).flags.orders).toEqual([]);
    expect(read(settings, { orders: ["pr"] }, notification).flags.orders).toEqual(["pr"]);
  });
});

describe("go-gate", () => {
  const settings = settingsWith({ goGate: { enabled: true } });
  const { flags, say } = read(settings, NO_FLAGS, "refactor the auth module");
  const judge = (call) => judgeCall("go-gate", settings, flags, call, factsWith())?.kind;

  test("asks for a plan as soon as the request is made", () => {
    expect(say).toEqual([expect.stringContaining("plan")]);
  });

  test.each([edit("src/a.ts"), shell("cat > a.ts <<EOF\nEOF"), shell("sed -i s/a/b/ a.ts")])("holds %j", (call) => {
    expect(judge(call)).toBe("deny");
  });

  test.each([edit("~/.claude/plans/a.md"), edit("PLAN.md"), shell("npm test >/tmp/log 2>&1"), shell("sed -n 1p a.ts")])(
    "lets %j through",
    (call) => {
      expect(judge(call)).toBeUndefined();
    },
  );
});

describe("skill-router", () => {
  const routes = { release: ["cut a release", "發版"] };
  const settings = settingsWith({ skillRouter: { enabled: true, routes, required: { app: "style" } } });
  const skill = (name) => ({ path: `/skills/${name}/SKILL.md`, text: "---\nname: x\n---\nTag first." });

  test("attaches a skill's text once, and then reminds in one line", () => {
    const first = read(settings, NO_FLAGS, "Now cut a release!", factsWith({ skill }));
    expect(first).toMatchObject({ attached: ["release"], say: [expect.stringMatching(/request\.\n\nTag first\.$/)] });
    const second = read(settings, NO_FLAGS, "幫我發版", factsWith({ skill, hasSkill: () => true }));
    expect(second).toMatchObject({ attached: [], say: [expect.stringMatching(/^.*"release".*$/)] });
  });

  test("matches whole words only", () => {
    expect(read(settings, NO_FLAGS, "shortcut a release", factsWith({ skill })).say).toEqual([]);
  });

  test("holds edits in a chosen project until its skill is loaded", () => {
    const judge = (facts) =>
      judgeCall("skill-router", settings, NO_FLAGS, edit("a.ts"), factsWith({ skill, ...facts }));
    expect(judge({})?.reason).toContain("/skills/style/SKILL.md");
    expect(judge({ hasSkill: () => true })).toBeUndefined();
    expect(judge({ projects: ["other"] })).toBeUndefined();
  });

  test.each([
    { tool: "skill", paths: [], input: { skill: "style" } },
    { tool: "read", paths: ["/skills/style/SKILL.md"] },
    shell("cat /skills/style/SKILL.md"),
  ])("sees the agent load a skill with %j", (call) => {
    expect(skillsLoadedBy(settings, call)).toEqual(["style"]);
  });
});

describe("cheap-fanout", () => {
  const judge = (input, agent = "claude-code") =>
    judgeCall("cheap-fanout", settingsWith(), NO_FLAGS, { tool: "agent", paths: [], input }, factsWith({ agent }));

  test.each([
    { subagent_type: "Explore", prompt: "Where is the router?" },
    { subagent_type: "general-purpose", description: "Find callers", prompt: "List them. Do not edit files." },
  ])("sends %j to the small model", (input) => {
    expect(judge(input)?.input).toEqual({ ...input, model: "haiku" });
  });

  test.each([
    { subagent_type: "Explore", model: "opus" },
    { subagent_type: "general-purpose", description: "Find callers", prompt: "Find them and rename each." },
    { subagent_type: "general-purpose", description: "Review the diff", prompt: "Read it." },
    { subagent_type: "my-own", description: "Find callers" },
  ])("leaves %j alone", (input) => {
    expect(judge(input)).toBeUndefined();
  });

  test("leaves Codex alone, where a changed input would also approve the call", () => {
    expect(judge({ subagent_type: "Explore" }, "codex")).toBeUndefined();
  });
});
