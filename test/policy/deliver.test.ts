import fc from "fast-check";
import { expect, test } from "vitest";
import { defaultConfig } from "../../src/home/config.ts";
import { deliver, NOTHING_HEARD } from "../../src/policy/deliver.ts";

const lesson = (id, fields = {}) => ({
  id,
  type: "hint",
  priority: 5,
  summary: `Summary of ${id}`,
  problem: `Problem of ${id}`,
  solution: `Solution of ${id}`,
  ...fields,
});
const many = (count, fields = {}) =>
  Array.from({ length: count }, (_, index) => lesson(`${fields.type ?? "hint"}${index}`, fields));

function session(budgets = {}) {
  let memory = { heard: NOTHING_HEARD, spent: [] };
  return {
    on(occasion, matched, nowMs = 0) {
      const delivered = deliver(matched, occasion, memory, { ...defaultConfig().hooks, ...budgets }, nowMs);
      memory = delivered.memory;
      return delivered.message;
    },
    compact() {
      memory = { ...memory, heard: NOTHING_HEARD };
    },
  };
}

test("a hint is marked, yields to the user and the repository, and is said once", () => {
  const { on } = session();
  const { text, denies } = on("prompt", [lesson("a")]);
  expect(text).toMatch(/^\[toldyou\] .*repository's instructions and the user's requests come first/);
  expect(text).toContain("- Summary of a\n  Problem: Problem of a\n  Do: Solution of a");
  expect(denies).toBe(false);
  expect(on("call", [lesson("a")])).toBeUndefined();
});

test("a call gets the three highest lessons, and the next call the rest", () => {
  const { on } = session();
  const matched = [1, 9, 4, 7, 2].map((priority) => lesson(`p${priority}`, { priority }));
  expect(on("call", matched).lessons).toEqual(["p9", "p7", "p4"]);
  expect(on("call", matched).lessons).toEqual(["p2", "p1"]);
});

test("a prompt gets six lessons", () => {
  expect(session().on("prompt", many(10)).lessons).toHaveLength(6);
});

test("hints never pass the byte budget, and the first always arrives", () => {
  const text = fc.string({ unit: "binary", maxLength: 900, size: "max" });
  const lessons = fc.array(fc.record({ summary: text, problem: text, solution: text }), { minLength: 1, maxLength: 4 });
  const fits = (texts, maxBytesPerCall) => {
    const matched = texts.map((fields, index) => lesson(`l${index}`, fields));
    const message = session({ maxBytesPerCall }).on("call", matched);
    expect(Buffer.byteLength(message.text)).toBeLessThanOrEqual(maxBytesPerCall);
    expect(message.lessons[0]).toBe("l0");
    expect(message.text.isWellFormed()).toBe(true);
  };
  fc.assert(fc.property(lessons, fc.integer({ min: 256, max: 4096 }), fits));
});

test("a session gets forty hints, and the same forty after compaction", () => {
  const { on, compact } = session({ maxLessonsPerPrompt: 50 });
  const hints = many(50);
  const { lessons } = on("prompt", hints);
  expect(lessons).toHaveLength(40);
  expect(on("call", [lesson("late")])).toBeUndefined();
  compact();
  expect(on("prompt", hints).lessons).toEqual(lessons);
});

test("neither protocols nor lesser hints use up the room of a hint", () => {
  const { on } = session({ maxLessonsPerPrompt: 50 });
  expect(on("start", many(50, { type: "protocol", priority: 10 })).lessons).toHaveLength(50);
  expect(on("prompt", many(50, { priority: 3 })).lessons).toHaveLength(40);
  expect(on("call", [lesson("urgent", { priority: 10 })]).lessons).toEqual(["urgent"]);
});

test("a lesson is said again after each of its failures, but once for a burst of them", () => {
  const { on } = session();
  const matched = [lesson("a")];
  on("call", matched);
  expect(on("failure", matched, 1_000).text).toContain("Solution of a");
  expect(on("failure", matched, 1_100)).toBeUndefined();
  expect(on("failure", matched, 60_000).lessons).toEqual(["a"]);
  expect(on("call", matched, 61_000)).toBeUndefined();
  expect(on("failure", matched, 62_000).lessons).toEqual(["a"]);
});

test("a nudge turns back the first call even if it was said before, and hints wait for the retry", () => {
  const { on } = session();
  const matched = [lesson("n", { type: "nudge" }), lesson("h")];
  expect(on("prompt", matched.slice(0, 1)).denies).toBe(false);
  expect(on("call", matched)).toMatchObject({ denies: true, lessons: ["n"] });
  expect(on("call", matched)).toMatchObject({ denies: false, lessons: ["h"] });
  expect(on("call", matched)).toBeUndefined();
});

test("a guard denies every time, and uses up no nudge", () => {
  const { on } = session();
  const [guard, nudge] = [lesson("g", { type: "guard" }), lesson("n", { type: "nudge" })];
  expect(on("call", [nudge, guard])).toMatchObject({ denies: true, lessons: ["g"] });
  expect(on("call", [nudge, guard])).toMatchObject({ denies: true, lessons: ["g"] });
  expect(on("call", [nudge])).toMatchObject({ denies: true, lessons: ["n"] });
});

test.each(["nudge", "guard"])("no budget drops a %s", (type) => {
  const { on } = session({ maxLessonsPerCall: 0, maxLessonsPerSession: 0, maxBytesPerCall: 256 });
  const { lessons, text } = on("call", many(5, { type }));
  expect(lessons).toHaveLength(5);
  expect(text).toContain(`Solution of ${type}4`);
});
