import { expect, test } from "vitest";
import { twinLines } from "../../src/cli/commands/merge.ts";
import { ruleOf } from "../../src/lessons/lesson.ts";

const lesson = (id, type) => {
  const triggers = { commandPatterns: ["^npm"] };
  const rule = ruleOf({ summary: "Use pnpm", problem: "Why.", solution: "Use pnpm, never npm.", type, triggers });
  return { ...rule, id, status: "active" };
};

test("of two lessons that say the same, a merge advises retiring the weaker", () => {
  const [hint, guard] = [lesson("aaaa", "hint"), lesson("bbbb", "guard")];
  for (const arrived of [hint, guard]) {
    expect(twinLines([arrived], [hint, guard])).toEqual([expect.stringMatching(/retire aaaa$/)]);
  }
});
