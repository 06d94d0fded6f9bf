import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { escapeRegExp } from "es-toolkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readDecisions, rewriteJournal } from "../../src/lessons/journal.ts";
import { acceptLesson, editLesson, RefusedError } from "../../src/lessons/operations.ts";
import { checkLessons } from "../../src/setup/doctor/lessons.ts";
import { installHooks } from "../../src/setup/hooks/install.ts";
import { thisProgram } from "../../src/setup/hooks/this-program.ts";
import { reachFinder } from "../../src/setup/lesson-reach.ts";
import { hooked, ON_LS } from "../hooks/hooked.ts";

const WORDING = { problem: "This has gone wrong before.", solution: "Do it the careful way instead." };

function installed(lessons = {}, config = {}) {
  const box = hooked(lessons, { hooks: { backgroundScan: false, teachLessonTag: false, ...config } });
  mkdirSync(join(box.home, ".claude"));
  const installation = { host: box.host, store: box.store, program: thisProgram() };
  installHooks(installation, ["claude-code"]);
  function reach(id) {
    const decisions = readDecisions(box.store);
    return reachFinder(installation, decisions)(decisions.lessons.find((lesson) => lesson.id === id));
  }
  return { ...box, installation, reach };
}

test("each agent is told apart: by hook and when it last was, by file, or why not", async () => {
  const box = installed({ one: { type: "protocol", solution: "Sign every build with the team key." } });
  for (const folder of [".codex", ".cursor"]) mkdirSync(join(box.home, folder));
  await box.begin();
  expect(box.reach("one").agents).toMatchObject([
    { agent: "claude-code", via: "hook", how: "by hook, at session start", lastAt: expect.any(String) },
    { agent: "codex", via: null, how: "the hooks are not installed", lastAt: null },
    { agent: "cursor", via: "hook", lastAt: null },
  ]);
  box.write("shop/AGENTS.md", "- Sign every build with the team key.\n");
  expect(box.reach("one").agents[1]).toMatchObject({ via: "file", how: expect.stringContaining("AGENTS.md:1") });
});

test("a file that still gives the rule from before an edit is pointed out", () => {
  const box = installed();
  const { lesson } = acceptLesson(box.store, { ...WORDING, type: "protocol" }, { origin: "manual" }, box.host);
  box.write("shop/CLAUDE.md", `- ${WORDING.solution}\n`);
  editLesson(box.store, lesson, { solution: "Leave the deploy script alone." }, box.host);
  expect(box.reach(lesson).faults).toEqual([expect.stringMatching(/CLAUDE.md:1 still gives its old rule/)]);
});

test("doctor names each lesson that cannot reach an agent, and no other", () => {
  const here = [{ name: "shop", keys: [] }];
  const box = installed(
    {
      fine: { triggers: ON_LS },
      lost: { triggers: ON_LS, scopes: [{ name: "shpo", keys: [] }] },
      stack: { triggers: ON_LS, scopes: here, stacks: ["rust"] },
      hookless: { triggers: ON_LS, agents: ["hermes"] },
      narrowed: { triggers: { ...ON_LS, toolNames: ["edit"] } },
      never: { triggers: { commandPatterns: ["git ^push"] } },
      noroom: { triggers: { keywords: ["deploy"] } },
    },
    { maxLessonsPerPrompt: 0 },
  );
  expect(checkLessons(box.installation).map(({ message }) => message)).toEqual([
    expect.stringMatching(/lost.*no project .* is shpo/),
    expect.stringMatching(/stack.*uses no rust/),
    expect.stringMatching(/hookless.*no hook/),
    expect.stringMatching(/narrowed.*runs no command/),
    expect.stringMatching(/never.*matches no command/),
    expect.stringMatching(/noroom.*no room/),
  ]);
});

// Each case is a trigger in one of the ways that people write it, and the event that they have in mind.
const word = fc.constantFrom("deploy", "terraform", "db.reset", "release", "café", "seed-data");
const spelled = (meant, forms) => fc.constantFrom(...forms).map((form) => form(meant));
const PATTERN_FORMS = [
  escapeRegExp,
  (text) => `^${escapeRegExp(text)}`,
  (text) => `\b${escapeRegExp(text)}`,
  (text) => `/^${escapeRegExp(text)}/`,
  (text) => `/${escapeRegExp(text.toUpperCase())}/i`,
  (text) => `(?i)${escapeRegExp(text.toUpperCase())}`,
  (text) => escapeRegExp(text).replaceAll(" ", "[[:space:]]+"),
  (text) => `.*${escapeRegExp(text).replaceAll(" ", "\\s+")}.*`,
  (text) => escapeRegExp(text).replace(" ", " ^"),
  (text) => escapeRegExp(text).replace(" ", "$ "),
];
const bash = (command) => ["PreToolUse", { tool_name: "Bash", tool_input: { command } }];

const onCommand = fc
  .tuple(
    fc.constantFrom("make", "npm run", "sudo just"),
    word,
    fc.constantFrom("", " --force", " | sh", " && ls", " > out.txt"),
  )
  .map(([program, target, end]) => `${program} ${target}${end}`)
  .chain((command) =>
    spelled(command, [...PATTERN_FORMS, (text) => `Bash(${text}:*)`, (text) => `$ ${escapeRegExp(text)}`]).map(
      (pattern) => ({
        triggers: { commandPatterns: [pattern] },
        event: () => bash(command),
      }),
    ),
  );
