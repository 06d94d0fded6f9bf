import { expect, test } from "vitest";
import { appliesIn } from "../../src/policy/applies.ts";

const anywhere = { scopes: [], stacks: [], agents: [] };
const place = { projects: ["shop", "acme/shop"], stacks: ["node", "react"], agent: "codex" };

test.each([
  [{}, true],
  [{ scopes: [{ name: "acme/shop", keys: [] }] }, true],
  [{ scopes: [{ name: "blog", keys: [] }] }, false],
  [{ stacks: ["rust", "react"] }, true],
  [{ stacks: ["rust"] }, false],
  [{ agents: ["pi", "codex"] }, true],
  [{ agents: ["pi"] }, false],
])("a rule limited by %j applies: %s", (limits, expected) => {
  expect(appliesIn({ ...anywhere, ...limits }, place)).toBe(expected);
});

test("without the checkout, nobody can tell only for a rule that depends on stacks", () => {
  const gone = { ...place, stacks: undefined };
  expect(appliesIn({ ...anywhere, stacks: ["node"] }, gone)).toBeUndefined();
  expect(appliesIn({ ...anywhere, stacks: ["node"], scopes: [{ name: "blog", keys: [] }] }, gone)).toBe(false);
  expect(appliesIn(anywhere, gone)).toBe(true);
});