const onError = word.chain((name) =>
  spelled(`cannot find ${name}`, PATTERN_FORMS).map((pattern) => ({
    triggers: { errorPatterns: [pattern] },
    event: () => ["PostToolUseFailure", { tool_name: "Bash", error: `Exit code 1\ncannot find ${name}` }],
  })),
);
const onPath = word.chain((folder) =>
  fc
    .constantFrom(
      folder,
      `${folder}/`,
      `./${folder}`,
      `/${folder}/`,
      `${folder}\\*.sql`,
      `**/${folder}/**`,
      `~/shop/${folder}`,
      `x,${folder}`,
      `../shop/${folder}`,
      `^${folder}/`,
    )
    .map((glob) => ({
      triggers: { pathPatterns: [glob] },
      event: (cwd) => ["PreToolUse", { tool_name: "Edit", tool_input: { file_path: join(cwd, folder, "1.sql") } }],
    })),
);
const onTool = fc.constantFrom("WebFetch", "webfetch", "web", "Read|WebFetch", " WebFetch ", "Web*").map((name) => ({
  triggers: { toolNames: [name] },
  event: () => ["PreToolUse", { tool_name: "WebFetch", tool_input: {} }],
}));
const onKeyword = word.chain((one) =>
  fc.constantFrom(one, one.toUpperCase(), `other, ${one}`, `"${one}"`, `${one}*`).map((keyword) => ({
    triggers: { keywords: [keyword] },
    event: () => ["UserPromptSubmit", { prompt: `Please do the ${one} now` }],
  })),
);
const fields = fc.record({
  type: fc.constantFrom("protocol", "hint", "hint", "nudge", "guard"),
  scope: fc.constantFrom(null, null, "shop", "Shop", "all", ".", "~/shop/", "blog, shop", ["shop"], "blog"),
  agents: fc.constantFrom([], [], [], "Claude", ["hermes"]),
});

test("a lesson that intake accepts is delivered for the event of its own trigger, or is reported", async () => {
  const box = installed();
  const outcomes = { refused: 0, delivered: 0, reported: 0 };
  let session = 0;
  const holds = async ({ triggers, event }, chosen) => {
    rewriteJournal(box.store, () => []);
    let id = "";
    try {
      id = acceptLesson(box.store, { ...WORDING, ...chosen, triggers }, { origin: "manual" }, box.host).lesson;
    } catch (error) {
      if (!(error instanceof RefusedError)) throw error;
      outcomes.refused++;
      return;
    }
    const [name, payload] = chosen.type === "protocol" ? ["SessionStart", { source: "startup" }] : event(box.cwd);
    const { context, denial } = await box.send(name, { ...payload, session_id: `s${session++}` });
    const delivered = (context ?? denial ?? "").includes(WORDING.solution);
    expect(box.reach(id).reachable).toBe(delivered);
    if (delivered) expect(denial !== undefined).toBe(chosen.type === "nudge" || chosen.type === "guard");
    outcomes[delivered ? "delivered" : "reported"]++;
  };
  const trigger = fc.oneof(onCommand, onCommand, onError, onPath, onTool, onKeyword);
  await fc.assert(fc.asyncProperty(trigger, fields, holds), { numRuns: 150, seed: 12 });
  expect(outcomes.delivered).toBeGreaterThan(outcomes.reported);
  expect(Math.min(...Object.values(outcomes))).toBeGreaterThan(5);
});

test("a check that intake accepts sends the agent back unless its command ran, or is reported", async () => {
  const box = installed();
  const outcomes = { refused: 0, delivered: 0, reported: 0 };
  let session = 0;
  const holds = async (path, command, chosen) => {
    rewriteJournal(box.store, () => []);
    const check = { when: path.triggers.pathPatterns, ran: command.triggers.commandPatterns };
    let id = "";
    try {
      id = acceptLesson(
        box.store,
        { ...WORDING, ...chosen, type: "check", check },
        { origin: "manual" },
        box.host,
      ).lesson;
    } catch (error) {
      if (!(error instanceof RefusedError)) throw error;
      outcomes.refused++;
      return;
    }
    const sentBackAfter = async (...steps) => {
      const session_id = `s${session++}`;
      for (const { event } of steps) await box.send("PostToolUse", { ...event(box.cwd)[1], session_id });
      return (await box.send("Stop", { session_id })).raw?.reason.includes(WORDING.solution) ?? false;
    };
    const delivered = await sentBackAfter(path);
    const { reachable, faults } = box.reach(id);
    expect(reachable).toBe(delivered);
    if (delivered)
      expect(await sentBackAfter(path, command)).toBe(faults.some((fault) => fault.includes("matches no command")));
    outcomes[delivered ? "delivered" : "reported"]++;
  };
  await fc.assert(fc.asyncProperty(onPath, onCommand, fields, holds), { numRuns: 60, seed: 12 });
  expect(Math.min(...Object.values(outcomes))).toBeGreaterThan(2);
});
